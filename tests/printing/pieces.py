"""Pieces with a known number of faces, whatever the real cards come to hold."""

from designer.printing.layout.emblems import PLAIN_COLOUR, PLAIN_EMBLEM
from designer.printing.layout.face import Face, Strip
from designer.printing.layout.piece import Back, Piece
from designer.printing.layout.stock import BLACK, WHITE
from designer.printing.layout.text import TextRun, break_lines
from designer.printing.layout.typesetter import centre_lines


def make_piece(name, face_count):
    """Return a piece whose faces say "Ant1", "Ant2" and so on, and whose picture says "AntBack"."""

    def lay_out(stock):
        faces = []
        for number in range(1, face_count + 1):
            lines = break_lines((TextRun(f"{name}{number}", BLACK),), 100, stock.width)
            strip = Strip(0, tuple(centre_lines(lines, stock.width / 2, 300)))
            faces.append(Face(stock.width, stock.height, WHITE, ((0, strip),)))
        return faces

    return Piece(name, lay_out, Back(PLAIN_COLOUR, PLAIN_EMBLEM, f"{name}Back"))
