"""A plain table under a heading, on as many pages as it takes."""

from collections.abc import Sequence
from decimal import Decimal

from tafel.files.exports.pdf_pen import HEIGHT, MARGIN, WIDTH, Box, Pen
from tafel.files.exports.table import Cell
from tafel.files.fonts import printable_names
from tafel.web import words

ROWS_A_PAGE = 34
ROOM, TOP = WIDTH - 2 * MARGIN, MARGIN + 62


def draw_table(pen: Pen, title: str, about: str, rows: Sequence[Sequence[Cell]]) -> None:
    """The first row is the head of each page."""
    printed = printable_names(_written(cell) for row in rows for cell in row)
    head, *body = [[printed[_written(cell)] for cell in row] for row in rows]
    letters = [2 + max(map(len, column)) for column in zip(head, *body, strict=True)]
    widths = [ROOM * each / sum(letters) for each in letters]
    is_text = [any(isinstance(row[n], str) for row in rows[1:]) for n in range(len(head))]
    height = min(30, (HEIGHT - TOP - MARGIN) / (1 + min(len(body), ROWS_A_PAGE)))
    size = min(0.6 * height, 1.8 * ROOM / sum(letters))
    for start in range(0, len(body) or 1, ROWS_A_PAGE):
        pen.text(Box(MARGIN, MARGIN, ROOM, 30), title, 22, bold=True, align="left")
        pen.text(Box(MARGIN, MARGIN + 32, ROOM, 20), about, 14, align="left")
        for index, row in enumerate([head, *body[start : start + ROWS_A_PAGE]]):
            left, top = float(MARGIN), TOP + index * height
            for cell, width, goes_left in zip(row, widths, is_text, strict=True):
                box = Box(left + 4, top, width - 8, height)
                pen.text(box, cell, size, bold=not index, align="left" if goes_left else "right")
                left += width
            pen.across(top + height, heavy=not index)
        pen.next_page()


def _written(cell: Cell) -> str:
    if isinstance(cell, Decimal):
        return words.euros(int(100 * cell)) if cell else ""
    if isinstance(cell, int):
        return words.figure(cell)
    return str(cell or "")
