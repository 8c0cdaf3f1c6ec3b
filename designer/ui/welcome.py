"""What a first start shows: the ways in, on a strip above the screen."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from designer.storage.settings import Settings
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.layouts import row, with_role


class Welcome(QFrame):
    def __init__(
        self, settings: Settings, ways: Sequence[tuple[str, Callable[[], object]]]
    ) -> None:
        super().__init__()
        with_role(self, "banner")
        self._settings = settings
        text = label("Welcome. Your work saves itself. To begin:", wrap=True)
        buttons = [button(name, way) for name, way in ways]
        buttons.append(button("Close"))
        for each in buttons:
            each.clicked.connect(self.dismiss)
        self.setLayout(row((text, 1), *buttons, margin=0.4))
        if settings.get("welcomed", False):
            self.hide()

    def dismiss(self) -> None:
        if not self._settings.get("welcomed", False):
            self._settings.set("welcomed", True)
        self.hide()
