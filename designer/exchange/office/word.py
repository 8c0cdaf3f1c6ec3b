"""A Word file's text. mammoth makes a web page of it, which is read as any other."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

import mammoth

from designer.exchange.office.package import (
    DAMAGED,
    Parts,
    find_all,
    pack,
    parse_part,
    read_attribute,
)
from designer.exchange.office.web_page import read_web_page
from designer.rules.errors import InputError
from designer.rules.styles.secret_labels import CLOSING_TAG, OPENING_TAG, tag_as_secret

_STYLE_MAP = "\n".join(
    [
        *(f"p[style-name='Heading {level}'] => h{level}:fresh" for level in range(1, 7)),
        "p[style-name='Title'] => h1:fresh",
        # Each item gets a bullet. Its number would be passed over anyway.
        *(f"p:ordered-list({level}) => li:fresh" for level in range(1, 10)),
        *(f"p:unordered-list({level}) => li:fresh" for level in range(1, 10)),
        "br[type='page'] => hr",
        "br[type='column'] => hr",
    ]
)
# mammoth ends each footnote with a link back to its place.
_LINK_BACK = re.compile(r' ?<a href="#[^"]*+">↑</a>')


def read_word_file(parts: Parts, main_part: str) -> str:
    document = parse_part(parts, main_part)
    _tag_hidden_text(document)
    _join_drop_caps(document)
    try:
        result = mammoth.convert_to_html(
            pack({**parts, main_part: tostring(document)}),
            style_map=_STYLE_MAP,
            include_default_style_map=False,
            include_embedded_style_map=False,
            ignore_empty_paragraphs=False,
            convert_image=lambda _image: [],
            external_file_access=False,
        )
    # mammoth has no error of its own, and fails in whatever way the damage leads it to.
    except Exception as error:
        raise InputError(DAMAGED) from error
    # Word cuts a sentence into runs wherever it likes.
    page = result.value.replace(CLOSING_TAG + OPENING_TAG, "")
    return read_web_page(_LINK_BACK.sub("", page), is_from_word=True)


def _tag_hidden_text(document: Element) -> None:
    for run in find_all(document, "r"):
        vanish = run.find("{*}rPr/{*}vanish")
        if vanish is not None and read_attribute(vanish, "val") not in ("0", "false", "off"):
            for text in run.iterfind("{*}t"):
                text.text = tag_as_secret(text.text or "")


def _join_drop_caps(document: Element) -> None:
    """Word keeps a large first letter in a paragraph of its own."""
    for parent in list(document.iter()):
        for first, rest in pairwise(parent.findall("{*}p")):
            if read_attribute(first.find("{*}pPr/{*}framePr"), "dropCap", "none") != "none":
                rest[:0] = first.findall("{*}r")
                parent.remove(first)
