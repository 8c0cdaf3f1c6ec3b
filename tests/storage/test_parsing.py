"""A file that was edited by hand reads as it was typed, or is refused with its line and cause."""

import json

import pytest

from designer.rules import InputError, Style
from designer.storage import FileError, read_style, write_style
from designer.storage.formats.documents import parse_document

PATHS = [r"D:\dnd\new\oa.txt", r"C:\users\po", r"\\nas\games\oa", r"D:\x41", r"Po\'s", r"a\0"]


@pytest.mark.parametrize("typed", PATHS)
def test_a_stray_backslash_is_refused_with_its_line(tmp_path, typed):
    path = tmp_path / "ox.json"
    write_style(path, Style("Ox", "hard", "kick", notes="NOTES"))
    lines = path.read_text(encoding="utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "NOTES" in text)
    path.write_text("\n".join(lines).replace("NOTES", typed), encoding="utf-8")
    with pytest.raises(FileError, match=f"at line {line}, .* A backslash must be typed twice"):
        read_style(path)
    path.write_text("\n".join(lines).replace("NOTES", typed.replace("\\", "\\\\")), "utf-8")
    assert read_style(path).notes == typed


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("fault", [r'"notes": "D:\dnd"', '"notes" "x"', "notes: 1", "'notes': 1"])
def test_the_line_counts_fences_comments_and_last_commas(ending, fault):
    lines = ["```json", "{", "// Mine", '/* "name":', '"Ox", */', '"weapons": [', '"sai",', "],"]
    text = ending.join([*lines, fault, "}", "```"])
    with pytest.raises(InputError, match="at line 9,"):
        parse_document(text.encode())


def test_what_looks_like_a_comment_or_a_comma_in_a_text_is_kept():
    notes = 'See http://example.org/* and */ [a, ] {b,} "c" D:\\dnd\\'
    assert parse_document(f'{{"notes": {json.dumps(notes)},}} // Mine'.encode()) == {"notes": notes}


def test_a_large_damaged_file_is_refused_with_its_line():
    with pytest.raises(InputError, match="at line 2"):
        parse_document(b'{"notes":\n"' + b"n" * 19_000_000)


@pytest.mark.parametrize("name", ["Tiger™", "5 €", "龍", "Журавль", "🐉"])
def test_our_own_file_is_indented_utf_8_and_reads_back(tmp_path, name):
    path = tmp_path / "style.json"
    write_style(path, Style(name, "hard", "kick"))
    assert f'\n  "name": "{name}",\n'.encode() in path.read_bytes()
    assert read_style(path).name == name
