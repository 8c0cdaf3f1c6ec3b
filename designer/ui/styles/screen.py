"""The library of styles, and the card, school and strength of those that are selected.

The app starts on this screen, so the wizard, the generator, the dialogs and the print studio are
imported only when they are needed.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout, QTabBar, QTabWidget

from designer.printing.style_card import lay_out_style_card
from designer.rules import RuleError, Style, check_style, style_numbers
from designer.rules.names import shorten
from designer.rules.styles.check import tidy_draft
from designer.rules.styles.fixes import Fix
from designer.rules.words import count_noun
from designer.storage.file_folder import new_id
from designer.ui.keys import bind_keys, list_keys
from designer.ui.screen import Commands, StoreScreen
from designer.ui.styles.filters import StyleFilters, summarize_style
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, heading, label, make_tooltip, split_button
from designer.ui.widgets.layouts import column, follow_in_tab_order, put_in_frame, row, sidebar
from designer.ui.widgets.notes import NoteList, NotePanel, make_problem_notes
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.wizard import STEPS
from designer.ui.workspace import Notice, Workspace

if TYPE_CHECKING:
    from designer.rules.characters.school import School
    from designer.ui.styles.school_page import SchoolPage
    from designer.ui.styles.strength_panel import StrengthPanel

_MOST_CARDS = 24
_SCHOOL_TAB = 1
_STRENGTH_TAB = 2

# A list with more styles than this is indexed ahead of time, this many between events.
_SHORT_LIST = 60
_TYPING_PAUSE_MS = 200
_FIRST_STEP = STEPS[0]
_REVIEW_STEP = STEPS[-1]


class StyleDetails(QTabWidget):
    def __init__(self, workspace: Workspace, found: Callable[[str, list[str]], None]) -> None:
        """`found` is for the School tab."""
        super().__init__()
        self._workspace = workspace
        self._found = found
        self._shown: object = None
        self._styles: Sequence[Style] = ()
        self.card = PaperView("The style's card")
        self.problems = NoteList()
        self._problem_panel = NotePanel(self.problems, 2.5)
        self._school_layout = column()
        self._strength_layout = column()
        self._add_tab("Card", column((self.card, 3), (self._problem_panel, 1)))
        self._add_tab("School", self._school_layout)
        self._add_tab("Strength", self._strength_layout)
        self.currentChanged.connect(self._show_other_tab)

    @cached_property
    def strength(self) -> "StrengthPanel":
        """It is imported and built when first needed, to keep the start quick."""
        from designer.ui.styles.strength_panel import StrengthPanel

        strength = StrengthPanel(self._workspace)
        self._strength_layout.addWidget(strength)
        return strength

    @cached_property
    def school(self) -> "SchoolPage":
        """It too waits until it is first needed."""
        from designer.ui.styles.school_page import SchoolPage

        school = SchoolPage(self._workspace, self._found)
        self._school_layout.addWidget(school)
        follow_in_tab_order(self.tabBar(), school)
        return school

    @property
    def is_on_school(self) -> bool:
        return self.currentIndex() == _SCHOOL_TAB

    def turn_to_school(self) -> None:
        self.setCurrentIndex(_SCHOOL_TAB)

    def show_several(self, styles: Sequence[Style], message: str = "") -> None:
        """Show the fronts of their cards or, with no styles, the message."""
        book = self._workspace.book
        if len(styles) > _MOST_CARDS:
            message = f"{len(styles)} styles are selected. Press Print to print them all."
            fronts = []
        else:
            fronts = [lay_out_style_card(book, style, INDEX_CARD)[0] for style in styles]
        self.card.show_faces(fronts, message)
        self.card.setToolTip("")
        self._problem_panel.hide()
        self._shown = None
        self._styles = styles
        self._show_other_tab()

    def show_style(self, style: Style, apply_fix: Callable[[Fix], object] | None) -> None:
        """Show one style. Fixes for its problems are offered only if there is an `apply_fix`."""
        book = self._workspace.book
        self._styles = [style]
        self._show_other_tab()
        to_show = (book, style, apply_fix)
        if to_show == self._shown:
            return
        self._shown = to_show
        self.card.show_faces(lay_out_style_card(book, style, INDEX_CARD))
        self.card.verticalScrollBar().setValue(0)
        self.card.setToolTip(make_tooltip("\n".join(style_numbers(book, style).explained())))
        # A mere note, such as that the numbers are stated, is for the wizard.
        problems = [each for each in check_style(book, style) if each.severity != "note"]
        self.problems.show_notes(make_problem_notes(problems, apply_fix))
        self._problem_panel.setVisible(bool(problems))

    def _add_tab(self, name: str, layout: QLayout) -> None:
        layout.setContentsMargins(0, em(0.45), 0, 0)
        self.addTab(put_in_frame(layout), name)

    def _show_other_tab(self) -> None:
        if self.is_on_school:
            self.school.show_styles(self._styles)
        elif self.currentIndex() == _STRENGTH_TAB:
            self.strength.show_styles(self._styles)


class StylesScreen(StoreScreen[Style]):
    title = "Styles"
    context_menu = (
        "edit",
        "odds",
        "duplicate",
        "copy-to",
        "move-to",
        "share",
        "print",
        "delete",
    )

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.styles, partial(summarize_style, workspace))
        self.filters = StyleFilters(workspace.book)
        self.details = StyleDetails(workspace, self._open_founding)
        self.tally = label(role="muted", wrap=True)

        self.new_button = button("New style", self.new, "primary", "Design a style, step by step")
        self.roll_button = split_button(
            "Roll one",
            self.roll,
            {"Made to order…": self.order_style, "Found a school…": self.found_schools},
        )
        self.roll_button.setToolTip("A random legal style that fits the filters")
        steps = {step.title(): partial(self.edit, step) for step in STEPS}
        self.edit_button = split_button("Edit", self.edit, steps)
        self.buttons = {
            "odds": button("Odds", self.show_odds, hint="Its chances in a round of combat"),
            "duplicate": button("Duplicate", self.duplicate),
            "delete": button("Delete", self.delete),
            "share": button("Share…", self.share, hint="As a picture, a post, a table or a file"),
            "print": button("Print…", self.print, "primary"),
        }
        self._lay_out()
        self.setFocusProxy(self.list)

        self._is_filtering_long_list = False
        self._typing_pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._unindexed: list[Style] = []
        self._indexing = QTimer(self, interval=0)
        self._connect()
        self._arrange_list()

    def tab_bar(self) -> QTabBar:
        return self.details.tabBar()

    def commands(self) -> Commands:
        commands = super().commands()
        commands |= {
            "new": self.new,
            "roll": self.roll,
            "print": self.print,
            "find": self._focus_search,
            "order": self.order_style,
            "found": self.found_schools,
        }
        if self.current:
            commands |= {"edit": self.edit, "odds": self.show_odds}
        return commands

    def choose_manual_page(self) -> str:
        """Someone with no style of their own yet is shown the way to a first card."""
        has_own_styles = len(self.store.things) > len(self.store.built_in)
        return "styles" if has_own_styles else "index"

    def reveal(self, ids: Sequence[str]) -> None:
        if not set(ids) <= set(self.model.ids):
            self.filters.clear()
        super().reveal(ids)

    def new(self) -> None:
        self.open_wizard(Style(id=new_id()), _FIRST_STEP)

    def edit(self, step: str = _REVIEW_STEP) -> None:
        if style := self.current:
            is_built_in = style.id in self.store.built_in
            self.open_wizard(self.store.collection.make_copy(style) if is_built_in else style, step)

    def open_wizard(self, style: Style, step: str, *, is_recovered: bool = False) -> None:
        from designer.ui.wizard.wizard import Wizard

        wizard = Wizard(self, self.workspace, style, step)
        if is_recovered:
            # So that cancelling asks first.
            wizard.draft.original = self.store.things.get(style.id, Style())
        wizard.designed.connect(self._keep_designed)
        wizard.open()

    def show_odds(self) -> None:
        if self.current:
            self.workspace.odds_wanted.emit("", self.current.id)

    def roll(self) -> None:
        from designer.rules.styles.generator import roll_style

        maneuver = self.filters.maneuver.chosen
        wanted = Style(
            form=self.filters.form.chosen or None,
            method=self.filters.method.chosen or None,
            maneuvers=(maneuver,) if maneuver else (),
        )
        try:
            rolled = roll_style(self.workspace.book, self.workspace.rng, wanted)
        except RuleError:
            self.workspace.announced.emit(
                "The dice can't make a legal style that fits the filters."
            )
            return
        style = replace(rolled, id=new_id())
        self.add("Roll", [style])
        self.workspace.announced.emit(f"Rolled {style.title}. Undo takes it back.")

    def offer_drafts(self) -> None:
        for draft in self.workspace.drafts.read_all():
            text = f"{shorten(draft.title)} was still in the wizard when the app stopped."
            step = _REVIEW_STEP if draft.method else _FIRST_STEP
            resume = partial(self.open_wizard, draft, step, is_recovered=True)
            discard = partial(self.workspace.drafts.drop, draft)
            remedies = (("Go on with it", resume), ("Discard it", discard))
            self.workspace.noticed.emit(Notice(text, remedies))

    def order_style(self) -> None:
        from designer.ui.styles.order_dialog import OrderDialog

        dialog = OrderDialog(self, self.workspace)
        dialog.picked.connect(lambda style: self.open_wizard(style, _REVIEW_STEP))
        dialog.open()

    def found_schools(self) -> None:
        self._open_founding("Found a school, or a town of rivals", ())

    def _open_founding(self, title: str, style_ids: Sequence[str]) -> None:
        from designer.ui.styles.founding_dialog import FoundingDialog

        dialog = FoundingDialog(self, self.workspace, title, style_ids)
        dialog.founded.connect(self._show_founded)
        dialog.open()

    def print(self) -> None:
        from designer.ui.studio.sources import StyleSource
        from designer.ui.studio.studio import Studio

        self.store.finish_loading()
        everything = sorted(self.store.things.values(), key=self.filters.sort_key)
        source = StyleSource(
            self.workspace.book,
            self.list.selected,
            everything,
            self.workspace.library.characters.list_own(),
            starts_with_folio=self.details.is_on_school,
        )
        Studio(self, self.workspace.settings, source).open()

    def _lay_out(self) -> None:
        top = row(heading(self.title), None, self.roll_button, self.new_button, gap=0.35)
        library = put_in_frame(column(top, self.filters, (self.list, 1), self.tally))
        *other_buttons, share_button, print_button = self.buttons.values()
        tools = row(self.edit_button, *other_buttons, None, share_button, print_button, gap=0.35)
        main_part = column(tools, (self.details, 1))
        self.setLayout(row(sidebar(library, 17, 25), (main_part, 2), gap=1, margin=0.9))

    def _connect(self) -> None:
        bind_keys(self.details.card, list_keys("copy"), self.copy_card, needs_focus=True)
        self._typing_pause.timeout.connect(self._show_selection)
        self._indexing.timeout.connect(self._index_some)
        self.filters.changed.connect(self._apply_filters)
        self.filters.search.returnPressed.connect(self.list.setFocus)
        self.list.activated.connect(lambda: self.edit())
        self.list.picked.connect(self._show_selection)
        self.store.changed.connect(self._show_tally)
        self.store.changed.connect(self._start_indexing)
        self.workspace.rules_changed.connect(self._follow_rules)

    def _show_founded(self, schools: "list[School]") -> None:
        self.reveal([school.style.id for school in schools])
        self.details.turn_to_school()

    def _keep_designed(self, style: Style) -> None:
        if style != self.store.things.get(style.id):
            self.add("Edit" if style.id in self.store.things else "Add", [style])
            news = f"{shorten(style.title)} is saved in your library."
            if self._has_outdated_npcs(style):
                news += " The School tab can bring its NPCs up to date."
            self.workspace.announced.emit(news)
        self.list.setFocus()

    def _has_outdated_npcs(self, style: Style) -> bool:
        from designer.rules.characters.npc import list_outdated
        from designer.ui.styles.school_edits import find_schools

        (school,) = find_schools(self.workspace, [style])
        return bool(list_outdated(self.workspace.book, school))

    def _apply_fix(self, fix: Fix) -> None:
        fixed = tidy_draft(self.workspace.book, fix.style)
        self.store.save(fix.label, [fixed], f"in {shorten(fixed.title)}")

    def _start_indexing(self, ids: list[str]) -> None:
        if len(ids) > _SHORT_LIST and not self.store.is_loading:
            self._unindexed = list(self.store.things.values())
            self._indexing.start()

    def _index_some(self) -> None:
        self.filters.prepare(self._unindexed[-_SHORT_LIST:])
        del self._unindexed[-_SHORT_LIST:]
        if not self._unindexed:
            self._indexing.stop()

    def _follow_rules(self) -> None:
        self.filters.follow_rules(self.workspace.book)
        self._arrange_list()

    def _focus_search(self) -> None:
        self.filters.search.setFocus()
        self.filters.search.selectAll()

    def _apply_filters(self) -> None:
        # In a long list each letter selects another style, so its card waits for a pause.
        self._is_filtering_long_list = len(self.store.things) > _SHORT_LIST
        self._arrange_list()
        self._is_filtering_long_list = False

    def _arrange_list(self) -> None:
        self.model.arrange(self.filters.make_tests(), self.filters.sort_key)
        self._show_tally()

    def _show_tally(self) -> None:
        shown = len(self.model.ids)
        total = len(self.store.things)
        if shown < total:
            self.tally.setText(f"{shown} of {count_noun(total, 'style')}")
        elif total == len(self.store.built_in):
            self.tally.setText("These come with the game. “New style” designs your own.")
        else:
            self.tally.setText(count_noun(total, "style"))

    def _show_selection(self) -> None:
        style = self.current
        commands = self.commands()
        is_built_in = bool(style and style.id in self.store.built_in)
        self.edit_button.setText("Edit a copy" if is_built_in else "Edit")
        self.edit_button.setEnabled("edit" in commands)
        for name, command_button in self.buttons.items():
            command_button.setEnabled(name in commands)
        self._typing_pause.stop()
        if self._is_filtering_long_list:
            self._typing_pause.start()
        elif style:
            self.details.show_style(style, None if is_built_in else self._apply_fix)
        elif selected := self.list.selected:
            self.details.show_several(selected)
        elif self.model.ids:
            self.details.show_several((), "Select a style to see its card.")
        else:
            self.details.show_several(
                (), "No style matches. Loosen the search, or roll one that fits."
            )
