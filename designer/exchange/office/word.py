"""A Word file's text. mammoth makes a web page of it, which is read as any other."""

import re
from xml.etree.ElementTree import tostring

import mammoth

from designer.exchange.office.package import DAMAGED, Parts, pack, parse_part
from designer.exchange.office.web_page import read_web_page
from designer.exchange.office.word_lists import spell_out_numbering
from designer.rules.errors import InputError

_STYLE_MAP = "\n".join(
    [
        *(f"p[style-name='Heading {level}'] => h{level}:fresh" for level in range(1, 7)),
        "p[style-name='Title'] => h1:fresh",
        "br[type='page'] => hr",
        "br[type='column'] => hr",
    ]
)
# mammoth ends each footnote with a link back to its place.
_LINK_BACK = re.compile(r' ?<a href="#[^"]*+">↑</a>')


def read_word_file(parts: Parts, main_part: str) -> str:
    document = parse_part(parts, main_part)
    try:
        spell_out_numbering(parts, document)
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
    return read_web_page(_LINK_BACK.sub("", result.value), is_from_word=True)
