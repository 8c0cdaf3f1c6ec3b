"""The window's part in opening files and restoring versions: which screen, and what to ask."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from designer.exchange.creatures import is_about_creatures
from designer.exchange.reading import read_styles
from designer.exchange.text_files import choose_pasted_text, holds_notes, read_text_file
from designer.rules import Character, Foe, HouseRules, Style
from designer.rules.fights.record import Fight
from designer.rules.names import shorten
from designer.rules.styles.secret_labels import move_secret_text_within
from designer.rules.words import count_noun, join_words, one_line
from designer.storage import FileError
from designer.storage.arrivals import add_bundle, fit_to_library, read_arrivals
from designer.storage.atomic import make_folder
from designer.storage.campaign_details import Details
from designer.storage.file_folder import T, new_id
from designer.storage.formats.any_file import Bundle, bundle_to_json
from designer.storage.library import Library
from designer.storage.sharing import list_everything, list_lost_secrets, pack
from designer.ui.campaigns.campaign_dialogs import OpeningDialog
from designer.ui.exchange.foes_dialog import FoesDialog
from designer.ui.exchange.history_dialog import HistoryDialog
from designer.ui.exchange.import_dialog import ImportDialog
from designer.ui.screen import save_document
from designer.ui.screens import Screens
from designer.ui.store import Store
from designer.ui.widgets import dialogs
from designer.ui.workspace import Notice

_MOST_ERRORS_SHOWN = 12
_MOST_LETTERS_SAMPLED = 10_000
_MOST_CLASHES_SHOWN = 2
_MOST_SECRETS_NAMED = 5
_REPLACE = "Replace"
_KEEP_BOTH = "Keep both"


class Importer:
    def __init__(self, screens: Screens) -> None:
        self._screens = screens
        self._window = screens.window()
        self._workspace = screens.workspace
        self._library = screens.workspace.library

    def open_files(self, paths: Sequence[Path]) -> None:
        """Add a copy of each to the library, and name those that can't be read."""
        text_paths = [path for path in paths if holds_notes(path)]
        arrivals = read_arrivals(path for path in paths if path not in text_paths)
        texts = []
        warnings: list[str] = []
        for path in text_paths:
            try:
                texts.append(read_text_file(path, warnings.append))
            except FileError as error:
                arrivals.errors.append(error)
        loose = _move_secret_text(arrivals.loose)
        houses = loose.of_kind("house-rules")
        # House rules that come on their own are meant to be used.
        self._merge(loose, houses[-1] if houses else None)
        if errors := arrivals.errors:
            what = f"{len(errors)} of the files" if len(paths) > 1 else "The file"
            causes = [f"{error.path.name}: {error.cause}" for error in errors[:_MOST_ERRORS_SHOWN]]
            dialogs.show_error(self._window, f"{what} could not be opened.", "\n".join(causes))
        if texts:
            self.import_text("\n\n".join(texts), warnings)
        campaigns = [_move_secret_text(bundle) for bundle in arrivals.campaigns]
        self._offer_campaigns(campaigns, may_switch=not texts)

    def choose_files(self) -> None:
        self.open_files(dialogs.ask_for_files_to_open(self._window, self._workspace.settings))

    def show_library(self) -> None:
        folder = self._library.folder
        with dialogs.showing_file_errors(self._window, "The library folder is missing."):
            make_folder(folder)
            QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
            self._workspace.announced.emit(f"Your library is in {folder}.")

    def import_text(self, text: str = "", warnings: Sequence[str] = ()) -> None:
        take_foes = self._screens.current.find_foe_taker()
        dialog: ImportDialog | FoesDialog
        if self._starts_with_creatures_alone(text):
            dialog = FoesDialog(self._window, self._workspace, text, take_foes)
        else:
            dialog = ImportDialog(self._window, self._workspace, text, take_foes)
            dialog.imported.connect(self._keep_imported)
        for warning in warnings:
            dialog.warn_of_file(warning)
        dialog.open()

    def _starts_with_creatures_alone(self, text: str) -> bool:
        """The rest of a long text is left for a dialog to read in the background."""
        start = text[:_MOST_LETTERS_SAMPLED]
        # A creature that is cut short may look like a style.
        whole = start if start == text else start.rpartition("\n\n")[0]
        return is_about_creatures(start) and not read_styles(self._workspace.book, whole).readings

    def paste(self) -> None:
        copied = QApplication.clipboard().mimeData()
        if copied is None:
            self.import_text()
        elif paths := dialogs.list_files(copied):
            self.open_files(paths)
        else:
            self.import_text(choose_pasted_text(copied.text(), copied.html()))

    def save_everything(self) -> None:
        everything = replace(list_everything(self._library), name=self._workspace.campaign.name)
        document = bundle_to_json(pack(self._library, everything))
        save_document(self._window, self._workspace, "campaign", document)

    def show_history(self) -> None:
        HistoryDialog(self._window, self._workspace, self._restore).open()

    def _restore(self, store: Store[Any], thing: Any) -> None:
        if store is self._workspace.details:
            self._restore_details(thing)
            return
        if not thing.id or thing.id in store.built_in:
            thing = replace(thing, id=new_id())
        title = shorten(thing.title)
        if store is self._workspace.houses:
            self._screens.house.open_rules.enact(f"Restore {title}", thing)
        else:
            store.save(f"Restore {title}", [thing])
            self._workspace.announced.emit(f"Restored {title}.")
        self._screens.show_things(store.kind.plural, [thing.id])

    def _restore_details(self, old: Details) -> None:
        """What has been marked secret since then stays secret."""
        details = self._library.details
        with self._workspace.history.step("Restore the campaign's details"):
            details.change("house-rules", house_rules_in_use=old.house_rules_in_use)
            details.change("campaigns", name=old.name)
        self._workspace.announced.emit("Restored the campaign's name and rules in force.")

    def _keep_imported(self, styles: list[Style]) -> None:
        self._screens.show_screen(self._screens.styles)
        self._screens.styles.add("Import", self._fit(styles))
        self._workspace.announced.emit(f"Imported {count_noun(len(styles), 'style')}.")

    def _offer_campaigns(self, bundles: Sequence[Bundle], *, may_switch: bool) -> None:
        """Ask about each in turn. The window switches only once nothing else is open."""
        if not bundles:
            return
        bundle, *others = bundles
        dialog = OpeningDialog(self._window, self._workspace, bundle)
        should_switch = may_switch and not others
        dialog.accepted.connect(lambda: self._open_campaign(dialog, bundle, should_switch))
        dialog.finished.connect(lambda: self._offer_campaigns(others, may_switch=may_switch))
        dialog.open()

    def _open_campaign(self, dialog: OpeningDialog, bundle: Bundle, should_switch: bool) -> None:
        name = one_line(dialog.name.text())
        if dialog.is_merge:
            wanted_id = bundle.house_rules_in_use if dialog.use_house_rules.isChecked() else None
            houses = (each for each in bundle.of_kind("house-rules") if each.id == wanted_id)
            self._merge(bundle, next(houses, None))
        elif dialog.campaign_to_fill:
            with self._workspace.history.step(f"Open {shorten(name)}"):
                add_bundle(self._library, bundle)
                self._workspace.rename_campaign(name)
        else:
            self._create_campaign(name, bundle, should_switch)
        self._workspace.campaigns_changed.emit()

    def _create_campaign(self, name: str, bundle: Bundle, should_switch: bool) -> None:
        with dialogs.showing_file_errors(self._window, "The campaign was not opened."):
            campaign = self._workspace.campaigns.create(name)
            library = Library(campaign.folder, campaign.settings)
            add_bundle(library, bundle)
            if errors := library.list_unsaved():
                what = f"{count_noun(len(errors), 'thing')} of the campaign could not be saved."
                dialogs.show_error(self._window, what, errors[0])
            if should_switch:
                self._workspace.campaign_wanted.emit(campaign)

    def _merge(self, bundle: Bundle, house_to_use: HouseRules | None) -> None:
        """House rules go first, so that what carries their entries finds them there."""
        workspace = self._workspace
        counts = bundle.count_in_words()
        things = list(chain(*bundle.things.values()))
        what = shorten(things[0].title) if len(things) == 1 else join_words(counts)
        with workspace.history.step(f"Open {what}"):
            for house in bundle.of_kind("house-rules"):
                self._admit_house(house, is_in_use=house is house_to_use)
            # They are fitted together, so that an entry which they share is renamed alike in all.
            fitted = self._fit([thing for thing in things if not isinstance(thing, HouseRules)])
            # The screen of the last is the one that stays on show.
            self._admit(workspace.foes, [each for each in fitted if isinstance(each, Foe)])
            self._admit(workspace.fights, [each for each in fitted if isinstance(each, Fight)])
            characters = [each for each in fitted if isinstance(each, Character)]
            self._admit(workspace.characters, characters)
            self._admit(workspace.styles, [each for each in fitted if isinstance(each, Style)])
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

    def _admit(self, store: Store[T], things: Sequence[T]) -> None:
        """Take in copies of things from outside, and ask about those that we have a version of."""
        if not things:
            return
        self._screens.show_screen(self._screens.screen_of(store.kind.plural))
        newcomers = []
        replacements: dict[str, T] = {}
        versions = []
        for thing in things:
            ours = store.collection.find_other_version(thing)
            if ours is None or ours.id in replacements:
                newcomers.append(thing)
            else:
                versions.append(thing)
                replacements[ours.id] = replace(thing, id=ours.id)
        answer = self._ask_to_replace(store, list(replacements.values())) if versions else _REPLACE
        if answer is None:
            return
        if answer == _KEEP_BOTH:
            newcomers += versions
            replacements = {}
        admitted = store.collection.give_free_ids(newcomers)
        fresh = [thing for thing in admitted if thing.id not in store.things]
        store.collection.put(replacements | {thing.id: thing for thing in fresh})
        shown_ids = [*replacements, *(thing.id for thing in admitted)]
        self._screens.show_things(store.kind.plural, shown_ids)
        news = []
        if replacements:
            news.append(f"Replaced {store.name(list(replacements.values()))}.")
        if fresh:
            news.append(f"Added {store.name(fresh)} to your library.")
        if not news:
            news.append(f"You already have {store.name(admitted)}.")
        self._workspace.announced.emit(" ".join(news))

    def _admit_house(self, house: HouseRules, *, is_in_use: bool) -> None:
        screen = self._screens.house
        houses = self._library.houses
        self._screens.show_screen(screen)
        if ours := houses.find_other_version(house):
            house = replace(house, id=ours.id)
            answer = self._ask_to_replace(self._workspace.houses, [house])
            if answer is None:
                return
            if answer == _KEEP_BOTH:
                # A copy that lacks our secrets is kept, but our own rules stay in force.
                is_in_use = is_in_use and not list_lost_secrets(self._library.book, ours, house)
                house = houses.make_copy(house)
        else:
            (house,) = houses.give_free_ids([house])
        is_for_use = is_in_use or house.id == self._library.house_id
        if is_for_use and screen.open_rules.enact(f"Open {shorten(house.title)}", house):
            return
        # If the DM won't have them in force, they are still kept, unless they would replace ours.
        if not is_for_use or house.id not in houses.things:
            houses.put({house.id: house})

    def _ask_to_replace(self, store: Store[T], theirs: Sequence[T]) -> str | None:
        """Return the answer, or None if the user cancels. Enter never loses a secret."""
        what = store.name(theirs)
        lost = []
        for each in theirs:
            lost += list_lost_secrets(self._library.book, store.things[each.id], each)
        if lost:
            question = f"The file has a copy of {what} without your secrets, such as a player's."
            detail = f"If you replace yours with it, you lose {_name_some(lost)}."
            answers = [_KEEP_BOTH, _REPLACE]
        else:
            question = f"Your library has another version of {what}."
            detail = "If you replace yours with the file's, Undo brings it back."
            answers = [_REPLACE, _KEEP_BOTH]
        index = dialogs.choose(self._window, question, detail, answers)
        return None if index is None else answers[index]


def _name_some(secrets: list[str]) -> str:
    names = list(dict.fromkeys(secrets))
    more = len(names) - _MOST_SECRETS_NAMED
    return join_words([*names[:_MOST_SECRETS_NAMED], f"{more} more"] if more > 1 else names)


def _move_secret_text(bundle: Bundle) -> Bundle:
    things = {kind: move_secret_text_within(tuple(each)) for kind, each in bundle.things.items()}
    return replace(bundle, things=things)
