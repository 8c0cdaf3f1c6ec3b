"""A pytest plugin that names missing system libraries before pytest-qt fails to import Qt."""

import pytest

from designer.cli.qt_check import require_qt
from designer.rules import InputError


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    try:
        require_qt(window=False)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
