"""Things written out as text. A style reads back as the same style, in any markup or as CSV."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from designer.exchange.markup import (
    MARKDOWN,
    ON_SAVES,
    TEXT,
    escape,
    is_plain,
    quote,
    write_bold,
    write_field,
)
from designer.exchange.notes.vocabulary import EXPORTED_COLUMNS, STATED, field_of
from designer.rules import Character, Foe, HouseRules, Rulebook, Style, style_numbers
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.style import Rolls, Stats
from designer.rules.combat.action import BlowDice
from designer.rules.names import drop_isolates, whole_title
from designer.rules.text.brief import describe_briefly
from designer.rules.text.describe import style_figures
from designer.rules.text.log import INDENT
from designer.rules.text.sheet import make_sheet
from designer.rules.text.stat_block import write_stat_block
from designer.rules.words import one_line

_NOTES_LABELS = ("Notes", "Secret notes")
_OWN_WORDS_LABELS = ("Name", "Master", "Origin", "Id", *_NOTES_LABELS)
_QUOTED_LIST_LABELS = ("Secrets", "Combined from")
_SPECIAL_TO_SPREADSHEETS = ("=", "+", "-", "@", "'")

# A line with no control character but a tab, and no space at its end: "Founded in 1201."
_PLAIN_LINE = re.compile(r"[^\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]*(?<!\s)")
# A body part that is read back with no mark: "Legs", "Hand & Foot".
_USUAL_BODY_PART = re.compile(r"(Hand|Foot|Body|Legs|Arm)( & (Hand|Foot|Arm))?")


def to_text(book: Rulebook, style: Style) -> str:
    return write_style(book, style, TEXT)


def to_markdown(book: Rulebook, style: Style) -> str:
    return write_style(book, style, MARKDOWN)


def write_style(book: Rulebook, style: Style, markup: str, *, with_rules: bool = False) -> str:
    """With its rules it is for people to read, and so has no id."""
    fields = _write_fields(book, replace(style, id="") if with_rules else style)
    notes = {label: fields.pop(label) for label in _NOTES_LABELS}
    lines = []
    if markup == MARKDOWN:
        lines += [f"## {escape(markup, whole_title(style))}", ""]
        if _is_heading_enough(style):
            del fields["Name"]
    for label, value in fields.items():
        if value:
            lines.append(write_field(markup, label, _guard_value(label, value)))
    if with_rules:
        maneuvers = book.in_learning_order(style.maneuvers)
        lines += _write_rules(book, markup, dict.fromkeys(maneuvers, style_figures(book, style)))
    for label, value in notes.items():
        if value:
            lines += _write_notes(markup, label, value)
    return "\n".join(lines) + "\n"


def write_fighter(book: Rulebook, who: Character | Foe, markup: str, *, with_rules: bool) -> str:
    rule_set = book.options.rule_set
    lines = [escape(markup, write_stat_block(book, who, rule_set))]
    if with_rules:
        dice: dict[Maneuver, BlowDice] = {}
        for group in make_sheet(book, who, rule_set).groups:
            for known in group.maneuvers:
                dice.setdefault(known.maneuver, known.dice)
        lines += _write_rules(book, markup, dice)
    return "\n".join(lines) + "\n"


def write_house_rules(book: Rulebook, house: HouseRules, markup: str) -> str:
    """Return the set's maneuvers, as they work in any style."""
    title = write_bold(markup, f"The maneuvers of {drop_isolates(house.title)}:")
    rules = _write_rules(book, markup, dict.fromkeys(house.entries.maneuvers, BlowDice()))
    return "\n".join([title, *rules]) + "\n"


def write_log(log: Sequence[str], markup: str) -> str:
    lines = []
    for line in log:
        if markup == TEXT or not line:
            lines.append(line)
        elif line.startswith("Round "):
            lines.append(write_bold(markup, line))
        else:
            indent = INDENT if line.startswith(INDENT) else ""
            bullet = "- " if markup == MARKDOWN else ""
            lines.append(indent + bullet + escape(markup, line.strip()))
    return "\n".join(lines) + "\n"


def to_csv(book: Rulebook, styles: Sequence[Style]) -> str:
    rows = [_write_fields(book, style) for style in styles]
    labels = []
    for label in _write_fields(book, Style()):
        if label in EXPORTED_COLUMNS or any(row[label] for row in rows):
            labels.append(label)
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(labels)
    for row in rows:
        writer.writerow([_guard_cell(label, row[label]) for label in labels])
    return output.getvalue()


def _write_rules(book: Rulebook, markup: str, dice: Mapping[Maneuver, BlowDice]) -> list[str]:
    """Return a blank line and the rules of each maneuver with its dice, if there are any."""
    lines = [""] if dice else []
    has_saves = False
    for maneuver, figures in dice.items():
        brief = describe_briefly(book, maneuver, figures)
        name = one_line(drop_isolates(maneuver.title))
        label = f"Rank {maneuver.rank} · {name} ({brief.cost.lower()})"
        lines.append(write_field(markup, label, one_line(drop_isolates(brief.rules))))
        has_saves = has_saves or "save" in brief.rules.lower()
    if has_saves:
        lines.append(write_field(markup, ON_SAVES, book.vocabulary.brief_saves))
    return lines


def _write_notes(markup: str, label: str, notes: str) -> list[str]:
    lines = notes.split("\n")
    # Markdown would make code, or a list, of a line that is indented.
    is_misread = markup == MARKDOWN and any(line.startswith((" ", "\t")) for line in lines)
    if is_misread or not _can_be_quotation(notes):
        return [write_field(markup, label, _guard_value(label, notes))]
    heading = write_bold(markup, f"{label}:")
    if markup == MARKDOWN:
        # Two spaces at the end keep the line break.
        return ["", heading, "", *(f"> {escape(markup, line)}  " for line in lines)]
    return [heading, *(f"> {escape(markup, line)}".rstrip() for line in lines)]


def _write_fields(book: Rulebook, style: Style) -> dict[str, str]:
    """Return the text of every field by its label, in the order in which they are written."""
    form = book.forms.get(style.form or "")
    method = book.methods.get(style.method or "")
    weapons = [_name_weapon(book, weapon) for weapon in style.weapons]
    maneuvers = [_write_maneuver(book, maneuver) for maneuver in style.maneuvers]
    has_stand_ins = any(maneuver.is_secret for maneuver in book.in_learning_order(style.maneuvers))
    return {
        "Name": style.name,
        "Form": form.name if form else (style.form or ""),
        "Method": method.name if method else (style.method or ""),
        **_write_numbers(book, style, has_lineage=bool(form and method)),
        "Weapons": ", ".join(weapons) or "None",
        "Maneuvers": ", ".join(maneuvers) or "None",
        "Rolls": _write_rolls(style.rolls),
        "Master": style.master,
        "Origin": style.origin,
        "Colour": style.colour,
        "Combined from": ", ".join(quote(name) for name in style.combined_from),
        "Rule breaks allowed": "yes" if style.allow_rule_breaks else "",
        "Secrets": ", ".join(quote(_name_maneuver(book, secret)) for secret in style.secrets),
        # A later copy finds its secrets by this.
        "Id": style.id if has_stand_ins else "",
        "Notes": style.notes,
        "Secret notes": style.secret_notes,
    }


def _write_numbers(book: Rulebook, style: Style, *, has_lineage: bool) -> dict[str, str]:
    numbers = style_numbers(book, style)
    stats = style.stats or Stats()

    def write(shown: object, stated: object, *, is_odd: bool = False) -> str:
        if shown is None:
            return ""
        # Without a form and a method every number is stated, and only an odd one needs the mark.
        if stated is not None and (has_lineage or is_odd):
            return f"{shown} {STATED}"
        return f"{shown}"

    armor_class = numbers.armor_class.value if numbers.armor_class else None
    attacks = numbers.attacks.value if numbers.attacks else None
    # With no mark, "-3" would be read as 3 better than unarmored.
    is_negative = stats.armor_class is not None and stats.armor_class < 0
    is_odd_part = stats.body_part is not None and not _USUAL_BODY_PART.fullmatch(stats.body_part)
    body_part = numbers.body_part
    if body_part and is_odd_part:
        body_part = quote(body_part)
    return {
        "AC": write(armor_class, stats.armor_class, is_odd=is_negative),
        "Attacks": write(attacks, stats.attacks),
        "Damage": write(numbers.damage, stats.damage),
        "Body part": write(body_part, stats.body_part, is_odd=is_odd_part),
    }


def _name_weapon(book: Rulebook, weapon_id: str) -> str:
    """Return the name as it is stored, since it must be read back."""
    weapon = book.weapons.get(weapon_id)
    return weapon.name if weapon else weapon_id


def _name_maneuver(book: Rulebook, maneuver_id: str) -> str:
    maneuver = book.find_maneuver(maneuver_id)
    return maneuver.name if maneuver else maneuver_id


def _write_maneuver(book: Rulebook, maneuver_id: str) -> str:
    name = _name_maneuver(book, maneuver_id)
    maneuver = book.find_maneuver(maneuver_id)
    if maneuver and maneuver.is_secret:
        return f"{name} (rank {maneuver.rank})"
    return name


def _write_rolls(rolls: Rolls) -> str:
    faces = {"d4": rolls.weapons, "d8": rolls.principal, "d3": rolls.other}
    return ", ".join(f"{die} = {face}" for die, face in faces.items() if face)


def _is_heading_enough(style: Style) -> bool:
    """Return whether the name would be read back from a heading, with no "Name" line."""
    return is_plain(style.name) and style.name == whole_title(style) and not field_of(style.name)


def _can_be_quotation(notes: str) -> bool:
    """Return whether the notes would be read back from lines that begin with ">"."""
    return bool(notes.strip()) and all(_PLAIN_LINE.fullmatch(line) for line in notes.split("\n"))


def _guard_value(label: str, value: str) -> str:
    """Return the value as it must stand after its label to be read back."""
    if label in _OWN_WORDS_LABELS:
        return quote(value)
    if label in _QUOTED_LIST_LABELS and value.endswith('"'):
        # Without the comma, one quoted item would lose its quotes twice.
        return f"{value},"
    return value


def _guard_cell(label: str, value: str) -> str:
    """Put an apostrophe before what a spreadsheet would run, trim, or make a date or number of."""
    is_like_number = label in _OWN_WORDS_LABELS and value[:1].isdigit()
    if value.startswith(_SPECIAL_TO_SPREADSHEETS) or value != value.strip() or is_like_number:
        return f"'{value}"
    return value
