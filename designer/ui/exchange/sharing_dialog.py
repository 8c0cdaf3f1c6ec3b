"""Share: a picture, a post, a table or a file, shown just as it will go out."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, ClassVar, Self

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QButtonGroup, QPlainTextEdit, QWidget

from designer.exchange.markup import BBCODE, CHAT_LIMIT, MARKDOWN, MARKUPS, TEXT, split_post
from designer.exchange.writing import to_csv, write_fighter, write_house_rules, write_style
from designer.printing import output
from designer.printing.layout.face import Face
from designer.printing.layout.piece import Piece, cards_of
from designer.printing.options import CHARACTER_KINDS, FIGHTER_KINDS, KINDS, PrintKind, PrintOptions
from designer.printing.pages import PrintSheet, describe_missing_glyphs, plan_sheet
from designer.printing.pieces import make_maneuver_cards, make_pieces
from designer.rules import Character, Foe, HouseRules, Rulebook, Style
from designer.rules.characters.character import PLAYER
from designer.rules.fighters.secrecy import hide_secrets, list_known_to_player
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.styles.secrets import make_players_book
from designer.storage import FileError
from designer.storage.atomic import write_whole
from designer.storage.formats.documents import MOST_BYTES, Document
from designer.storage.settings import file_stem, unused_folder
from designer.storage.sharing import make_document
from designer.ui.jobs import JobRunner
from designer.ui.keys import bind_keys, list_keys
from designer.ui.manual import show_manual
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, check_box, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import PageStack, change_role, fit_screen, row
from designer.ui.widgets.paper_view import PaperView
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

PICTURE = "picture"
POST = "post"
TABLE = "table"
FILE = "file"
_WAYS = {PICTURE: "A &picture", POST: "A p&ost", TABLE: "A &table", FILE: "A &file"}
_SUFFIXES = {TEXT: "txt", MARKDOWN: "md", BBCODE: "txt"}
# A wider picture would be too small to read in a chat.
_MOST_FACES_IN_A_PICTURE = 4
_MOST_FACES_SHOWN = 24
_NO_SECRETS = "Nothing here is secret, so anyone may see it."
_FOR_PLAYERS = "Your secrets are left out."
_FOR_A_DM = "Your secrets are in it. Don't show it to the players."


@frozen
class Share:
    """The DM's copy, until `hide` is called. A subclass has the methods for each of its `ways`."""

    workspace: Workspace
    things: Sequence[Any]
    for_players: bool = field(default=False, kw_only=True)
    # What the library calls its things.
    plural: ClassVar[str]
    # What its picture can be of, the usual one first.
    cards: ClassVar[Mapping[str, PrintKind]] = {}
    can_leave_out_rules: ClassVar[bool] = True

    @property
    def ways(self) -> tuple[str, ...]:
        return (PICTURE, POST, FILE)

    @property
    def title(self) -> str:
        if len(self.things) == 1:
            return shorten(self.things[0].title)
        return f"{len(self.things)} {self.plural}"

    @property
    def book(self) -> Rulebook:
        """The rules have secret notes of their own."""
        return make_players_book(self.workspace.book) if self.for_players else self.workspace.book

    def hide(self) -> Self:
        """Return the player's copy."""
        book = self.workspace.book
        # Several players get it, so it tells only the secrets that all of them have learned.
        characters = [each for each in self.things if isinstance(each, Character)]
        known = [
            list_known_to_player(book, each) for each in characters if each.played_by == PLAYER
        ]
        known_to_all = set.intersection(*known) if known else set()
        things = [hide_secrets(book, thing, known_to_all) for thing in self.things]
        return replace(self, things=things, for_players=True)

    def make_pieces(self, card: str) -> list[Piece]:
        raise NotImplementedError

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        raise NotImplementedError

    def write_table(self) -> str:
        raise NotImplementedError

    def make_document(self) -> Document:
        library = self.workspace.library
        return make_document(library, self.plural, self.things, for_players=self.for_players)


class StylesShare(Share):
    things: Sequence[Style]
    plural = "styles"
    ways = (PICTURE, POST, TABLE, FILE)
    cards: ClassVar = {name: kind for name, kind in KINDS.items() if kind.subject}

    def make_pieces(self, card: str) -> list[Piece]:
        book = self.book
        return make_pieces(card, book, self.things, with_secrets=not self.for_players)

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        book = self.book
        styles = [replace(style, id="") for style in self.things]
        return "\n".join(write_style(book, each, markup, with_rules=with_rules) for each in styles)

    def write_table(self) -> str:
        return to_csv(self.book, self.things)


class CharactersShare(Share):
    things: Sequence[Character | Foe]
    plural = "characters"
    cards = FIGHTER_KINDS | CHARACTER_KINDS

    def make_pieces(self, card: str) -> list[Piece]:
        workspace = self.workspace
        return make_pieces(
            card, self.book, self.things, workspace.rule_set, with_secrets=not self.for_players
        )

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        book = self.book
        posts = [write_fighter(book, who, markup, with_rules=with_rules) for who in self.things]
        return "\n".join(posts)


class FoesShare(CharactersShare):
    """A foe is shared as a character is, but has fewer cards."""

    plural = "foes"
    cards = FIGHTER_KINDS


class HouseShare(Share):
    """One set. Only the file has all of it: a picture or a post is of its maneuvers."""

    things: Sequence[HouseRules]
    plural = "house-rules"
    can_leave_out_rules = False
    cards: ClassVar = {"deck": KINDS["deck"]}

    @property
    def ways(self) -> tuple[str, ...]:
        return (FILE, PICTURE, POST) if self.things[0].entries.maneuvers else (FILE,)

    def make_pieces(self, card: str) -> list[Piece]:
        return list(make_maneuver_cards(self.book, self.things[0].entries.maneuvers))

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        return write_house_rules(self.book, self.things[0], markup)


def make_share(workspace: Workspace, things: Sequence[Any]) -> Share:
    """The things are all of one kind."""
    if isinstance(things[0], Style):
        return StylesShare(workspace, things)
    if isinstance(things[0], HouseRules):
        return HouseShare(workspace, things)
    if isinstance(things[0], Foe):
        return FoesShare(workspace, things)
    return CharactersShare(workspace, things)


def copy_picture(parent: QWidget, share: Share) -> None:
    """Put the player's copy of the card on the clipboard. Several cards need the dialog."""
    players_copy = share.hide()
    card = next(iter(share.cards))
    pieces = players_copy.make_pieces(card)
    faces = _list_faces(pieces, _plan_pictures(share, card))
    if not _is_one_picture(pieces, faces):
        SharingDialog(parent, share, PICTURE).open()
        return
    QApplication.clipboard().setImage(output.render_side_by_side(faces))
    whose = "The card" if _is_same(players_copy, share) else "The player's card"
    share.workspace.announced.emit(f"{whose} of {share.title} is on the clipboard.")


class SharingDialog(SmallDialog):
    def __init__(self, parent: QWidget, share: Share, way: str = "") -> None:
        super().__init__(parent, f"Share {share.title}", "Copy")
        self._dms_copy = share
        self._players_copy = share.hide()
        self._has_secrets = not _is_same(self._players_copy, share)
        self._workspace = share.workspace
        self._settings = share.workspace.settings
        # The way is remembered apart for things that have different ways.
        self._way_setting = f"share-{'-'.join(share.ways)}"
        self._pieces: list[Piece] = []
        self._faces: list[Face] = []
        # The text that goes out, as one message or several.
        self._parts: list[str] = []
        self._folder = Path()

        self.ways = {each: button(_WAYS[each], self._refresh, "step") for each in share.ways}
        # The players come first, so that a secret is never sent by accident.
        self.audience = DropDown("For", {True: "The player's copy", False: "The DM's copy"})
        self.secrecy = label(wrap=True)
        self.card = DropDown("Card", {name: kind.label for name, kind in share.cards.items()})
        self.markup = DropDown("Written in", MARKUPS)
        self.with_rules = check_box("With each maneuver's rules", on=True)
        self.splits = check_box(f"Split it for a chat's {CHAT_LIMIT:,} characters")
        self.part = DropDown("Part")
        self.about = label(role="muted", wrap=True)
        self.picture = PaperView("The picture that will go out")
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The text that will go out")
        self.preview = PageStack()
        self.save = button("&Save as a file…", self._save)
        self.job: JobRunner[Piece] = JobRunner(self, (FileError,))
        self._lay_out()
        self._recall_choices(way)
        self._connect()
        self._refresh()
        self.ok.setFocus()

    def sizeHint(self) -> QSize:
        return self.size()

    def accept(self) -> None:
        """Do what the main button says."""
        if not self.ok.isEnabled():
            return
        if self._way == FILE or self._needs_a_folder:
            self._save()
        elif self._way == PICTURE:
            QApplication.clipboard().setImage(output.render_side_by_side(self._faces))
            self._finish("The picture is on the clipboard, ready to paste.")
        else:
            self._copy_part()

    @property
    def _way(self) -> str:
        return next(way for way, choice in self.ways.items() if choice.isChecked())

    @property
    def _share(self) -> Share:
        return self._players_copy if self.audience.chosen else self._dms_copy

    @property
    def _needs_a_folder(self) -> bool:
        return self._way == PICTURE and not _is_one_picture(self._pieces, self._faces)

    @property
    def _stem(self) -> str:
        return file_stem(self._share.title) + ("" if self.audience.chosen else "-with-secrets")

    def _lay_out(self) -> None:
        group = QButtonGroup(self)
        for choice in self.ways.values():
            choice.setCheckable(True)
            group.addButton(choice)
            choice.setHidden(len(self.ways) == 1)
        self.preview.addWidget(self.picture)
        self.preview.addWidget(self.text)
        self.audience.setHidden(not self._has_secrets)
        for drop_down in (self.audience, self.card, self.markup, self.part):
            drop_down.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.lay_out(
            row(*self.ways.values(), None, self.audience, self.card, self.markup, gap=0.2),
            self.secrecy,
            row(self.with_rules, self.splits, None, self.part),
            (self.preview, 1),
            self.about,
            beside_buttons=self.save,
        )
        fit_screen(self, 60, 48)

    def _recall_choices(self, way: str) -> None:
        way = way or self._settings.get(self._way_setting, "")
        self.ways.get(way, self.ways[self._dms_copy.ways[0]]).setChecked(True)
        self.markup.choose(self._settings.get("share-markup", TEXT))
        self.with_rules.setChecked(self._settings.get("share-rules", True))
        self.splits.setChecked(self._settings.get("share-split", False))

    def _connect(self) -> None:
        for drop_down in (self.audience, self.card, self.markup):
            drop_down.activated.connect(self._refresh)
        for box in (self.with_rules, self.splits):
            box.clicked.connect(self._refresh)
        self.part.activated.connect(self._show_part)
        self.rejected.connect(self.job.cancel)
        self.job.ended.connect(self._end_saving_pictures)
        bind_keys(self, list_keys("manual"), partial(show_manual, self, "sharing"))
        bind_keys(self.picture, list_keys("copy"), self.accept, needs_focus=True)

    def _refresh(self) -> None:
        way = self._way
        self.job.cancel()
        self.object_to("")
        self._show_audience()
        self.card.setVisible(way == PICTURE and self.card.count() > 1)
        self.markup.setVisible(way == POST)
        self.with_rules.setVisible(way == POST and self._share.can_leave_out_rules)
        self.splits.setVisible(way == POST)
        if way == PICTURE:
            self._show_pictures()
        else:
            self._show_text()
        self.part.setVisible(way == POST and len(self._parts) > 1)
        self.save.setVisible(way != FILE and not self._needs_a_folder)

    def _show_audience(self) -> None:
        if not self._has_secrets:
            self.secrecy.setText(_NO_SECRETS)
        elif self.audience.chosen:
            self.secrecy.setText(_FOR_PLAYERS)
        else:
            self.secrecy.setText(_FOR_A_DM)
        change_role(self.secrecy, "" if self.audience.chosen else "error")

    def _show_pictures(self) -> None:
        self._pieces = self._share.make_pieces(self.card.chosen)
        self._faces = _list_faces(self._pieces, _plan_pictures(self._share, self.card.chosen))
        self.picture.show_faces(self._faces)
        self.preview.setCurrentWidget(self.picture)
        if self._needs_a_folder:
            self.ok.setText("Save to a folder…")
            about = "Each card becomes a picture of its own, in a new folder."
        else:
            self.ok.setText("Copy the picture")
            about = "Copy it, and paste it into a chat or a virtual tabletop."
        if len(self._faces) == _MOST_FACES_SHOWN:
            about += f" Only the first {_MOST_FACES_SHOWN} are shown here."
        self.about.setText(f"{about} {describe_missing_glyphs(self._pieces)}")
        if not self._pieces:
            self.object_to("There are no maneuvers to make cards of.")

    def _show_text(self) -> None:
        if self._way == POST:
            post = self._write_post()
            self._parts = split_post(post) if self.splits.isChecked() else [post]
            about = f"It is {len(post):,} characters long."
            if len(self._parts) > 1:
                about += " Copy and paste each part in turn."
        elif self._way == TABLE:
            self._parts = [self._share.write_table()]
            about = "It is CSV, with a row for each style. Save it, and open it in a spreadsheet."
        else:
            document = self._share.make_document()
            self._parts = [json.dumps(document, ensure_ascii=False, indent=2) + "\n"]
            if len(self._parts[0].encode(errors="replace")) > MOST_BYTES:
                self.object_to("The file would be too large to open. Share fewer at a time.")
            about = "Anyone with Style Designer can open it, or drop it on the window."
        count = len(self._parts)
        names = {index: f"Part {index + 1} of {count}" for index in range(count)}
        self.part.show_choices(names, 0)
        self.about.setText(about)
        self.preview.setCurrentWidget(self.text)
        self._show_part()

    def _write_post(self) -> str:
        return self._share.write_post(self.markup.chosen, with_rules=self.with_rules.isChecked())

    def _show_part(self) -> None:
        self.text.setPlainText(self._parts[self.part.chosen])
        if self._way == FILE:
            self.ok.setText("Save the file…")
        elif len(self._parts) > 1:
            self.ok.setText(f"Copy part {self.part.chosen + 1}")
        else:
            self.ok.setText(f"Copy the {self._way}")

    def _copy_part(self) -> None:
        QApplication.clipboard().setText(self._parts[self.part.chosen])
        number = self.part.chosen + 1
        if number == len(self._parts):
            what = f"The {self._way}" if number == 1 else "The last part"
            self._finish(f"{what} is on the clipboard, ready to paste.")
            return
        self.about.setText(f"Part {number} is on the clipboard. Paste it, and then copy the next.")
        self.part.choose(number)
        self._show_part()

    def _save(self) -> None:
        if self._needs_a_folder:
            self._save_pictures()
        elif self._way == PICTURE:
            picture = output.render_side_by_side(self._faces)
            self._save_bytes("png", "Pictures", output.encode_png(picture))
        elif self._way == POST:
            content = self._write_post().encode(errors="replace")
            self._save_bytes(_SUFFIXES[self.markup.chosen], "Text", content)
        elif self._way == TABLE:
            # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
            self._save_bytes("csv", "Tables", self._parts[0].encode("utf-8-sig", errors="replace"))
        else:
            content = self._parts[0].encode(errors="replace")
            self._save_bytes("json", "Style Designer files", content)

    def _save_bytes(self, suffix: str, kind: str, content: bytes) -> None:
        name = f"{self._stem}.{suffix}"
        path = dialogs.ask_for_file_to_save(self, self._settings, name, f"{kind} (*.{suffix})")
        if path:
            with dialogs.showing_file_errors(self, "The file was not saved."):
                write_whole(path, content)
                self._finish(f"Saved as {path}.")

    def _save_pictures(self) -> None:
        parent = dialogs.ask_for_folder(self, self._settings, "Where to put the folder of pictures")
        if not parent:
            return
        self._folder = unused_folder(parent, self._stem)
        sheet = _plan_pictures(self._share, self.card.chosen)
        self.ok.setEnabled(False)
        job = output.png_job(self._folder, sheet, self._pieces)
        self.job.start(job, lambda piece: self.about.setText(f"Drawing {shorten(piece.name)}…"))

    def _end_saving_pictures(self, fault: Exception | None) -> None:
        if fault:
            self._refresh()
            dialogs.show_error(self, "No picture was saved.", fault)
        else:
            self._finish(f"Saved the pictures in {self._folder}.")

    def _finish(self, news: str) -> None:
        self._workspace.announced.emit(news)
        self._settings.set(self._way_setting, self._way)
        self._settings.set("share-markup", self.markup.chosen)
        self._settings.set("share-rules", self.with_rules.isChecked())
        self._settings.set("share-split", self.splits.isChecked())
        self.done(self.DialogCode.Accepted)


def _is_same(first: Share, second: Share) -> bool:
    return list(first.things) == list(second.things)


def _plan_pictures(share: Share, card: str) -> PrintSheet:
    return plan_sheet(PrintOptions(size=share.cards[card].usual_size, paper=output.local_paper()))


def _list_faces(pieces: Sequence[Piece], sheet: PrintSheet) -> list[Face]:
    """Return the first of them. The rest are laid out only if they are saved."""
    cards = chain.from_iterable(cards_of(piece, sheet.stock) for piece in pieces)
    return [card.front for card in islice(cards, _MOST_FACES_SHOWN)]


def _is_one_picture(pieces: Sequence[Piece], faces: Sequence[Face]) -> bool:
    return len(pieces) == 1 and len(faces) <= _MOST_FACES_IN_A_PICTURE
