"""An error that nobody foresaw is logged and shown, and the app carries on."""

import logging
import platform
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QApplication, QMessageBox

from designer import __version__

_LOG_BYTES = 500_000


class CrashReporter:
    """It takes the place of `sys.excepthook`."""

    def __init__(self, folder: Path) -> None:
        self.log = folder / "errors.log"
        self.box: QMessageBox | None = None

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        versions = f"Style Designer {__version__}, Qt {qVersion()}, {platform.platform()}"
        details = f"{versions}\n{''.join(traceback.format_exception(kind, error, trace))}"
        where = self._write_log(details)
        # An error in painting would come again for each box that it opened.
        if not (self.box and self.box.isVisible()):
            self._show_box(details, where)

    def _write_log(self, details: str) -> str:
        """Return a sentence that says where the details are."""
        try:
            self.log.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(
                self.log, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8", errors="replace"
            )
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            handler.emit(logging.makeLogRecord({"msg": details}))
            handler.close()
        except OSError:
            return "The details could not be written to a log."
        return f"The details are in {self.log}."

    def _show_box(self, details: str, where: str) -> None:
        box = QMessageBox(QMessageBox.Icon.Critical, "Style Designer", "")
        self.box = box
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(
            "Something went wrong, and that step may not have been done.\n\n"
            f"Your work until then is saved. {where}"
        )
        box.setDetailedText(details)
        copy = box.addButton("Copy the details", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
        box.addButton("Carry on", QMessageBox.ButtonRole.RejectRole)
        box.setModal(True)
        box.show()
