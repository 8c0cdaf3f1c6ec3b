from dataclasses import replace

import pytest

from designer.storage import FileError, write_style
from designer.storage.file_folder import FileFolder
from designer.storage.formats.style_file import STYLES
from designer.storage.settings import data_folder
from tests.samples import IRON_CRANE


def loaded(home):
    return list(FileFolder(home, STYLES, frozenset({"karate"})).load())


def test_any_name_can_be_saved(home):
    names = ["CON", "a/b", "..", "Crane", "crane", "鶴" * 300, "a:b?"]
    shelf = FileFolder(home, STYLES)
    for at, name in enumerate(names):
        shelf.save(replace(IRON_CRANE, id=f"../{at}", name=name))
    assert sorted(style.name for style in loaded(home)) == sorted(names)
    stems = {path.stem.lower() for path in shelf.folder.iterdir()}
    assert len(stems) == len(names)
    assert "con" not in stems


def test_a_bad_file_is_left_alone_and_the_rest_load(home):
    shelf = FileFolder(home, STYLES)
    shelf.folder.mkdir(parents=True)
    (bad := shelf.folder / "iron-crane.json").write_text("{oops")
    shelf.save(replace(IRON_CRANE, id="a"))
    error, style = loaded(home)
    assert isinstance(error, FileError)
    assert (error.path, style.name, bad.read_text()) == (bad, "Iron Crane", "{oops")


def test_files_put_there_by_hand_get_lasting_ids_of_their_own(home):
    (home / "styles").mkdir(parents=True)
    for name, given in (("a", "x"), ("a copy", "x"), ("b", ""), ("c", "karate")):
        write_style(home / "styles" / f"{name}.json", replace(IRON_CRANE, id=given))
    ids = [style.id for style in loaded(home)]
    assert ids[0] == "x"
    assert len(set(ids) - {"", "karate"}) == 4
    assert ids == [style.id for style in loaded(home)]


def test_delete_moves_to_the_trash_and_saving_again_takes_it_out(home):
    shelf, style = FileFolder(home, STYLES), replace(IRON_CRANE, id="a")
    shelf.save(style)
    shelf.delete("a")
    assert (loaded(home), [p.name for p in shelf.history.trash.iterdir()]) == (
        [],
        ["iron-crane.json"],
    )
    shelf.save(style)
    assert (loaded(home), list(shelf.history.trash.iterdir())) == ([style], [])


def test_a_library_that_cannot_be_made_says_why(home):
    home.write_text("in the way")
    with pytest.raises(FileError, match="a file, not a folder"):
        FileFolder(home, STYLES).save(IRON_CRANE)


def test_the_library_is_where_platformdirs_says_unless_told(home, monkeypatch):
    assert data_folder() == home
    monkeypatch.delenv("STYLE_DESIGNER_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: home / name)
    assert data_folder() == home / "style-designer"
