import pytest


@pytest.fixture(autouse=True)
def _fonts_need_an_application(qapp):
    pass
