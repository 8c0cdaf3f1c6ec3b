"""The library of styles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QToolButton

from designer.rules import Character, Fix, Style, players_copy, roll_style
from designer.rules.styles.guidance import finish_with_rolls
from designer.rules.words import count_noun, shorten
from designer.storage.file_folder import new_id
from designer.ui.screen import Commands, StoreScreen
from designer.ui.store import Change
from designer.ui.styles.details import StyleDetails
from designer.ui.styles.filters import StyleFilters
from designer.ui.styles.picker import style_summary
from designer.ui.styles.search import StyleIndex
from designer.ui.widgets.basics import button, heading, label
from designer.ui.widgets.layouts import column, put_in_frame, row, sidebar
from designer.ui.wizard.draft import STEPS
from designer.ui.workspace import Notice, Workspace

_WARMED_AT_ONCE = 60
_TYPING_PAUSE_MS = 200


class StylesScreen(StoreScreen[Style]):
    title = "Styles"
    context_menu = ("edit", "odds", "master", "duplicate", "save-as", "export", "print", "delete")

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.styles, partial(style_summary, workspace))
        self._index = StyleIndex(workspace.book)
        self.filters = StyleFilters(workspace.book)
        self.details = StyleDetails(workspace)
        self.tally = label(role="muted", wrap=True)

        self.new_button = button("New style", self.new, "primary", "Design a style, step by step")
        self.roll_button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self.roll_button.setText("Roll one")
        self.roll_button.setToolTip("A random legal style that fits the filters")
        self.roll_button.clicked.connect(self.roll)
        self.roll_button.setMenu(others := QMenu(self))
        others.addAction("Made to order…", self.order)
        others.addAction("Rival schools…", self.roll_rivals)
        self.edit_button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self.edit_button.clicked.connect(lambda: self.edit())
        self.edit_button.setMenu(steps := QMenu(self))
        for step in STEPS:
            steps.addAction(step.title(), partial(self.edit, step))
        self.buttons = {
            "odds": button("Odds", self.show_odds, hint="Its chances in a round of combat"),
            "master": button("Master…", self.roll_master, hint="Roll a sheet for its master"),
            "duplicate": button("Duplicate", self.duplicate),
            "save-as": button("Save As…", self.save_as, hint="A copy, as a file to share"),
            "export": button("Export…", self.export, hint="As text, Markdown or CSV"),
            "delete": button("Delete", self.delete),
            "print": button("Print…", self.print, "primary"),
        }
        top = row(heading(self.title), None, self.roll_button, self.new_button, gap=0.35)
        shelf = put_in_frame(column(top, self.filters, (self.list, 1), self.tally))
        *rest, print_button = self.buttons.values()
        tools = row(self.edit_button, *rest, None, print_button, gap=0.35)
        self.setLayout(
            row(sidebar(shelf, 17, 25), (column(tools, (self.details, 1)), 2), gap=1, margin=0.9)
        )
        self.setFocusProxy(self.list)

        self._is_arranging = False
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._show_selection)
        self.filters.changed.connect(self._filter)
        self.filters.search.returnPressed.connect(self.list.setFocus)
        self.list.activated.connect(lambda: self.edit())
        self.list.picked.connect(self._show_selection)
        self.store.changed.connect(self._count)
        self._cold: list[Style] = []
        self._warming = QTimer(self, interval=0)
        self._warming.timeout.connect(self._warm)
        self.store.changed.connect(self._start_warming)
        workspace.rules_changed.connect(self._follow_rules)
        self._arrange()

    def commands(self) -> Commands:
        found = super().commands()
        found |= {"new": self.new, "roll": self.roll, "print": self.print, "find": self._find}
        found |= {"order": self.order, "rivals": self.roll_rivals}
        if self.list.selected:
            found["export"] = self.export
        if self.current:
            found |= {"edit": self.edit, "odds": self.show_odds, "master": self.roll_master}
        return found

    def reveal(self, ids: Sequence[str]) -> None:
        if not set(ids) <= set(self.model.ids):
            self.filters.clear()
        super().reveal(ids)

    def for_players(self, thing: Style) -> Style:
        return (
            players_copy(self.workspace.book, thing)
            if thing.secrets or thing.secret_notes
            else thing
        )

    def new(self) -> None:
        self.open_wizard(Style(id=new_id()), STEPS[0])

    def edit(self, step: str = STEPS[-1]) -> None:
        if style := self.current:
            is_built_in = style.id in self.store.built_in
            self.open_wizard(self.store.copy_of(style) if is_built_in else style, step)

    def open_wizard(self, style: Style, step: str, *, is_recovered: bool = False) -> None:
        from designer.ui.wizard.wizard import Wizard

        wizard = Wizard(self, self.workspace, style, step)
        if is_recovered:
            # So that cancelling asks first.
            wizard.draft.original = self.store.things.get(style.id, Style())
        wizard.designed.connect(self._keep)
        wizard.open()

    def show_odds(self) -> None:
        if self.current:
            self.workspace.odds_wanted.emit("", self.current.id)

    def roll_master(self) -> None:
        if self.current:
            self.workspace.master_wanted.emit(self.current.id)

    def roll(self) -> None:
        _, form, method, maneuver = self.filters.wishes
        keep = Style(
            form=form or None, method=method or None, maneuvers=(maneuver,) * bool(maneuver)
        )
        style = replace(roll_style(self.workspace.book, self.workspace.rng, keep), id=new_id())
        self.add("Roll", [style])
        self.workspace.announced.emit(f"Rolled {style.title}. Undo takes it back.")

    def export(self) -> None:
        from designer.ui.exchange.export_dialog import ExportDialog

        ExportDialog(self, self.workspace, self.list.selected).open()

    def offer_drafts(self) -> None:
        for draft in self.workspace.drafts.left():
            text = f"{shorten(draft.title)} was still in the wizard when the app stopped."
            resume = partial(
                self.open_wizard, draft, STEPS[-1 if draft.method else 0], is_recovered=True
            )
            remedies = (
                ("Go on with it", resume),
                ("Discard it", partial(self.workspace.drafts.drop, draft)),
            )
            self.workspace.noticed.emit(Notice(text, remedies))

    def order(self) -> None:
        from designer.ui.advice.order_dialog import OrderDialog

        dialog = OrderDialog(self, self.workspace)
        dialog.picked.connect(lambda style: self.open_wizard(style, STEPS[-1]))
        dialog.open()

    def roll_rivals(self) -> None:
        from designer.ui.advice.rivals_dialog import RivalsDialog

        dialog = RivalsDialog(self, self.workspace)
        dialog.rolled.connect(self._keep_rivals)
        dialog.open()

    def _keep_rivals(self, schools: list[Style], masters: list[Character]) -> None:
        text = f"Roll {len(schools)} rival schools"
        self.stack.beginMacro(text)
        self.stack.push(Change(self.workspace.characters, text, masters))
        self.add("Roll", schools)
        self.stack.endMacro()
        where = " Their masters are under Characters." * bool(masters)
        self.workspace.announced.emit(f"Rolled {len(schools)} rival schools.{where}")

    def print(self) -> None:
        from designer.ui.studio.sources import StyleSource
        from designer.ui.studio.studio import Studio

        self.store.finish_loading()
        everything = sorted(
            self.store.things.values(), key=self._index.order(self.filters.order.chosen)
        )
        source = StyleSource(self.workspace.book, self.list.selected, everything)
        Studio(self, self.workspace.settings, source).open()

    def _keep(self, style: Style) -> None:
        if style != self.store.things.get(style.id):
            self.add("Edit" if style.id in self.store.things else "Add", [style])
            self.workspace.announced.emit(f"{shorten(style.title)} is saved in your library.")
        self.list.setFocus()

    def _fix(self, fix: Fix) -> None:
        self.stack.push(
            Change(self.store, fix.label, put=[finish_with_rolls(self.workspace.book, fix.style)])
        )

    def _start_warming(self, ids: list[str]) -> None:
        if len(ids) > _WARMED_AT_ONCE and not self.store.is_loading:
            self._cold = list(self.store.things.values())
            self._warming.start()

    def _warm(self) -> None:
        self._index.warm(self._cold[-_WARMED_AT_ONCE:])
        del self._cold[-_WARMED_AT_ONCE:]
        if not self._cold:
            self._warming.stop()

    def _follow_rules(self) -> None:
        self._index = StyleIndex(self.workspace.book)
        self.filters.offer(self.workspace.book)
        self._arrange()

    def _find(self) -> None:
        self.filters.search.setFocus()
        self.filters.search.selectAll()

    def _filter(self) -> None:
        """In a long list each letter selects another style, so its card waits for a pause."""
        self._is_arranging = len(self.store.things) > _WARMED_AT_ONCE
        self._arrange()
        self._is_arranging = False

    def _arrange(self) -> None:
        index = self._index
        self.model.arrange(
            index.tests(*self.filters.wishes), index.order(self.filters.order.chosen)
        )
        self._count()

    def _count(self) -> None:
        shown, whole = len(self.model.ids), len(self.store.things)
        if shown < whole:
            self.tally.setText(f"{shown} of {count_noun(whole, 'style')}")
        elif whole == len(self.store.built_in):
            self.tally.setText("These come with the game. “New style” designs your own.")
        else:
            self.tally.setText(count_noun(whole, "style"))

    def _show_selection(self) -> None:
        style, commands = self.current, self.commands()
        is_built_in = bool(style and style.id in self.store.built_in)
        self.edit_button.setText("Edit a copy" if is_built_in else "Edit")
        self.edit_button.setEnabled("edit" in commands)
        for name, each in self.buttons.items():
            each.setEnabled(name in commands)
        self._pause.stop()
        if self._is_arranging:
            self._pause.start()
        elif style:
            self.details.show_style(style, None if is_built_in else self._fix)
        elif selected := self.list.selected:
            self.details.show_several(selected)
        elif self.model.ids:
            self.details.show_message("Select a style to see its card.")
        else:
            self.details.show_message("No style matches. Loosen the search, or roll one that fits.")
