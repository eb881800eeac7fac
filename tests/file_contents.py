"""What a Partie's exports hold, as text, and a workbook to import."""

import csv
import io

import openpyxl
from pypdf import PdfReader


def pdf_pages(phone, **query):
    pages = PdfReader(io.BytesIO(phone.get("export.pdf", **query).content)).pages
    assert all(round(page.mediabox.height) == 842 for page in pages)
    return [" ".join(page.extract_text().split()) for page in pages]


def csv_rows(phone, **query):
    text = phone.get("export.csv", **query).content.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=";"))


def worksheet(phone, **query):
    return openpyxl.load_workbook(io.BytesIO(phone.get("export.xlsx", **query).content)).active


def printed(phone, **query):
    """By suffix, all the text of each export that people read."""
    cells = (cell for row in worksheet(phone, **query).values for cell in row if cell is not None)
    return {
        "pdf": " ".join(pdf_pages(phone, **query)),
        "csv": " ".join(cell for row in csv_rows(phone, **query) for cell in row if cell),
        "xlsx": " ".join(map(str, cells)),
    }


def workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append([])
    for row in text.splitlines():
        cells = [float(cell) if cell.lstrip("-").isdigit() else cell for cell in row.split(";")]
        book.active.append([None, *cells])
    book.save(file)
    return file.getvalue()
