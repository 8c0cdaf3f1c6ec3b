"""The numbers of Word's lists. mammoth would start again at 1 after each paragraph between."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from designer.exchange.office.list_labels import write_item_number
from designer.exchange.office.package import Parts, find_all, parse_part, read_attribute

_KINDS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LONGEST_PATTERN = 60
_MOST_DEPTH = 9
# In a pattern such as "%1.%2)", the number of the list's first or second level.
_PLACEHOLDER = re.compile(r"%([1-9])")


class _Level(NamedTuple):
    start: int = 1
    format: str = "bullet"
    pattern: str = ""


def _read_value(element: Element, path: str, default: str = "") -> str:
    return read_attribute(element.find(path), "val", default)


class _List:
    def __init__(self, definition: Element) -> None:
        self._levels = [_Level()] * _MOST_DEPTH
        # The number of the last item, by its depth.
        self._counts: dict[int, int] = {}
        self.define_levels(definition)

    def define_levels(self, definition: Element) -> None:
        for level in find_all(definition, "lvl"):
            self._levels[int(read_attribute(level, "ilvl", "0"))] = _Level(
                start=int(_read_value(level, "{*}start", "1")),
                format=_read_value(level, "{*}numFmt", "decimal"),
                pattern=_read_value(level, "{*}lvlText")[:_LONGEST_PATTERN],
            )

    def restart(self, use: Element) -> None:
        self.define_levels(use)
        for override in find_all(use, "lvlOverride"):
            if start := _read_value(override, "{*}startOverride"):
                self._counts[int(read_attribute(override, "ilvl", "0"))] = int(start) - 1

    def label_next_item(self, depth: int) -> str:
        level = self._levels[depth]
        count = self._counts.get(depth, level.start - 1) + 1
        self._counts = {above: each for above, each in self._counts.items() if above < depth}
        self._counts[depth] = count
        if level.format == "bullet":
            return "-"
        return _PLACEHOLDER.sub(self._write_number, level.pattern)

    def _write_number(self, placeholder: re.Match[str]) -> str:
        depth = int(placeholder[1]) - 1
        level = self._levels[depth]
        number = self._counts.get(depth, level.start)
        return write_item_number(number, _KINDS.get(level.format, "1"))


def _index_by(root: Element, tag: str, key: str) -> dict[str, Element]:
    return {read_attribute(each, key): each for each in find_all(root, tag)}


def spell_out_numbering(parts: Parts, document: Element) -> None:
    """Put each item's number or bullet into its paragraph, as text."""
    numbering = parse_part(parts, "word/numbering.xml")
    definitions = _index_by(numbering, "abstractNum", "abstractNumId")
    lists = {key: _List(definition) for key, definition in definitions.items()}
    uses = _index_by(numbering, "num", "numId")
    styles = _index_by(parse_part(parts, "word/styles.xml"), "style", "styleId")
    started = set()
    for paragraph in list(find_all(document, "p")):
        source = paragraph
        if paragraph.find("{*}pPr/{*}numPr") is None:
            source = styles.get(_read_value(paragraph, "{*}pPr/{*}pStyle"), paragraph)
        use = uses.get(_read_value(source, "{*}pPr/{*}numPr/{*}numId"))
        if use is None or not "".join(paragraph.itertext()).strip():
            continue
        if its_list := lists.get(_read_value(use, "{*}abstractNumId")):
            if use not in started:
                started.add(use)
                its_list.restart(use)
            depth = int(_read_value(source, "{*}pPr/{*}numPr/{*}ilvl", "0"))
            _put_label(paragraph, its_list.label_next_item(depth))


def _put_label(paragraph: Element, label: str) -> None:
    namespace = paragraph.tag.removesuffix("p")
    run = Element(f"{namespace}r")
    SubElement(run, f"{namespace}t").text = f"{label} "
    paragraph.insert(0, run)
