"""Many characters and monsters on a page, each as a paragraph."""

from collections.abc import Sequence

from designer.printing.fighter_parts import character_look
from designer.printing.layout.emblems import PLAIN_COLOUR
from designer.printing.layout.face import Face, Strip, keep_together
from designer.printing.layout.frame import Frame
from designer.printing.layout.stock import POINT, Stock
from designer.printing.layout.text import TextRun
from designer.printing.layout.typesetter import Typesetter
from designer.rules import Character, Foe, Rulebook
from designer.rules.text.stat_block import StatBlock, make_stat_block
from designer.rules.words import count_noun

TITLE = "Stat Blocks"
EMBLEM = "combat"


def lay_out_stat_blocks(
    book: Rulebook, fighters: Sequence[Character | Foe], rules: str, stock: Stock
) -> list[Face]:
    subtitle = count_noun(len(fighters), "fighter")
    frame = Frame(stock, colour=PLAIN_COLOUR, emblem=EMBLEM, title=TITLE, subtitle=subtitle)
    blocks = [(make_stat_block(book, who, rules), character_look(book, who)) for who in fighters]

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = []
        for block, look in blocks:
            strips += _typeset_block(setter, block, stock.ink(look.colour).accent)
        return strips

    return frame.flow(typeset, largest=10 * POINT)


def _typeset_block(setter: Typesetter, block: StatBlock, accent: str) -> list[Strip]:
    name = TextRun(block.name, accent, "bold")
    strips = setter.paragraph(
        (name, setter.aside(f" ({block.rank}): "), setter.run(block.numbers, "bold"))
    )
    runs = []
    for label, text in block.details:
        runs += [setter.aside(f"{label}: "), setter.run(f"{text} ")]
    strips += setter.paragraph(tuple(runs), indent=setter.size)
    return keep_together(strips, setter.leading * 0.7)
