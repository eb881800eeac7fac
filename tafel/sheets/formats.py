"""The formats by their suffix, and which one a file is in."""

from importlib import import_module
from typing import IO

from bs4 import UnicodeDammit
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext, gettext_noop

from tafel import limits
from tafel.rules.refusal import Refusal
from tafel.sheets import csv_file, json_file, summary, table_reader, xlsx_file
from tafel.sheets.header import NoList
from tafel.sheets.reading import Reading
from tafel.sheets.sheet import Sheet

CONTENT_TYPES = {
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
}
# Tried in order, after a byte order mark. A list has too few letters for any guess by statistics.
ENCODINGS = ["utf-8", "cp1252"]
NOT_A_LIST = gettext_noop("This kind of file cannot be read. The Tafel reads JSON, CSV and XLSX.")
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "ł": "l"})


def write(sheet: Sheet, suffix: str) -> bytes:
    content: bytes = import_module(f"tafel.sheets.{suffix}_file").write(sheet)
    return content


def file_name(sheet: Sheet, suffix: str) -> str:
    about = " ".join([sheet.title, *sheet.people.values()])
    about = slugify(about.lower().translate(UMLAUTS))[:60]
    series = summary.series_name(sheet.series_no) if sheet.series_no else ""
    return slugify(f"skat {timezone.localdate(sheet.started)} {about} {series}") + f".{suffix}"


def read(file: IO[bytes], running: bool = False) -> Reading:
    """By its content: a name says little after a trip through a messenger."""
    content = file.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise Refusal(limits.FILE_TOO_LARGE)
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content, running)
    text = UnicodeDammit(content, user_encodings=ENCODINGS).unicode_markup or ""
    if "\0" in text or text.startswith("%PDF"):
        raise Refusal(NOT_A_LIST)
    if text.lstrip().startswith("{"):
        return json_file.read(text)
    return table_reader.read(csv_file.rows(text), running)


def _read_workbook(content: bytes, running: bool) -> Reading:
    """The first worksheet that holds a list."""
    worksheets = xlsx_file.worksheets(content)
    for title, rows in worksheets.items():
        try:
            reading = table_reader.read(rows, running)
        except NoList:
            continue
        if len(worksheets) > 1:
            reading.notices.append(
                gettext("Only the worksheet “%(text)s” was read.") % {"text": title}
            )
        return reading
    raise NoList
