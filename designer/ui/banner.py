"""A lasting warning about files that can't be read or written."""

from PySide6.QtWidgets import QFrame

from designer.rules.words import counted
from designer.storage import FileError
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, label, row, with_role
from designer.ui.widgets.emblem import EmblemView
from designer.ui.workspace import Workspace

_MOST_IN_BANNER = 2
_MOST_IN_DIALOG = 25


class TroubleBanner(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        with_role(self, "banner")
        self._workspace = workspace
        self._dismissed = 0
        self.text = label(wrap=True)
        self.retry = button("Try again", self._retry)
        self._more = button("List them…", self._list)
        self._dismiss = button("Dismiss", self._hide_unreadable)
        sign = EmblemView("warning", 1.4, lambda theme: theme.error)
        self.setLayout(row(sign, (self.text, 1), self.retry, self._more, self._dismiss, margin=0.5))
        for store in workspace.stores:
            store.troubled.connect(self._refresh)
        self._refresh()

    @property
    def unsaved(self) -> list[FileError]:
        return [error for store in self._workspace.stores for error in store.unsaved.values()]

    @property
    def _unreadable(self) -> list[FileError]:
        return [error for store in self._workspace.stores for error in store.unreadable]

    def _refresh(self) -> None:
        unsaved, unreadable = self.unsaved, self._unreadable
        if unsaved:
            self.text.setText(
                f"{counted(len(unsaved), 'change')} could not be saved. {unsaved[0]} "
                "Your work is kept while the app is open, and Save As can put it elsewhere."
            )
        else:
            causes = (f"{error.path.name}: {error.cause}" for error in unreadable[:_MOST_IN_BANNER])
            count = counted(len(unreadable), "file")
            self.text.setText(
                f"{count} in your library could not be read, and nothing was changed. "
                + " ".join(causes)
            )
        self.retry.setVisible(bool(unsaved))
        self._more.setVisible(not unsaved and len(unreadable) > _MOST_IN_BANNER)
        self._dismiss.setVisible(not unsaved)
        self.setHidden(not unsaved and len(unreadable) <= self._dismissed)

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
