"""Whatever comes into the library from outside, and the whole campaign going out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from designer.rules import Character, Style
from designer.rules.characters.house_clashes import rename_clashing_entries
from designer.rules.words import count_noun, join_words, shorten
from designer.storage import FileError
from designer.storage.any_file import FORMATS, Campaign, campaign_to_json, read_any
from designer.storage.atomic import make_folder
from designer.storage.file_folder import T, new_id
from designer.ui.screen import Screen, save_document
from designer.ui.store import Change, Store
from designer.ui.widgets import dialogs
from designer.ui.workspace import Notice

if TYPE_CHECKING:
    from designer.ui.main_window import MainWindow

_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".csv", ".tsv", ".tab", ".text")
_MOST_FAULTS_SHOWN = 12
_NOUNS = {kind.plural: kind.noun for kind in FORMATS.values()} | {"house-rules": "house rule set"}


class Importer:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._workspace = window, window.workspace

    def screen_of(self, store: Store[Any]) -> Screen:
        window, workspace = self._window, self._workspace
        screens: dict[object, Screen] = {
            workspace.styles: window.styles,
            workspace.characters: window.characters,
            workspace.houses: window.house,
        }
        return screens.get(store, window.combat)

    def open_files(self, paths: Sequence[Path]) -> None:
        """Add a copy of each to the library, and name those that can't be read."""
        things: dict[str, list[Any]] = {}
        texts, faults, in_use = [], [], None
        for path in paths:
            try:
                if path.suffix.lower() in _TEXT_SUFFIXES:
                    from designer.exchange.reading import read_text_file

                    texts.append(read_text_file(path))
                    continue
                found = read_any(path)
            except FileError as error:
                faults.append(f"{path.name}: {error.cause}")
                continue
            for plural, some in found.things.items():
                things.setdefault(plural, []).extend(some)
            houses, is_campaign = found.things.get("house-rules", ()), len(found.things) > 1
            in_use = next(
                (h for h in houses if not is_campaign or h.id == found.house_rules_in_use), in_use
            )
        self._admit(things, in_use)
        if faults:
            what = f"{len(faults)} of the files" if len(paths) > 1 else "The file"
            dialogs.show_error(
                self._window, f"{what} could not be opened.", "\n".join(faults[:_MOST_FAULTS_SHOWN])
            )
        if texts:
            self.import_text("\n\n".join(texts))

    def choose_files(self) -> None:
        self.open_files(dialogs.files_to_open(self._window, self._workspace.settings))

    def show_library(self) -> None:
        library = self._workspace.library
        try:
            make_folder(library)
        except FileError as error:
            dialogs.show_error(self._window, "The library folder is missing.", error)
        else:
            QDesktopServices.openUrl(QUrl.fromLocalFile(library))
            self._workspace.announced.emit(f"Your library is in {library}.")

    def import_text(self, text: str = "") -> None:
        from designer.ui.exchange.import_dialog import ImportDialog

        dialog = ImportDialog(self._window, self._workspace, self._window.house.keeper, text)
        dialog.imported.connect(self._keep_imported)
        dialog.open()

    def paste(self) -> None:
        self.import_text(QApplication.clipboard().text())

    def save_campaign(self) -> None:
        workspace, things = self._workspace, {}
        for store in workspace.stores:
            store.finish_loading()
            own = (each for key, each in store.things.items() if key not in store.built_in)
            things[store.shelf.kind.plural] = [workspace.carried(each) for each in own]
        campaign = Campaign(things, workspace.house.id if workspace.house else "")
        save_document(self._window, workspace, "campaign", campaign_to_json(campaign))

    def show_history(self) -> None:
        from designer.ui.exchange.history_dialog import HistoryDialog

        HistoryDialog(self._window, self._workspace, self._restore).open()

    def _restore(self, store: Store[Any], thing: Any) -> None:
        screen = self.screen_of(store)
        thing = (
            thing if thing.id and thing.id not in store.built_in else replace(thing, id=new_id())
        )
        self._window.show_screen(screen)
        if store is self._workspace.houses:
            self._window.house.keeper.enact(f"Restore {shorten(thing.title)}", thing)
        else:
            screen.stack.push(Change(store, f"Restore {shorten(thing.title)}", [thing]))
            self._workspace.announced.emit(f"Restored {shorten(thing.title)}.")

    def _keep_imported(self, styles: list[Style]) -> None:
        self._window.show_screen(self._window.styles)
        self._window.styles.add("Import", self._fitted(styles))
        self._workspace.announced.emit(f"Imported {count_noun(len(styles), 'style')}.")

    def _admit(self, things: dict[str, list[Any]], in_use: Any) -> None:
        """House rules go first, so that what carries their entries finds them there."""
        window, workspace = self._window, self._workspace
        for house in things.get("house-rules", ()):
            self._admit_house(house, is_in_use=house is in_use)
        fitted = self._fitted([*things.get("styles", ()), *things.get("characters", ())])
        if others := [*things.get("foes", ()), *things.get("fights", ())]:
            window.show_screen(window.combat)
            window.combat.adopt(others)
        for screen, kind in ((window.characters, Character), (window.styles, Style)):
            if own := [thing for thing in fitted if isinstance(thing, kind)]:
                window.show_screen(screen)
                screen.adopt(cast(list[Any], own))
        counts = [count_noun(len(some), _NOUNS[plural]) for plural, some in things.items() if some]
        if len(counts) > 1:
            rules = f" {shorten(workspace.house.title)} is in force." if workspace.house else ""
            workspace.announced.emit(f"Opened {join_words(counts)}.{rules}")

    def _fitted(self, things: Sequence[T]) -> list[T]:
        """With their house entries kept apart from any of ours that differ."""
        book, fitted, clashes = self._workspace.book, [], list[str]()
        for thing in things:
            book, kept, found = rename_clashing_entries(book, thing)
            fitted.append(kept)
            clashes += [f"{shorten(thing.title)}: {each}" for each in found]
        if clashes:
            more = f" There are {len(clashes) - 2} more like these." * (len(clashes) > 2)
            self._workspace.noticed.emit(Notice(" ".join(clashes[:2]) + more))
        return fitted

    def _admit_house(self, house: Any, *, is_in_use: bool) -> None:
        screen, store = self._window.house, self._workspace.houses
        self._window.show_screen(screen)
        if store.rivals([house]):
            question = f"Your library has another version of {shorten(house.title)}."
            answer = dialogs.choose(
                screen, question, "Undo brings yours back.", ["Replace", "Keep both"]
            )
            if answer is None:
                return
            house = store.copy_of(house) if answer else house
        else:
            (house,) = store.adopted([house])
        is_in_use = is_in_use or house.id == self._workspace.settings.get("house-rules", "")
        is_enacted = is_in_use and screen.keeper.enact(f"Open {shorten(house.title)}", house)
        if not is_enacted and not (is_in_use and house.id in store.things):
            screen.stack.push(Change(store, f"Open {shorten(house.title)}", [house]))
