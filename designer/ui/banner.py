"""Lasting warnings: work that can't be saved, files that can't be read, and notices."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QFrame

from designer.rules.words import count_noun, shorten
from designer.storage import FileError
from designer.ui.store import Change, Store
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.emblem import EmblemView
from designer.ui.widgets.layouts import row, with_role
from designer.ui.workspace import Notice, Workspace

_MOST_IN_BANNER = 2
_MOST_IN_DIALOG = 25
_MOST_REMEDIES = 3


class Banner(QFrame):
    """One at a time. Unsaved work comes first, and can't be dismissed."""

    elsewhere_wanted = Signal()

    def __init__(self, workspace: Workspace, stack_of: Callable[[Store[Any]], QUndoStack]) -> None:
        super().__init__()
        with_role(self, "banner")
        self._workspace, self._stack_of = workspace, stack_of
        self._dismissed = 0
        self._notices: list[Notice] = []
        self._shown = Notice("")
        self.text = label(wrap=True)
        self._buttons = [button("", partial(self._press, at)) for at in range(_MOST_REMEDIES)]
        sign = EmblemView("warning", 1.4, lambda theme: theme.error)
        self.setLayout(row(sign, (self.text, 1), *self._buttons, margin=0.5))
        workspace.noticed.connect(self._add)
        self.hide()

    def watch(self) -> None:
        for store in self._workspace.stores:
            store.troubled.connect(partial(self._collect, store))
            self._collect(store)

    def lets_go(self) -> bool:
        """Whether the window may close: all is saved, or the user gives up on the rest."""
        self._retry()
        question = "Quit, and lose the changes that could not be saved?"
        return not self.unsaved or dialogs.ask(self, question, str(self.unsaved[0]), "Quit")

    @property
    def unsaved(self) -> list[FileError]:
        return [error for store in self._workspace.stores for error in store.unsaved.values()]

    @property
    def _unreadable(self) -> list[FileError]:
        return [error for store in self._workspace.stores for error in store.unreadable]

    def _collect(self, store: Store[Any]) -> None:
        while store.damaged:
            error, good = store.damaged.pop(0)
            text = (
                f"{error.path.name} is damaged, and was set aside in {store.shelf.history.damaged}."
            )
            restore = (("Restore its last good version", partial(self._restore, store, good)),)
            self._notices.append(Notice(f"{text} {error.cause}", restore if good else ()))
        while store.contested:
            self._notices.append(_contested(store.contested.pop(0)))
        self._refresh()

    def _add(self, notice: Notice) -> None:
        self._notices.append(notice)
        self._refresh()

    def _refresh(self) -> None:
        unsaved, unreadable = self.unsaved, self._unreadable
        if unsaved:
            text = f"{count_noun(len(unsaved), 'change')} could not be saved. {unsaved[0]} "
            remedies = (
                ("Try again", self._retry),
                ("Save it all elsewhere…", self.elsewhere_wanted.emit),
            )
            self._shown = Notice(text + "Your work is kept while the app is open.", remedies)
        elif self._notices:
            first, more = self._notices[0], len(self._notices) - 1
            dismiss = ("Dismiss", lambda: None)
            dealt = tuple(
                (text, partial(self._deal, act)) for text, act in (*first.remedies, dismiss)
            )
            self._shown = Notice(first.text + f" ({more} more to come.)" * bool(more), dealt)
        elif len(unreadable) > self._dismissed:
            causes = (f"{error.path.name}: {error.cause}" for error in unreadable[:_MOST_IN_BANNER])
            text = (
                f"{count_noun(len(unreadable), 'file')} in your library "
                f"could not be read, and nothing was changed. "
            )
            listing = (("List them…", self._list),) * (len(unreadable) > _MOST_IN_BANNER)
            self._shown = Notice(
                text + " ".join(causes), (*listing, ("Dismiss", self._hide_unreadable))
            )
        else:
            self._shown = Notice("")
        self.text.setText(self._shown.text)
        for at, each in enumerate(self._buttons):
            each.setVisible(at < len(self._shown.remedies))
            each.setText(self._shown.remedies[at][0] if at < len(self._shown.remedies) else "")
        self.setHidden(not self._shown.text)

    def _press(self, at: int) -> None:
        self._shown.remedies[at][1]()

    def _deal(self, act: Callable[[], object]) -> None:
        del self._notices[0]
        self._refresh()
        act()

    def _restore(self, store: Store[Any], thing: Any) -> None:
        self._stack_of(store).push(
            Change(store, f"Restore {shorten(thing.title)}", store.adopted([thing]))
        )

    def _retry(self) -> None:
        for store in self._workspace.stores:
            store.save(store.unsaved)

    def _list(self) -> None:
        causes = [f"{error.path.name}: {error.cause}" for error in self._unreadable]
        rest = f"\n…and {len(causes) - _MOST_IN_DIALOG} more." * (len(causes) > _MOST_IN_DIALOG)
        what = f"These files in {self._workspace.library} could not be read."
        dialogs.show_error(self, what, "\n".join(causes[:_MOST_IN_DIALOG]) + rest)

    def _hide_unreadable(self) -> None:
        self._dismissed = len(self._unreadable)
        self._refresh()


def _contested(path: Path) -> Notice:
    return Notice(
        f"{path.name} was changed by another program, or another copy of this one. "
        "It was left as it is, and your version was saved beside it."
    )
