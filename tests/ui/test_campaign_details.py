"""A campaign's name and rules in force are in its own folder, and are never lost unsaid."""

import errno
import os
import shutil

import pytest

from tests.samples import PUNCH_RULES
from tests.ui.driving import choose, dialog_of, keys, press

DETAILS = "campaign-details/campaign.json"


@pytest.fixture
def ruled(start):
    window = start()
    window.workspace.rename_campaign("Kozakura")
    window.screens.house.open_rules.enact("Start", PUNCH_RULES)
    return window


def banner(window):
    return window.view.banner.text.text()


def test_the_folder_alone_is_the_whole_campaign(start, ruled, home, tmp_path):
    copy = shutil.copytree(home, tmp_path / "copy", ignore=shutil.ignore_patterns("settings.json"))
    window = start(copy)
    assert (window.workspace.house, banner(window)) == (PUNCH_RULES, "")
    assert window.windowTitle() == "Kozakura – Style Designer"


def test_a_damaged_file_gives_way_to_its_last_good_version_and_says_so(start, ruled, home):
    (home / DETAILS).write_text('{"format": ')
    window = start()
    assert (window.workspace.house, window.campaign.name) == (PUNCH_RULES, "Kozakura")
    assert "campaign.json is damaged" in banner(window)
    assert (home / "damaged" / DETAILS).exists()
    assert banner(start()) == ""


def test_a_newer_apps_file_is_left_alone(start, ruled, home):
    newer = '{"format": "style-designer/campaign-details", "version": 99}'
    (home / DETAILS).write_text(newer)
    window = start()
    assert (window.workspace.house, (home / DETAILS).read_text()) == (PUNCH_RULES, newer)
    assert banner(window)


def test_house_rules_with_no_word_of_which_were_in_force_get_a_banner(start, ruled, home, tmp_path):
    shutil.copytree(home / "house-rules", tmp_path / "copy/house-rules")
    assert "which house rules were in force" in banner(start(tmp_path / "copy"))
    assert banner(start(tmp_path / "copy")) == ""


def test_rules_in_force_whose_file_has_gone_get_a_banner(start, ruled, home):
    shutil.rmtree(home / "house-rules")
    window = start()
    assert "in force are missing" in banner(window)
    window.screens.house.open_rules.enact("Switch the rules", None)
    assert banner(start()) == ""


def test_switching_the_rules_on_a_full_disk_gets_a_banner(start, ruled, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full_disk:
        full_disk.setattr(os, "fsync", fail)
        ruled.screens.house.open_rules.enact("Switch the rules", None)
        assert (ruled.workspace.house, "the disk is full" in banner(ruled)) == (None, True)
    assert start().workspace.house is None


def test_a_new_name_can_be_undone(ruled):
    ruled.workspace.rename_campaign("Wa")
    assert ruled.windowTitle() == "Wa – Style Designer"
    keys(ruled, "Ctrl+Z")
    assert (ruled.windowTitle(), ruled.workspace.house) == (
        "Kozakura – Style Designer",
        PUNCH_RULES,
    )


def test_an_earlier_version_of_them_can_be_restored(ruled):
    ruled.actions_by_name["history"].trigger()
    dialog = dialog_of(ruled)
    choose(dialog.where, "Earlier versions")
    assert "In force: the rules as printed" in dialog.preview.toPlainText()
    press(dialog, "Restore")
    assert (ruled.workspace.house, ruled.campaign.name) == (None, "Kozakura")
