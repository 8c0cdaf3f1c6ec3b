"""Choosing which of Beyond the book's maneuvers are in the house rules."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from designer.rules import house_ruled
from designer.rules.book.beyond_the_book import (
    Candidate,
    add_beyond_the_book,
    choose_beyond_the_book,
    list_candidates,
    list_chosen,
    tell_out_of_reach,
)
from designer.rules.book.entries import Method
from designer.rules.book.spelling import fold_text
from designer.rules.characters.house_entries import used_entries
from designer.rules.combat.action import BlowDice
from designer.rules.names import shorten
from designer.rules.text.describe import describe_maneuver
from designer.rules.words import join_words
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.keys import bind_keys, list_keys
from designer.ui.manual import show_manual
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import Prose, button, escape_markup, label, table_list
from designer.ui.widgets.fields import DropDown, LineField
from designer.ui.widgets.layouts import fit_screen, row
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_Tick = Qt.CheckState
_ADVICE = (
    "Tick a maneuver, a whole method or a whole source. "
    "Only what is ticked appears in the wizard, or is rolled."
)
_NAME_COLUMN, _WHERE_COLUMN, _NOTE_COLUMN = range(3)
_MOST_USERS_NAMED = 3


class BeyondTheBookDialog(SmallDialog):
    """Applying it changes the house rules in force, in one step of undo."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Beyond the book", "Apply")
        self._workspace = workspace
        self._open_rules = OpenHouseRules(self, workspace)
        self._house = self._open_rules.house
        self._candidates = list_candidates(self._house)
        # It has them all, so that each can be put into words.
        self._book = house_ruled(workspace.printed, add_beyond_the_book(self._house))
        self._words = {each.id: self._gather_words(each) for each in self._candidates}
        self._users = _find_users(workspace)
        # What each row stands for: one maneuver, or those that are listed under a heading.
        self._rows: dict[QTreeWidgetItem, list[Candidate]] = {}
        self.ticked = set(list_chosen(self._house))

        self.search = LineField("Search", "Search names, methods, sources and rules")
        self.search.setClearButtonEnabled(True)
        self.grouping = DropDown("List them", {"method": "By method", "source": "By source"})
        self.grouping.setMinimumContentsLength(9)
        self.list = table_list("Maneuvers", ["", "", ""], wide_column=_WHERE_COLUMN)
        self.list.setHeaderHidden(True)
        self.list.setItemsExpandable(False)
        self.list.header().setSectionResizeMode(_NAME_COLUMN, QHeaderView.ResizeMode.Fixed)
        self.rules = Prose("Its rules")
        self.warning = label(wrap=True, bold=True)
        self.tally = label()
        self._tick_all = button("Tick all", lambda: self._tick(self._listed, is_on=True))
        self._untick_all = button("Untick all", lambda: self._tick(self._listed, is_on=False))
        self.lay_out(
            label(_ADVICE, "muted", wrap=True),
            row((self.search, 1), self.grouping, self._tick_all, self._untick_all, gap=0.35),
            (row((self.list, 5), (self.rules, 4)), 1),
            self.warning,
            beside_buttons=self.tally,
        )
        fit_screen(self, 72, 46)

        bind_keys(self, list_keys("manual"), lambda: show_manual(self, "beyond-the-book"))
        bind_keys(self, list_keys("find"), self.search.setFocus)
        self.search.textChanged.connect(self._fill_list)
        self.grouping.activated.connect(self._fill_list)
        self.list.itemChanged.connect(self._follow_tick)
        self.list.currentItemChanged.connect(self._show_rules)
        self._fill_list()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Down go from the search to what it has found, and don't close the dialog."""
        onward_keys = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down)
        if self.search.hasFocus() and event.key() in onward_keys:
            self.list.setFocus()
        else:
            super().keyPressEvent(event)

    def accept(self) -> None:
        chosen = self._ask_about_changed_ones()
        if chosen is None:
            return
        if chosen != set(list_chosen(self._house)):
            house = choose_beyond_the_book(self._house, chosen)
            if not self._open_rules.enact("Choose from Beyond the book", house):
                return
            count = f"{len(chosen)} of Beyond the book's {len(self._candidates)} maneuvers"
            self._workspace.announced.emit(f"Your rules now have {count}. Undo takes it back.")
        super().accept()

    def _ask_about_changed_ones(self) -> set[str] | None:
        """Return what is to be chosen, or None if the DM wants to think again."""
        changed = [each for each in self._candidates if each.is_changed]
        unticked = [each for each in changed if each.id not in self.ticked]
        if not unticked:
            return self.ticked
        names = join_words([shorten(each.maneuver.title) for each in unticked])
        them = "it" if len(unticked) == 1 else "them"
        answer = dialogs.choose(
            self,
            f"You have changed {names}.",
            f"If you take {them} out, your changes go too. Undo brings them back, and a style or "
            f"character that has {them} already keeps your version.",
            [f"Keep {them}", f"Take {them} out"],
        )
        if answer is None:
            return None
        return self.ticked if answer else self.ticked | {each.id for each in unticked}

    @property
    def _listed(self) -> list[Candidate]:
        wanted = fold_text(self.search.text()).split()
        return [
            each
            for each in self._candidates
            if all(word in self._words[each.id] for word in wanted)
        ]

    def _gather_words(self, candidate: Candidate) -> str:
        maneuver = candidate.maneuver
        text = describe_maneuver(self._book, maneuver, BlowDice())
        names = [candidate.ready_made.name, maneuver.name, self._name_rank(candidate)]
        rules = [text.tag, text.terms, text.success, text.failure, text.note, maneuver.summary]
        return fold_text("\n".join([*names, candidate.source, *rules]))

    def _method_of(self, candidate: Candidate) -> Method | None:
        return self._book.methods.get(candidate.maneuver.method)

    def _name_method(self, candidate: Candidate) -> str:
        method = self._method_of(candidate)
        return shorten(method.title) if method else "Other"

    def _name_rank(self, candidate: Candidate) -> str:
        return f"{self._name_method(candidate)} {candidate.maneuver.rank}"

    def _fill_list(self) -> None:
        by_source = self.grouping.chosen == "source"
        groups = defaultdict(list)
        listed = sorted(
            self._listed, key=lambda each: (self._name_method(each), each.maneuver.rank)
        )
        for candidate in listed:
            title = candidate.source if by_source else self._name_method(candidate)
            groups[title].append(candidate)

        with QSignalBlocker(self.list):
            self._rows = {}
            self.list.clear()
            for title, candidates in sorted(groups.items()):
                heading = QTreeWidgetItem(self.list, [title])
                heading.setFont(_NAME_COLUMN, scaled_font(bold=True))
                self._rows[heading] = candidates
                for candidate in candidates:
                    self._add_row(heading, candidate, by_source)
            self.list.expandAll()
            if self._rows:
                self.list.setCurrentItem(self._find_first_match())
        is_searching = bool(self.search.text().strip())
        self._tick_all.setText("Tick these" if is_searching else "Tick all")
        self._untick_all.setText("Untick these" if is_searching else "Untick all")
        self.list.setColumnWidth(_NAME_COLUMN, em(18 if by_source else 13.5))
        self._show_ticks()
        self._show_rules()

    def _add_row(self, heading: QTreeWidgetItem, candidate: Candidate, by_source: bool) -> None:
        where = self._name_rank(candidate)
        if not by_source:
            where = f"Rank {candidate.maneuver.rank} · {candidate.source}"
        item = QTreeWidgetItem(heading, [shorten(candidate.maneuver.title, 30), where])
        if candidate.is_displaced:
            item.setText(_NOTE_COLUMN, "Your own")
        elif candidate.is_changed:
            item.setText(_NOTE_COLUMN, "Changed")
        elif candidate.id in self._users:
            item.setText(_NOTE_COLUMN, "In use")
        self._rows[item] = [candidate]

    def _find_first_match(self) -> QTreeWidgetItem:
        """Return the first row that has the search in its name, or else the first maneuver."""
        wanted = fold_text(self.search.text()).strip()
        for item in self._rows:
            if wanted and wanted in fold_text(item.text(_NAME_COLUMN)):
                return item
        return list(self._rows)[1]

    def _follow_tick(self, item: QTreeWidgetItem) -> None:
        self._tick(self._rows[item], is_on=item.checkState(_NAME_COLUMN) == _Tick.Checked)
        self.list.setCurrentItem(item)

    def _tick(self, candidates: Sequence[Candidate], *, is_on: bool) -> None:
        ids = {each.id for each in candidates if not each.is_displaced}
        self.ticked = self.ticked | ids if is_on else self.ticked - ids
        self._show_ticks()

    def _show_ticks(self) -> None:
        with QSignalBlocker(self.list):
            for item, candidates in self._rows.items():
                ids = {each.id for each in candidates if not each.is_displaced}
                ticked = ids & self.ticked
                if ticked:
                    state = _Tick.Checked if ticked == ids else _Tick.PartiallyChecked
                    item.setCheckState(_NAME_COLUMN, state)
                elif ids:
                    item.setCheckState(_NAME_COLUMN, _Tick.Unchecked)
                if item.childCount():
                    item.setText(_WHERE_COLUMN, f"{len(ticked)} of {len(candidates)}")
        self.tally.setText(f"{len(self.ticked)} of {len(self._candidates)} ticked")
        house = choose_beyond_the_book(self._house, self.ticked)
        warning = tell_out_of_reach(house_ruled(self._workspace.printed, house))
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))

    def _show_rules(self) -> None:
        paragraphs = []
        item = self.list.currentItem()
        for candidate in self._rows[item] if item else ():
            remarks = escape_markup(" ".join(self._list_remarks(candidate)))
            rules = rules_html(self._book, candidate.maneuver, BlowDice())
            paragraphs.append(
                f'<p>{rules}<br><span style="color:{theme().muted}">{remarks}</span></p>'
            )
        self.rules.show_markup("".join(paragraphs) or "No maneuver matches. Try fewer words.")

    def _list_remarks(self, candidate: Candidate) -> list[str]:
        if candidate.is_displaced:
            return [f"This is your own, and stays in place of our {candidate.ready_made.title}."]
        remarks = [candidate.ready_made.credit]
        method = self._method_of(candidate)
        if method and method.id not in self._workspace.printed.methods:
            remarks.append(f"It brings the {shorten(method.title)} method with it.")
        if not candidate.maneuver.may_be_rolled:
            remarks.append("The dice never pick it.")
        if candidate.is_changed:
            remarks.append("You have changed it, and these are your rules.")
        if users := self._users.get(candidate.id):
            names = users[:_MOST_USERS_NAMED]
            if others := len(users) - len(names):
                names.append(f"{others} more")
            remarks.append(f"{join_words(names)} will keep it, whether it is ticked or not.")
        return remarks


def _find_users(workspace: Workspace) -> dict[str, list[str]]:
    """Return the titles of the styles and characters that have each house maneuver, by its id."""
    workspace.styles.finish_loading()
    workspace.characters.finish_loading()
    users: dict[str, list[str]] = {}
    for thing in workspace.library.styles_and_characters:
        for maneuver in used_entries(workspace.book, thing).maneuvers:
            users.setdefault(maneuver.id, []).append(shorten(thing.title))
    return users
