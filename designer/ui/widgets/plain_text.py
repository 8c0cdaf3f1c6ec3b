"""Keeping a user's text as text, where Qt would read it as markup."""

import html


def literal(text: str) -> str:
    """For buttons, menus and tabs, which would swallow an "&"."""
    return text.replace("&", "&&")


def escaped(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")


def tip(text: str) -> str:
    """For tooltips, which guess whether they were given markup."""
    return f"<qt>{escaped(text)}</qt>" if text else ""
