"""Keeping a user's text as text, where Qt would read it as markup."""

import html

_ISOLATE = "\N{FIRST STRONG ISOLATE}"


def escape_ampersands(text: str) -> str:
    """Return text for a button, menu or tab, which would swallow a single "&"."""
    return text.replace("&", "&&")


def escape_markup(text: str) -> str:
    # Qt's rich text looks inside an isolate for a paragraph's direction, which it should not.
    text = text.replace(_ISOLATE, f"\N{LEFT-TO-RIGHT MARK}{_ISOLATE}")
    return html.escape(text).replace("\n", "<br>")


def make_tooltip(text: str) -> str:
    """Return the text as markup, because a tooltip would otherwise guess which it was given."""
    return f"<qt>{escape_markup(text)}</qt>" if text else ""
