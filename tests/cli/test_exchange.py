import pytest

from designer.rules import house_ruled
from designer.rules.characters.house_entries import attach_entries
from designer.storage import write_style
from designer.storage.formats.character_file import FOES
from tests.exchange.test_reading import CASES, HEAD, ROW
from tests.samples import PUNCH_RULES, PUNCH_STYLE


def test_import_prints_a_style_file_for_each_block(run, tmp_path):
    (tmp_path / "old.txt").write_text(CASES, encoding="utf-16")
    result = run("import", "old.txt", "--json")
    assert (result.status, [each["name"] for each in result.json]) == (0, ["Grey Heron"] * 6)


def test_import_names_the_file_the_line_and_the_cause(run, tmp_path):
    (tmp_path / "s.csv").write_text(f"{HEAD}\n{ROW}\n{ROW.replace('2/1', '01-Feb')}")
    result = run("import", "s.csv", "--json")
    assert (result.status, len(result.json)) == (2, 1)
    assert 's.csv, line 3, Grey Heron: "01-Feb" is a date' in result.err
    (tmp_path / "s.csv").write_text("Shopping list")
    assert "No style was found" in run("import", "s.csv").err


def test_export_reads_back(run, tmp_path):
    for kind in ("text", "markdown", "csv"):
        (tmp_path / "out.txt").write_text(run("export", "kung-fu", "--to", kind).out)
        (style,) = run("import", "out.txt", "--json").json
        assert style["name"] == "Kung-Fu"
        assert style["stats"]["armor_class"] == 6
        assert len(style["maneuvers"]) == 8


def test_commands_use_the_entries_that_a_file_carries(run, book, tmp_path):
    write_style(tmp_path / "s.json", attach_entries(house_ruled(book, PUNCH_RULES), PUNCH_STYLE))
    assert run("check", "s.json", "--json").json[0]["problems"] == []
    plan = run("plan", "s.json", "--class", "samurai", "--goal", "Five Finger Death Punch")
    assert "level 3" in plan.out


NAMES = {
    "shift_jis": ["空手", "白鶴拳", "少林寺拳法", "からて", "ドラゴン"],
    "cp1251": ["Журавль", "Белый тигр", "Школа пьяного мастера"],
    "cp1250": ["Żuraw"],
    "gbk": ["白鹤拳"],
    "cp1252": ["Löwe", "Tiger™"],
}


@pytest.mark.parametrize("encoding", NAMES)
def test_notes_that_are_not_unicode_say_how_to_save_them(run, tmp_path, encoding):
    for name in NAMES[encoding]:
        text = f"Name: {name}\nForm: Hard\nMethod: Kick\nManeuvers: Circle Kick\n"
        (tmp_path / "old.txt").write_text(text, encoding=encoding)
        result = run("import", "old.txt", "--json")
        assert "choose Save As, and pick the encoding UTF-8" in result.err
        if result.json:
            assert "old.txt was read as Western European text (Windows-1252)" in result.err
        for unicode in ("utf-8", "utf-8-sig", "utf-16"):
            (tmp_path / "old.txt").write_text(text, encoding=unicode)
            result = run("import", "old.txt", "--json")
            assert (result.json[0]["name"], result.err) == (name, "")


def test_an_export_with_rules_gives_ranks_and_imports_as_the_same_style(run, tmp_path):
    file = tmp_path / "post.txt"
    imported = set()
    for markup in ("text", "markdown", "bbcode"):
        for flags in ((), ("--with-rules",)):
            post = run("export", "karate", "--to", markup, *flags).out
            assert ("Rank 3 · Eagle Claw" in post) == bool(flags)
            assert post.startswith("[b]Name:[/b] Karate") == (markup == "bbcode")
            file.write_text(post, encoding="utf-8")
            imported.add(run("import", file).out)
    assert len(imported) == 1
    assert "--with-rules goes with" in run("export", "karate", "--to", "csv", "--with-rules").err


TOUGHS = '3 Toughs. AL CN; MV 12"; hp 4, 2x7; AC 8; HD 1+2; #AT 3/2; Dmg 1-4\r\n'


def test_import_foes_prints_a_foe_file_for_each_number_of_hit_points(run, tmp_path):
    (tmp_path / "pier.txt").write_text(TOUGHS)
    result = run("import", "--foes", "pier.txt", "--json")
    assert result.status == 0
    assert [(each["count"], each["hit_points"]) for each in result.json] == [(1, 4), (2, 7)]
    assert FOES.from_json(result.json[0]).movement == 12
    assert result.err.count("pier.txt, line 1, Toughs: Only the first part of “#AT 3/2”") == 1

    (tmp_path / "again.txt").write_text(run("import", "--foes", "pier.txt").out, encoding="utf-8")
    assert run("import", "--foes", "again.txt", "--json").json == result.json


def test_import_names_the_flag_for_creatures(run, tmp_path):
    (tmp_path / "pier.txt").write_text(TOUGHS)
    result = run("import", "pier.txt")
    assert (result.status, result.out, "--foes" in result.err) == (2, "", True)

    (tmp_path / "both.txt").write_text(f"Ox (Hard, Kick): Kick 1\n\n{TOUGHS}")
    result = run("import", "both.txt", "--json")
    assert (result.status, len(result.json), "--foes" in result.err) == (0, 1, True)

    (tmp_path / "ox.txt").write_text("Ox (Hard, Kick): Kick 1")
    result = run("import", "--foes", "ox.txt")
    assert (result.status, "ox.txt: No creature was found" in result.err) == (2, True)
