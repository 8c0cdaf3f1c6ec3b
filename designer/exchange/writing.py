"""Styles as text, Markdown and CSV. Each reads back as the same style."""

import csv
import io
import json
import re
from collections.abc import Sequence

from designer.exchange.labels import STATED, field_of
from designer.rules import Rulebook, Stats, Style, style_numbers

_NOTES = ("Notes", "Secret notes")
_OWN_WORDS = ("Name", "Master", "Origin", "Id", *_NOTES)
_ALWAYS = ("Name", "Form", "Method", "AC", "Attacks", "Damage", "Body part", "Weapons", "Maneuvers")
# What can follow a label and be read back just as it is.
_PLAIN = re.compile(r"[^\W_](?:[^\W_]|[ '’&.!?/-])*(?<! )")
_PLAIN_LINE = re.compile(r"(?! )[^\x00-\x1f\x7f-\xa0\u2028\u2029\u202f\u200b\ufeff]*(?<! )")


def to_text(book: Rulebook, style: Style) -> str:
    lines = []
    for label, value in _facts(book, style).items():
        if label in _NOTES and _is_quotable(value):
            lines += [f"{label}:", *(f"> {line}".rstrip() for line in value.split("\n"))]
        elif value:
            lines.append(f"{label}: {_guarded(label, value)}")
    return "\n".join(lines) + "\n"


def to_markdown(book: Rulebook, style: Style) -> str:
    facts = _facts(book, style)
    lines = [f"## {_escaped(style.title)}", ""]
    for label, value in facts.items():
        if label in _NOTES and _is_quotable(value):
            # Two spaces at the end keep the line break.
            lines += ["", f"**{label}:**", "", *(f"> {_escaped(e)}  " for e in value.split("\n"))]
        elif value and not (
            label == "Name" and _is_plain(value) and value == style.title and not field_of(value)
        ):
            lines.append(f"- **{label}:** {_escaped(_guarded(label, value))}")
    return "\n".join(lines) + "\n"


def to_csv(book: Rulebook, styles: Sequence[Style]) -> str:
    rows = [_facts(book, style) for style in styles]
    labels = [e for e in _facts(book, Style()) if e in _ALWAYS or any(row[e] for row in rows)]
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(labels)
    writer.writerows([_cell(label, row[label]) for label in labels] for row in rows)
    return out.getvalue()


def _facts(book: Rulebook, style: Style) -> dict[str, str]:
    numbers, stats = style_numbers(book, style), style.stats or Stats()
    form, method = book.forms.get(style.form or ""), book.methods.get(style.method or "")

    def number(shown: object, stated: object, is_odd: bool = False) -> str:
        # Without a form and a method every number is stated, and needs no mark.
        is_marked = stated is not None and (is_odd or bool(form and method))
        return "" if shown is None else f"{shown}{f' {STATED}' * is_marked}"

    def name(maneuver_id: str) -> str:
        maneuver = book.find_maneuver(maneuver_id)
        return book.maneuver_name(maneuver_id) + (
            f" (rank {maneuver.rank})" if maneuver and maneuver.is_secret else ""
        )

    armor_class, part = numbers.armor_class and numbers.armor_class.value, numbers.body_part
    is_odd_part = stats.body_part is not None and not re.fullmatch(
        r"(Hand|Foot|Body|Legs|Arm)( & (Hand|Foot|Arm))?", stats.body_part
    )
    faces = (("d4", style.rolls.weapons), ("d8", style.rolls.principal), ("d3", style.rolls.other))
    has_stand_ins = any(m.is_secret for m in book.in_learning_order(style.maneuvers))
    return {
        "Name": style.name,
        "Form": form.name if form else style.form or "",
        "Method": method.name if method else style.method or "",
        "AC": number(armor_class, stats.armor_class, (stats.armor_class or 0) < 0),
        "Attacks": number(numbers.attacks and numbers.attacks.value, stats.attacks),
        "Damage": number(numbers.damage, stats.damage),
        "Body part": number(
            _quoted(part) if part and is_odd_part else part, stats.body_part, is_odd_part
        ),
        "Weapons": ", ".join(map(book.weapon_name, style.weapons)) or "None",
        "Maneuvers": ", ".join(map(name, style.maneuvers)) or "None",
        "Rolls": ", ".join(f"{die} = {face}" for die, face in faces if face),
        "Master": style.master,
        "Origin": style.origin,
        "Colour": style.colour,
        "Combined from": ", ".join(map(_quoted, style.combined_from)),
        "Rule breaks allowed": "yes" * style.allow_rule_breaks,
        "Secrets": ", ".join(_quoted(book.maneuver_name(each)) for each in style.secrets),
        # A later copy finds its secrets by this.
        "Id": style.id * has_stand_ins,
        "Notes": style.notes,
        "Secret notes": style.secret_notes,
    }


def _is_plain(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text)) and not re.search(r"\d|\. | - | is an? ", text)


def _is_quotable(notes: str) -> bool:
    return bool(notes.strip()) and all(map(_PLAIN_LINE.fullmatch, notes.split("\n")))


def _quoted(text: str) -> str:
    if _is_plain(text):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub(
        r"[\x7f-\xa0\u2028\u2029\u202f\u200b\ufeff*_\[]", lambda m: f"\\u{ord(m[0]):04x}", quoted
    )


def _guarded(label: str, value: str) -> str:
    if label in _OWN_WORDS:
        return _quoted(value)
    # One quoted item would lose its quotes twice.
    return f"{value}," if label in ("Secrets", "Combined from") and value.endswith('"') else value


def _escaped(text: str) -> str:
    return re.sub(
        r"[\\`*_\[\]<>#|&~!()]|^[-+=]|(?<=\d)\.(?= )|:(?=//)", lambda m: f"\\{m[0]}", text
    )


def _cell(label: str, value: str) -> str:
    """An apostrophe stops a spreadsheet from running text, or making a date or number of it."""
    is_odd = value[:1] in ("=", "+", "-", "@", "'") or value != value.strip()
    return (
        f"'{value}" if value and (is_odd or (label in _OWN_WORDS and value[0].isdigit())) else value
    )
