"""Every name and argument of each release is still there. Each `surface-N.json` lists one's."""

import json
from pathlib import Path

import pytest

from tests.released.surface import describe_surface, handed_out_types, public_values

RELEASES = sorted(Path(__file__).parent.glob("surface-*.json"))
TODAY = describe_surface()


def assert_still_accepted(released, today):
    """Released arguments keep their places and defaults, and new ones are optional."""
    by_place = [each for each in released if not each.startswith("*")]
    assert today[: len(by_place)] == by_place
    assert set(released) <= set(today)
    assert [each for each in today if each not in released and "=" not in each] == []


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def test_every_name_is_still_there(release):
    assert set(release["names"]) <= set(TODAY["names"])


def test_arguments_and_members_are_kept(release):
    for name, released in release["shapes"].items():
        today = TODAY["shapes"][name]
        assert_still_accepted(released["arguments"], today["arguments"])
        for member, arguments in released["members"].items():
            assert_still_accepted(arguments, today["members"][member])


def test_every_type_that_is_handed_out_is_public():
    public = list(public_values().values())
    assert [name for name, kind in handed_out_types().items() if kind not in public] == []
