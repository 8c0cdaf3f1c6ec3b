"""The strips above the screen: notices that wait to be dealt with, and the welcome."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QFrame

from designer.rules.names import shorten
from designer.rules.words import count_noun
from designer.storage import FileError
from designer.storage.collection import DamagedFile
from designer.storage.settings import Settings
from designer.ui.screen import Commands
from designer.ui.store import Store
from designer.ui.text_size import em
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import Button, button, label
from designer.ui.widgets.emblem import EmblemView
from designer.ui.widgets.layouts import row, with_role
from designer.ui.workspace import Notice, Workspace

_MOST_IN_BANNER = 2
_MOST_IN_DIALOG = 25
_MOST_REMEDIES = 3
_NOTHING = Notice("")


class Banner(QFrame):
    """It shows one warning at a time. Unsaved work comes first, and can't be dismissed."""

    elsewhere_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        with_role(self, "banner")
        self._workspace = workspace
        self._library = workspace.library
        self._unreadable_dismissed = 0
        self._notices: list[Notice] = []
        self._shown = _NOTHING
        self.text = label(wrap=True)
        self._buttons = [button("", partial(self._press, at)) for at in range(_MOST_REMEDIES)]
        sign = EmblemView("warning", 1.4, lambda theme: theme.error)
        self.setLayout(row(sign, (self.text, 1), *self._buttons, margin=0.5))
        self._workspace.noticed.connect(self._add_notice)
        self.hide()

    def watch_stores(self) -> None:
        if warnings := self._library.details.warnings:
            self._notices.append(Notice(" ".join(warnings)))
        for store in self._workspace.all_stores:
            store.troubled.connect(partial(self._collect_troubles, store))
            self._collect_troubles(store)

    def confirm_leaving(self, verb: str = "Quit") -> bool:
        """Return whether all is saved, or the user gives up on the rest."""
        self._library.save_what_is_unsaved()
        unsaved = self._library.list_unsaved()
        question = f"{verb}, and lose the changes that could not be saved?"
        return not unsaved or dialogs.ask(self, question, str(unsaved[0]), verb)

    def _collect_troubles(self, store: Store[Any]) -> None:
        collection = store.collection
        while collection.damaged:
            self._notices.append(self._describe_damaged(store, collection.damaged.pop(0)))
        while collection.contested:
            self._notices.append(_describe_contested(collection.contested.pop(0)))
        self._refresh()

    def _add_notice(self, notice: Notice) -> None:
        self._notices.append(notice)
        self._refresh()

    def _refresh(self) -> None:
        self._shown = self._choose_notice()
        self.text.setText(self._shown.text)
        texts = [text for text, _ in self._shown.remedies]
        for at, each in enumerate(self._buttons):
            text = texts[at] if at < len(texts) else ""
            each.setText(text)
            each.setVisible(bool(text))
        self.setHidden(not self._shown.text)

    def _choose_notice(self) -> Notice:
        if unsaved := self._library.list_unsaved():
            return self._describe_unsaved(unsaved)
        if self._notices:
            return self._describe_first_notice()
        unreadable = self._library.list_unreadable()
        if len(unreadable) > self._unreadable_dismissed:
            return self._describe_unreadable(unreadable)
        return _NOTHING

    def _describe_unsaved(self, errors: list[FileError]) -> Notice:
        text = (
            f"{count_noun(len(errors), 'change')} could not be saved. {errors[0]} "
            "Your work is kept while the app is open."
        )
        trying_again = ("Try again", self._library.save_what_is_unsaved)
        return Notice(text, (trying_again, ("Save it all elsewhere…", self.elsewhere_wanted.emit)))

    def _describe_first_notice(self) -> Notice:
        first, *others = self._notices
        text = f"{first.text} ({len(others)} more to come.)" if others else first.text
        remedies = [(name, partial(self._take_remedy, act)) for name, act in first.remedies]
        return Notice(text, (*remedies, ("Dismiss", partial(self._take_remedy, None))))

    def _describe_unreadable(self, errors: list[FileError]) -> Notice:
        causes = " ".join(map(_name_cause, errors[:_MOST_IN_BANNER]))
        files = count_noun(len(errors), "file")
        text = f"{files} in your library could not be read, and nothing was changed. {causes}"
        dismissing = ("Dismiss", self._dismiss_unreadable)
        if len(errors) > _MOST_IN_BANNER:
            return Notice(text, (("List them…", self._list_unreadable), dismissing))
        return Notice(text, (dismissing,))

    def _describe_damaged(self, store: Store[Any], damaged: DamagedFile[Any]) -> Notice:
        error = damaged.error
        folder = store.collection.files.history.damaged
        text = f"{error.path.name} is damaged, and was set aside in {folder}. {error.cause}"
        if damaged.last_good_version is None:
            return Notice(text)
        restore = partial(self._restore, store, damaged.last_good_version)
        return Notice(text, (("Restore its last good version", restore),))

    def _press(self, at: int) -> None:
        _, act = self._shown.remedies[at]
        act()

    def _take_remedy(self, act: Callable[[], object] | None) -> None:
        del self._notices[0]
        self._refresh()
        if act:
            act()

    def _restore(self, store: Store[Any], thing: Any) -> None:
        restored = store.collection.give_free_ids([thing])
        store.save(f"Restore {shorten(thing.title)}", restored)

    def _list_unreadable(self) -> None:
        errors = self._library.list_unreadable()
        lines = [_name_cause(error) for error in errors[:_MOST_IN_DIALOG]]
        if more := len(errors) - len(lines):
            lines.append(f"…and {more} more.")
        what = f"These files in {self._library.folder} could not be read."
        dialogs.show_error(self, what, "\n".join(lines))

    def _dismiss_unreadable(self) -> None:
        self._unreadable_dismissed = len(self._library.list_unreadable())
        self._refresh()


def _name_cause(error: FileError) -> str:
    return f"{error.path.name}: {error.cause}"


def _describe_contested(path: Path) -> Notice:
    return Notice(
        f"{path.name} was changed by another program, or another copy of this one. "
        "It was left as it is, and your version was saved beside it."
    )


class Welcome(QFrame):
    def __init__(self, settings: Settings, ways: Mapping[str, Commands]) -> None:
        """`ways` has, for each kind of newcomer, the words of its buttons and what they do."""
        super().__init__()
        with_role(self, "banner")
        self._settings = settings
        lines = QFormLayout(verticalSpacing=em(0.25))
        for who, commands in ways.items():
            buttons = [button(name, way, "small") for name, way in commands.items()]
            lines.addRow(label(who, bold=True), row(*buttons, None, gap=0.35))
        text = label("Welcome. Your work saves itself.", wrap=True)
        self.setLayout(row((text, 1), (lines, 4), button("Close", role="small"), margin=0.5))
        for each in self.findChildren(Button):
            each.clicked.connect(self.dismiss)
        if settings.get("welcomed", False):
            self.hide()

    def dismiss(self) -> None:
        if not self._settings.get("welcomed", False):
            self._settings.set("welcomed", True)
        self.hide()
