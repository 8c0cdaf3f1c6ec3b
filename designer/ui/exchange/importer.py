"""The window's part in opening files and restoring versions: which screen, and what to ask."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from designer.exchange.reading import read_text_file
from designer.rules import Character, HouseRules, Style
from designer.rules.words import count_noun, join_words, shorten
from designer.storage import FileError
from designer.storage.any_file import campaign_to_json
from designer.storage.arrivals import Arrivals, fit_to_library, gather_campaign, read_arrivals
from designer.storage.atomic import make_folder
from designer.storage.file_folder import T, new_id
from designer.ui.exchange.history_dialog import HistoryDialog
from designer.ui.exchange.import_dialog import ImportDialog
from designer.ui.screen import KEEP_BOTH, ask_to_replace, save_document
from designer.ui.screens import Screens
from designer.ui.store import Change, Store
from designer.ui.widgets import dialogs
from designer.ui.workspace import Notice

_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".csv", ".tsv", ".tab", ".text")
_MOST_ERRORS_SHOWN = 12
_MOST_CLASHES_SHOWN = 2


class Importer:
    def __init__(self, screens: Screens) -> None:
        self._screens = screens
        self._window = screens.window()
        self._workspace = screens.workspace
        self._library = screens.workspace.library

    def open_files(self, paths: Sequence[Path]) -> None:
        """Add a copy of each to the library, and name those that can't be read."""
        text_paths = [path for path in paths if path.suffix.lower() in _TEXT_SUFFIXES]
        arrivals = read_arrivals(path for path in paths if path not in text_paths)
        texts = []
        for path in text_paths:
            try:
                texts.append(read_text_file(path))
            except FileError as error:
                arrivals.errors.append(error)
        self._admit(arrivals)
        if errors := arrivals.errors:
            what = f"{len(errors)} of the files" if len(paths) > 1 else "The file"
            causes = [f"{error.path.name}: {error.cause}" for error in errors[:_MOST_ERRORS_SHOWN]]
            dialogs.show_error(self._window, f"{what} could not be opened.", "\n".join(causes))
        if texts:
            self.import_text("\n\n".join(texts))

    def choose_files(self) -> None:
        self.open_files(dialogs.ask_for_files_to_open(self._window, self._workspace.settings))

    def show_library(self) -> None:
        folder = self._library.folder
        try:
            make_folder(folder)
        except FileError as error:
            dialogs.show_error(self._window, "The library folder is missing.", error)
        else:
            QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
            self._workspace.announced.emit(f"Your library is in {folder}.")

    def import_text(self, text: str = "") -> None:
        dialog = ImportDialog(self._window, self._workspace, self._screens.house.open_rules, text)
        dialog.imported.connect(self._keep_imported)
        dialog.open()

    def paste(self) -> None:
        self.import_text(QApplication.clipboard().text())

    def save_campaign(self) -> None:
        document = campaign_to_json(gather_campaign(self._library))
        save_document(self._window, self._workspace, "campaign", document)

    def show_history(self) -> None:
        HistoryDialog(self._window, self._workspace, self._restore).open()

    def _restore(self, store: Store[Any], thing: Any) -> None:
        if not thing.id or thing.id in store.built_in:
            thing = replace(thing, id=new_id())
        title = shorten(thing.title)
        screen = self._screens.screen_of(store)
        self._screens.show_screen(screen)
        if store is self._workspace.houses:
            self._screens.house.open_rules.enact(f"Restore {title}", thing)
        else:
            screen.stack.push(Change(store, f"Restore {title}", [thing]))
            self._workspace.announced.emit(f"Restored {title}.")

    def _keep_imported(self, styles: list[Style]) -> None:
        self._screens.show_screen(self._screens.styles)
        self._screens.styles.add("Import", self._fit(styles))
        self._workspace.announced.emit(f"Imported {count_noun(len(styles), 'style')}.")

    def _admit(self, arrivals: Arrivals) -> None:
        """House rules go first, so that what carries their entries finds them there."""
        screens = self._screens
        for house in arrivals.of_kind("house-rules"):
            self._admit_house(house, is_in_use=house is arrivals.house_in_use)
        fitted = self._fit(arrivals.of_kind("styles") + arrivals.of_kind("characters"))
        if foes_and_fights := arrivals.of_kind("foes") + arrivals.of_kind("fights"):
            screens.show_screen(screens.combat)
            screens.combat.adopt(foes_and_fights)
        if characters := [thing for thing in fitted if isinstance(thing, Character)]:
            screens.show_screen(screens.characters)
            screens.characters.adopt(characters)
        if styles := [thing for thing in fitted if isinstance(thing, Style)]:
            screens.show_screen(screens.styles)
            screens.styles.adopt(styles)
        counts = arrivals.count_in_words()
        if len(counts) > 1:
            news = f"Opened {join_words(counts)}."
            if house := self._library.house:
                news += f" {shorten(house.title)} is in force."
            self._workspace.announced.emit(news)

    def _fit(self, things: Sequence[T]) -> list[T]:
        fitted = fit_to_library(self._library, things)
        sentences = fitted.clashes[:_MOST_CLASHES_SHOWN]
        if more := len(fitted.clashes) - len(sentences):
            sentences.append(f"There are {more} more like these.")
        if sentences:
            self._workspace.noticed.emit(Notice(" ".join(sentences)))
        return fitted.things

    def _admit_house(self, house: HouseRules, *, is_in_use: bool) -> None:
        screen = self._screens.house
        houses = self._library.houses
        self._screens.show_screen(screen)
        if houses.find_other_versions([house]):
            answer = ask_to_replace(screen, shorten(house.title))
            if answer is None:
                return
            if answer == KEEP_BOTH:
                house = houses.make_copy(house)
        else:
            (house,) = houses.give_free_ids([house])
        text = f"Open {shorten(house.title)}"
        is_for_use = is_in_use or house.id == self._library.house_id
        if is_for_use and screen.open_rules.enact(text, house):
            return
        # If the DM won't have them in force, they are still kept, unless they would replace ours.
        if not is_for_use or house.id not in houses.things:
            screen.stack.push(Change(self._workspace.houses, text, [house]))
