"""Excel workbooks. Each library is loaded only when it is needed."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext, gettext_noop

from tafel import limits
from tafel.rules.refusal import Refusal
from tafel.rules.seating import round_numbers
from tafel.sheets import summary
from tafel.sheets.sheet import Sheet
from tafel.sheets.table import DAY, Cell, protect, table

A4 = 9
MOST_ROWS = 2**20  # Excel's own limit
MOST_WORKSHEETS = 5
MARGIN_LETTERS = 240  # Excel takes 255 in a header or footer, with its codes
NO_WORKBOOK = gettext_noop("This workbook cannot be read. Please save the list as XLSX or CSV.")

warnings.filterwarnings("ignore", module="openpyxl", category=UserWarning)  # of styles it skips


def write(sheet: Sheet) -> bytes:
    import xlsxwriter

    header, games, footer, total_at, about = table(sheet)
    rounds = round_numbers(line.deal.dealer for line in sheet.lines)
    rows: list[tuple[list[Cell], dict[str, Any]]] = [(header, {"bold": True, "bottom": 2})]
    for cells, this, following in zip(games, rounds, [*rounds[1:], 0], strict=False):
        rows.append((cells, {"bottom": 7 if this == following else 1}))
    rows += [(cells, {"bold": index == total_at}) for index, cells in enumerate(footer)]

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        page = book.add_worksheet(gettext("Score sheet"))
        for row, (cells, look) in enumerate(rows):
            if any(isinstance(cell, Decimal) for cell in cells):
                look = {"num_format": "0.00"}
            style = book.add_format(look | {"align": "center"})
            for column, cell in enumerate(cells):
                _write_cell(page, row, column, cell, style)
        page.autofit()
        for row, cells in enumerate(about, len(rows)):  # now, as a note must not widen its column
            for column, cell in enumerate(cells):
                _write_cell(page, row, column, cell, None)
        page.freeze_panes(1, 1)
        page.print_area(0, 0, len(rows) - 1, len(sheet.people))  # with the details it is too small
        page.repeat_rows(0)
        page.set_paper(A4)
        page.fit_to_pages(1, 0)
        page.set_header(f"&L{_margin_text(summary.heading(sheet))}&R&P / &N")
        if sheet.note:
            page.set_footer(f"&L{_margin_text(sheet.note)}")
    return file.getvalue()


def _margin_text(text: str) -> str:
    """In a header, & begins a code.

    xlsxwriter takes even "&&G" for a picture and drops the header, so bold goes on and off between.
    """
    written = re.sub(r"&(?=[G[])", "&&B&B", text.replace("&", "&&"))
    return written if len(written) <= MARGIN_LETTERS else _margin_text(text[:-2] + "…")


def _write_cell(page: Any, row: int, column: int, cell: Cell, style: object) -> None:
    if cell is None or cell == "":
        page.write_blank(row, column, None, style)
    elif isinstance(cell, date):  # as text, which may run on into the next column
        page.write_string(row, column, cell.strftime(DAY), style)
    elif not isinstance(cell, str):
        page.write_number(row, column, cell, style)
    elif cell.startswith("<r>"):  # xlsxwriter would take it for its own markup
        page.write_rich_string(row, column, "<", "r", cell[2:], style)
    else:
        # Text stays text here. Only a name's own apostrophe must survive the reader.
        page.write_string(row, column, protect(cell) if cell.startswith("'") else cell, style)


def worksheets(content: bytes) -> dict[str, Iterator[list[str]]]:
    """The rows of each, by its title; first the one that was open when it was saved."""
    import openpyxl

    with _refusing_damage():
        with ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
                raise Refusal(limits.UNPACKS_TOO_LARGE)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        first, *others = sorted(book.worksheets, key=lambda page: page is not book.active)
        return {page.title: _rows(page) for page in [first, *others][:MOST_WORKSHEETS]}


def _rows(page: Any) -> Iterator[list[str]]:
    with _refusing_damage():
        page.reset_dimensions()  # some programs state them wrongly
        for cells in page.iter_rows(max_row=MOST_ROWS, values_only=True):
            yield ["" if cell is None else str(cell) for cell in cells]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook fails in any way that zip or XML can
        raise Refusal(NO_WORKBOOK) from error
