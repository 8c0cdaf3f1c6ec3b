"""The wizard on a full disk."""

import errno
from types import SimpleNamespace

import pytest

from designer.storage import atomic
from tests.ui.driving import dialog_of, press, said


@pytest.fixture
def disk(monkeypatch):
    state = SimpleNamespace(is_full=True)
    fill = atomic.fill

    def fill_if_there_is_room(scratch, content):
        if state.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
        fill(scratch, content)

    monkeypatch.setattr(atomic, "fill", fill_if_there_is_room)
    return state


@pytest.fixture
def wizard(window, disk):
    window.screens.styles.new()
    wizard = dialog_of(window)
    wizard.draft.change_fields("Name it", name="Iron Crane")
    return wizard


def list_drafts(window):
    return [draft.name for draft in window.workspace.drafts.read_all()]


def test_the_wizard_says_so_until_the_draft_is_saved(window, wizard, disk, qtbot):
    qtbot.waitUntil(wizard.warning.isVisible)
    assert "the disk is full" in said(wizard.warning)
    disk.is_full = False
    press(wizard, "Try again")
    assert not wizard.warning.isVisible()
    assert list_drafts(window) == ["Iron Crane"]


def test_closing_the_wizard_asks(wizard, user):
    user.agrees = False
    wizard.close()
    assert (user.asked, wizard.isVisible()) == (["Discard your changes?"], True)


@pytest.mark.parametrize("agrees", [False, True])
def test_quitting_asks(window, wizard, user, agrees):
    user.agrees = agrees
    assert window.close() == agrees
    assert user.asked[0] == "Quit, and lose the style that is in the wizard?"


def test_quitting_with_room_saves_the_last_change_and_asks_nothing(window, wizard, disk, user):
    disk.is_full = False
    assert window.close()
    assert (user.asked, list_drafts(window)) == ([], ["Iron Crane"])


def test_a_finished_style_that_cannot_be_saved_is_asked_about(window, wizard, user):
    wizard.finish_for_me.click()
    wizard.accept()
    user.agrees = False
    assert not window.close()
    assert user.asked == ["Quit, and lose the changes that could not be saved?"]
