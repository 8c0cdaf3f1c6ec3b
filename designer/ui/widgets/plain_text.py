"""Keeping a user's text as text, where Qt would read it as markup."""

import html


def escape_ampersands(text: str) -> str:
    """For buttons, menus and tabs, which would swallow an "&"."""
    return text.replace("&", "&&")


def escape_markup(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")


def make_tooltip(text: str) -> str:
    """For tooltips, which guess whether they were given markup."""
    return f"<qt>{escape_markup(text)}</qt>" if text else ""
