"""CSV as German Excel opens it by double click: semicolons, UTF-8 with a byte order mark."""

import csv
import io
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext_noop

from tafel.rules.refusal import Refusal
from tafel.sheets.sheet import Sheet
from tafel.sheets.table import DAY, Cell, protect, table

SEPARATORS = ";\t,|"


def write(sheet: Sheet) -> bytes:
    header, games, footer, _, about = table(sheet)
    text = io.StringIO()
    for first, *cells in [header, *games, *footer, *about]:
        csv.writer(text, delimiter=";").writerow([first, *map(_written, cells)])
    return text.getvalue().encode("utf-8-sig")


def _written(cell: Cell) -> Cell:
    if isinstance(cell, date):
        return cell.strftime(DAY)
    if isinstance(cell, Decimal):
        return str(cell).replace(".", ",")
    return protect(cell) if isinstance(cell, str) else cell


def rows(text: str) -> Iterator[list[str]]:
    # Every row of a list holds the separator, its blank fields most of all; a title need not.
    lines = text.splitlines()
    separator = max(SEPARATORS, key=lambda each: sum(each in line for line in lines))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        reason = gettext_noop("Row %(n)s cannot be read: is a quotation mark missing?")
        raise Refusal(reason, n=reader.line_num) from error
