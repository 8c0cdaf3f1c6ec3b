"""All that the finder can find: commands, rules, manual pages, styles and characters."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from designer.rules import Character, Rulebook, Style, style_numbers
from designer.rules.combat.figures import BlowDice
from designer.rules.fighters.sheet import rank_of
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.table_rules import list_stunning
from designer.ui.combat.screen import PAGES as COMBAT_PAGES
from designer.ui.manual import read_manual_pages, show_manual, title_of_page
from designer.ui.screens import Screens
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.plain_text import escape_markup


class Hit(NamedTuple):
    name: str
    kind: str
    # Markup for the panel below the list, or a function that writes it when it is wanted.
    about: str | Callable[[], str]
    go: Callable[[], object] | None = None
    # Further words that find it.
    words: str = ""


def list_commands(menu_bar: QMenuBar, screens: Screens) -> Iterator[Hit]:
    menus = menu_bar.findChildren(QMenu)
    # Not by `QAction.menu`, after which PySide6 6.9 takes the submenu for deleted.
    submenu_actions = [menu.menuAction() for menu in menus]
    for menu in menus:
        # "Large" says little without its submenu's "Text Size".
        within = f"{menu.title()}: " if isinstance(menu.parent(), QMenu) else ""
        for action in menu.actions():
            if action.text() and action.isEnabled() and action not in submenu_actions:
                name = re.sub(r"&(.)", r"\1", within + action.text())
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                yield Hit(
                    name,
                    f"Command  {keys}".strip(),
                    "Press Enter to run this command.",
                    action.trigger,
                )
    for page in COMBAT_PAGES:
        yield Hit(
            page, "Combat", "Press Enter to go there.", partial(_show_combat_page, screens, page)
        )


def list_rules(book: Rulebook) -> Iterator[Hit]:
    """They are shown in the finder itself, so that nobody loses their place in a fight."""
    for maneuver in book.listed.maneuvers.values():
        text = describe_maneuver(book, maneuver, BlowDice())
        about = partial(rules_html, book, maneuver, BlowDice())
        yield Hit(maneuver.title, "Maneuver", about, words=f"{text.success} {text.failure}")
    for name, parts in (
        ("Natural 20: stunned or incapacitated", list_stunning(book)),
        ("Making a style", book.vocabulary.creation),
    ):
        lines = [
            f"<b>{escape_markup(heading)}.</b> {escape_markup(sentence)}"
            for heading, sentence in parts.items()
        ]
        yield Hit(name, "Rule", "<br>".join(lines), words=" ".join(parts.values()))


def list_manual_pages(parent: QWidget) -> Iterator[Hit]:
    for name, text in read_manual_pages().items():
        go = partial(show_manual, parent, name)
        yield Hit(title_of_page(text), "Manual", "Press Enter to open this page.", go, words=text)


def list_things(screens: Screens) -> Iterator[Hit]:
    workspace = screens.workspace
    workspace.styles.finish_loading()
    workspace.characters.finish_loading()
    for style in workspace.styles.things.values():
        about = partial(_describe_style, workspace.book, style)
        yield Hit(style.title, "Style", about, partial(screens.reveal, screens.styles, style.id))
    for character in workspace.characters.things.values():
        about = partial(_describe_character, workspace.book, character)
        yield Hit(character.title, "Character", about, partial(_reveal, screens, character))


def _show_combat_page(screens: Screens, page: str) -> None:
    screens.show_screen(screens.combat)
    screens.combat.show_page(page)


def _reveal(screens: Screens, character: Character) -> None:
    screens.reveal(screens.characters, character.id)


def _describe_style(book: Rulebook, style: Style) -> str:
    taught = ", ".join(map(book.maneuver_name, style.maneuvers))
    return escape_markup(f"{style_numbers(book, style).summary}\n{taught}")


def _describe_character(book: Rulebook, character: Character) -> str:
    return escape_markup(rank_of(book, character))
