"""What the screens share: the rules, the library and the settings."""

from pathlib import Path
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal

from designer.rules import standard_rulebook
from designer.storage.settings import Settings
from designer.storage.shelf import Shelf
from designer.storage.style_file import STYLES
from designer.ui.store import Store


class Workspace(QObject):
    # A line for the status bar.
    announced = Signal(str)

    def __init__(self, library: Path, settings: Path, rng: Random | None = None) -> None:
        super().__init__()
        self.library = library
        self.settings = Settings(settings)
        self.rng = rng or Random()
        self.book = standard_rulebook()
        self.styles = Store(Shelf(library, STYLES, frozenset(self.book.styles)), self.book.styles)

    @property
    def stores(self) -> list[Store[Any]]:
        return [self.styles]
