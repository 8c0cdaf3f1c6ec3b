"""The facts gathered for one style, and the style that they make."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from designer.exchange.labels import LISTS, NUMBERS, STATED
from designer.exchange.scanner import Scan
from designer.rules import InputError, Rolls, Rulebook, Stats, Style, style_numbers
from designer.rules.book.entries import require_colour
from designer.rules.book.maneuver import secret_id
from designer.rules.book.spelling import (
    list_spellings,
    read_attacks,
    read_damage,
    squash_text,
    to_id,
)
from designer.rules.errors import require_within
from designer.rules.styles.numbers import UNARMORED, as_stated
from designer.rules.words import join_words
from designer.storage.codec import MOST_LETTERS
from designer.storage.style_file import MOST_TAUGHT

_NEAR = 0.78
_MOST_SUGGESTED = 20
_NAMES = {"armor_class": "AC", "attacks": "attacks", "damage": "damage", "body_part": "body part"}
_ROLLS = {"d4": "weapons", "d8": "principal", "d3": "other"}


@dataclass(frozen=True)
class Doubt:
    """Words that were not understood. They are kept in the style's notes."""

    line: int
    text: str
    # "maneuvers" or "weapons", if they stood in that list.
    among: str = ""
    suggestion: str = ""


@dataclass(frozen=True)
class Reading:
    # Counted from 1.
    lines: tuple[int, ...]
    name: str
    # None if the facts make no style, and then `fault` says why.
    style: Style | None
    fault: str = ""
    doubts: tuple[Doubt, ...] = ()
    # What had to be assumed.
    remarks: tuple[str, ...] = ()
    # Those of `lines` that were taken as notes.
    prose: tuple[int, ...] = ()


@dataclass
class Block:
    lines: list[int] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    scalars: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=lambda: {each: [] for each in LISTS})
    doubts: list[Doubt] = field(default_factory=list)
    prose: list[tuple[int, str]] = field(default_factory=list)
    context: str = ""
    # The line at which its table starts, if it is a row.
    table: int = -1

    def take(self, line: int, scan: Scan) -> None:
        self.lines.append(line)
        self.scalars |= scan.scalars
        for table in LISTS:
            self.lists[table] += scan.lists[table]
        self.doubts += [Doubt(line, text, among) for text, among in scan.unread]
        self.context = scan.context

    @property
    def is_a_style(self) -> bool:
        """Whether it has enough to be meant as one."""
        lineage = sum(key in self.scalars for key in ("form", "method"))
        numbers = sum(key in self.scalars for key in NUMBERS)
        has_list = bool(self.lists["maneuvers"]) and bool(self.texts.get("name"))
        return lineage + numbers >= 2 or (has_list and lineage + numbers > 0)

    def reading(self, book: Rulebook) -> Reading:
        doubts = (
            *(_suggested(book, d) for d in self.doubts[:_MOST_SUGGESTED]),
            *self.doubts[_MOST_SUGGESTED:],
        )
        name, prose = self.texts.get("name", ""), tuple(line for line, _ in self.prose)
        found = Reading(tuple(sorted({*self.lines, *prose})), name, None, "", doubts, (), prose)
        remarks = ["It has no name."] * (not name.strip())
        try:
            style = self._style(book, remarks)
        except InputError as error:
            return replace(found, fault=str(error))
        return replace(found, name=style.name, style=style, remarks=tuple(remarks))

    def _style(self, book: Rulebook, remarks: list[str]) -> Style:
        names, texts = list_spellings(book), self.texts
        lineage = {key: self.scalars.get(key) for key in ("form", "method")}
        for key, written in lineage.items():
            lineage[key] = written and to_id(names[f"{key}s"], written)
            if written and lineage[key] not in getattr(book, f"{key}s"):
                raise InputError(f'"{written[:40]}" is not a {key}.')
        seen, style_id = Counter[str](), texts.get("id", "")
        maneuvers = []
        for each in self.lists["maneuvers"]:
            seen[each] += 1
            maneuvers.append(
                secret_id(int(each[1:]), seen[each], style_id) if each[0] == "?" else each
            )
        if colour := texts.get("colour", "").strip():
            require_colour(colour)
        faces: dict[str, Any] = {
            _ROLLS[die]: int(face)
            for die, face in re.findall(r"(d[483])\W+(\d{1,3})", texts.get("rolls", ""))
        }
        style = Style(
            texts.get("name", "") if texts.get("name", "").strip() else "Unnamed style",
            lineage["form"],
            lineage["method"],
            tuple(self.lists["weapons"]),
            tuple(maneuvers),
            Rolls(**faces),
            id=style_id,
            master=texts.get("master", ""),
            origin=texts.get("origin", ""),
            colour=colour,
            allow_rule_breaks=squash_text(texts.get("allow_rule_breaks", "")) in ("yes", "true"),
            secrets=tuple(
                to_id(names["maneuvers"], each) for each in _items(texts.get("secrets", ""))
            ),
            secret_notes=texts.get("secret_notes", ""),
            combined_from=tuple(_items(texts.get("combined_from", ""))),
        )
        style = replace(style, stats=self._stats(book, style, remarks))
        unread = [f"Not understood: {'; '.join(d.text for d in self.doubts)}"] * bool(self.doubts)
        notes = [texts.get("notes", ""), *(text for _, text in self.prose), *unread, *remarks]
        style = replace(style, notes="\n".join(filter(None, notes)))
        require_within(
            "The number of maneuvers and weapons", len(style.maneuvers + style.weapons), MOST_TAUGHT
        )
        if max(map(len, (style.notes, *texts.values()))) > MOST_LETTERS:
            raise InputError(f"A text can have at most {MOST_LETTERS:,} characters.")
        return style

    def _stats(self, book: Rulebook, style: Style, remarks: list[str]) -> Stats | None:
        """Numbers that the form and method give anyway are not stated, unless they say so."""
        written = {key: self.scalars[key].strip() for key in NUMBERS if key in self.scalars}
        marked = {key for key, text in written.items() if text.endswith(STATED)}
        given: dict[str, Any] = {
            key: _number(key, text.removesuffix(STATED).strip(), key in marked)
            for key, text in written.items()
        }
        if book.form_of(style) and book.method_of(style):
            derived = as_stated(style_numbers(book, style))
            differing = {
                k
                for k, v in given.items()
                if squash_text(str(v)) != squash_text(str(getattr(derived, k)))
            }
            if marked:
                return Stats(**{key: given[key] for key in marked | differing})
            return replace(derived, **given) if differing else None
        if missing := [_NAMES[key] for key in NUMBERS[:-1] if key not in given]:
            raise InputError(f"It needs a form and a method, or else its {join_words(missing)}.")
        if "body_part" not in given:
            method = book.method_of(style)
            given["body_part"] = method.body_part if method else "Hand"
            remarks += ["No body part was given, so it is taken as Hand."] * (not method)
        return Stats(**given)


def unquoted(text: str) -> str:
    """Text that would be misread bare is written as a JSON string."""
    if len(text) > 1 and text[0] == text[-1] == '"':
        with suppress(ValueError):
            return str(json.loads(text)).encode(errors="replace").decode()
    return text


def _items(text: str) -> list[str]:
    parts = re.findall(r'\s*+("(?:[^"\\]|\\.)*+"|[^,;]+)', text)
    return [unquoted(part.strip()) for part in parts if part.strip()]


def _number(key: str, text: str, is_exact: bool) -> object:
    if key == "attacks":
        return read_attacks(text)
    if key == "damage":
        return read_damage(text)
    if key == "body_part":
        return unquoted(text) if is_exact else re.sub(r"\s*(\bAnd\b|&)\s*", " & ", text.title())
    if not (match := re.fullmatch(r"([-−–+]?)\s*([0-9]{1,3})(\.0*)?", text)):
        raise InputError(f'"{text[:40]}" is not an armor class.')
    # People write "-3", or "+3", for an AC that is 3 better than unarmored.
    if match[1] and not is_exact:
        return UNARMORED - int(match[2])
    return int(match[2]) * (1 if match[1] in ("", "+") else -1)


def _suggested(book: Rulebook, doubt: Doubt) -> Doubt:
    if re.match(r"(?i)(no|not|without|except|never|\d+)\b", doubt.text):
        return doubt
    for table in (doubt.among,) if doubt.among else LISTS:
        known = list_spellings(book)[table]
        if near := get_close_matches(squash_text(doubt.text[:60]), known, 1, _NEAR):
            return replace(doubt, among=table, suggestion=getattr(book, table)[known[near[0]]].name)
    return doubt
