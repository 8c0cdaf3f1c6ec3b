import os
import sys

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.rules.fights")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # There the offscreen platform can't find the system's fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "/Fonts")
# Many tests start a process, and each would otherwise compile the whole app again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Making a QPrinter asks CUPS for the usual printer. No test may reach a real one.
os.environ["CUPS_SERVER"] = os.devnull
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's real folders."""
    monkeypatch.setenv("STYLE_DESIGNER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def book():
    from designer.rules import standard_rulebook

    return standard_rulebook()
