"""A post reads back as the same style, and other people's parsers leave users' words as text."""

import html
import re
from dataclasses import replace
from random import Random

import bbcode
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from designer.exchange import read_styles
from designer.exchange.markup import MARKUPS, split_post
from designer.exchange.writing import write_fighter, write_log, write_style
from designer.rules import Foe, Style, house_ruled, roll_style, standard_rulebook
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.book.style import Stats
from designer.rules.fighters.secrecy import hide_secrets
from tests.exchange.test_exports import STYLES
from tests.samples import adept

BOOK = standard_rulebook()
CRANE = Style("Crane", "hard", "kick", maneuvers=("circle-kick", "flying-kick", "feint"))
SIGNS = [
    *("*", "**", "_", "`", "~~", "# ", "- ", "1.", "1) ", "> ", "    ", " ", "\\", "|", "---"),
    *("<b>", "&amp;", "[b]", "[/b]", "[url=x]", "[*]", "[hr]", "[", "]", "[a](b)", "![a](b)"),
    *("Ox", "🐉", "\n", "⋯", "Rank 1 · Ox (x): y"),
]
WORDS = st.lists(st.sampled_from(SIGNS), max_size=8).map(lambda signs: f"{''.join(signs)}.")


def read_back(book, text):
    found = read_styles(book, text)
    assert not found.stray
    assert not any(reading.doubts for reading in found.readings)
    return found.styles


def render(markup, post):
    """Return the tags that a reader's program makes of the post, and the text that it shows."""
    if markup == "markdown":
        page = MarkdownIt().enable(["table", "strikethrough"]).render(post)
    else:
        page = bbcode.Parser(replace_cosmetic=False, replace_links=False).format(post)
    text = html.unescape(re.sub("<[^>]*>", "", page)).replace("\N{ZERO WIDTH SPACE}", "")
    return set(re.findall(r"<(\w+)", page)), text


@pytest.mark.parametrize("markup", MARKUPS)
@pytest.mark.parametrize("limit", [90, 2000])
def test_posts_read_back_whole_and_in_parts(markup, limit):
    book = house_ruled(BOOK, beyond_the_book())
    rng = Random(1)
    styles = [roll_style(book, rng) for _ in range(20)]
    styles.append(Style("All", "hard", "kick", tuple(book.weapons), tuple(book.maneuvers)))
    styles.append(replace(CRANE, notes="A long tale. " * 300 + "🐉" * 1500 + "[*" * 1500))
    styles += [each for each in STYLES if not each.id]
    post = "\n".join(write_style(book, each, markup, with_rules=True) for each in styles)
    assert read_back(book, post) == styles
    parts = split_post(post, limit)
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= limit
    for gap in ("\n", "\n\n"):
        # A chat trims each message.
        assert read_back(book, gap.join(part.strip() for part in parts)) == styles


@pytest.mark.parametrize("markup", MARKUPS)
def test_a_players_post_gives_a_secrets_rank_and_no_id(markup):
    style = hide_secrets(BOOK, replace(CRANE, id="c0ffee", secrets=("flying-kick",)))
    post = write_style(BOOK, style, markup, with_rules=True)
    assert "c0ffee" not in post
    assert "Flying" not in post
    assert "Rank 1 · Circle Kick" in post
    (copy,) = read_back(BOOK, post)
    assert [BOOK.find_maneuver(each).rank for each in copy.maneuvers] == [1, 1, 2]


@pytest.mark.parametrize("markup", MARKUPS)
@settings(max_examples=60, deadline=None)
@given(name=WORDS, notes=WORDS)
def test_any_words_read_back(markup, name, notes):
    style = replace(CRANE, name=name, master=name, notes=notes)
    assert read_styles(BOOK, write_style(BOOK, style, markup, with_rules=True)).styles == [style]


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
@settings(max_examples=100, deadline=None)
@given(words=WORDS)
@example(words="1.")
@example(words="    *Ox*.")
@example(words="[b]Ox[/b] [url=x]y[/url] <b>z</b>.")
def test_users_words_stay_text(markup, words):
    style = replace(CRANE, name=words, origin=words, notes=words)
    tags, text = render(markup, write_style(BOOK, style, markup, with_rules=True))
    assert tags <= {"h2", "ul", "li", "p", "strong", "blockquote", "br"}
    for word in words.split():
        assert word in text or word.replace("\\", "\\\\") in text

    name = " ".join(words.split())
    for post in (
        write_fighter(BOOK, Foe(name=name), markup, with_rules=True),
        write_log([f"{name} flees."], markup),
    ):
        tags, text = render(markup, post)
        assert tags <= {"p", "ul", "li", "br"}
        assert name[:30] in text


@pytest.mark.parametrize(
    ("markup", "post"),
    [
        ("text", "Round 1.\nKenji *\n\n  Hit\n"),
        ("markdown", "**Round 1.**\n- Kenji \\*\n\n  - Hit\n"),
        ("bbcode", "[b]Round 1.[/b]\nKenji *\n\n  Hit\n"),
    ],
)
def test_a_fights_log_has_its_rounds_in_bold(markup, post):
    assert write_log(["Round 1.", "Kenji *", "", "  Hit"], markup) == post


def test_a_long_line_is_broken_after_a_space_and_never_inside_an_escape():
    assert split_post("one two three four", 12)[0] == "one two ⋯"
    assert split_post("abcdefghi\\*jklm", 12)[0] == "abcdefghi⋯"


def test_a_post_in_markdown_has_its_name_as_a_heading_and_its_notes_as_a_quotation():
    post = write_style(BOOK, Style("Ox", "hard", "kick", notes="Old.\nSlow."), "markdown")
    assert post.startswith("## Ox\n\n- **Form:** Hard\n")
    assert post.endswith("\n\n**Notes:**\n\n> Old.  \n> Slow.  \n")


def test_a_number_that_a_style_lacks_is_left_out():
    assert "AC" not in write_style(BOOK, Style("Ox", "hard"), "text")


def test_a_fighters_post_may_have_its_rules_and_then_says_what_a_save_is():
    post = write_fighter(BOOK, adept("monk", 9, "jujutsu"), "text", with_rules=True)
    assert "Rank 2 · Stunning Touch (1 attack):" in post
    assert "In these rules: Saves are vs paralyzation." in post


@pytest.mark.parametrize(
    "change",
    [
        {"combined_from": ("Ox, the Elder",)},
        {"stats": Stats(body_part='"Tail"')},
        {"stats": Stats(body_part='"Iron" tail, left')},
    ],
)
def test_words_that_need_quotes_read_back(change):
    style = Style("Ox", "hard", "kick", **change)
    assert read_styles(BOOK, write_style(BOOK, style, "text")).styles == [style]


def test_parts_of_a_long_line_are_joined_again():
    style = Style("Ox", "hard", "kick", master="Old Wu of the Salt Marshes " * 3 + "Wu")
    pasted = "\n\n".join(split_post(write_style(BOOK, style, "text"), 60))
    assert read_styles(BOOK, pasted).styles == [style]
