import io
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests import reference
from tests.cast import HERZ, PASSED, Phone
from tests.evenings import evening
from tests.file_contents import csv_rows, pdf_pages, worksheet
from tests.server import command


def test_the_pdf_of_the_paper_list_shows_the_figures_of_the_real_sheet():
    phone = Phone.start(4, scoring="tournament")
    phone.enter(*map(reference.fields, reference.rows("paper_list_40.csv")))
    phone.do("stakes", stakes="losses", per_loss="0,50", per_later_loss="1")
    (page,) = pdf_pages(phone)
    assert "A) Spielpunkte 421 9 275 595" in page
    assert "B) Endergebnis 1071 239 755 1175" in page
    assert "Betrag −0,50 € −3,50 € 0,00 € 0,00 €" in page
    assert "Abweichung" not in page


@pytest.mark.parametrize(("players", "games", "pages"), [(3, 1, 1), (5, 60, 1), (3, 37, 2)])
def test_a_series_takes_one_page_and_the_last_ends_at_the_tafels_totals(players, games, pages):
    phone = Phone.start(["Łukasz", "Şükrü", "Дмитрий", "<b>", "=1+1"][:players])
    phone.enter(*evening(games, players))
    printed = pdf_pages(phone)
    assert len(printed) == pages
    assert " ".join(map(str, phone.players())).replace("-", "−") + " Platz" in printed[-1]
    assert all(name in printed[-1] for name in phone.players("name"))
    assert len(pdf_pages(phone, series=pages)) == 1


@pytest.mark.parametrize(("players", "scoring"), [(3, "classic"), (4, "tournament")])
def test_the_pdf_of_an_empty_partie_is_a_blank_list(players, scoring):
    phone = Phone.start(players, scoring=scoring)
    phone.do("stakes", stakes="points", per_point="1")
    (page,) = pdf_pages(phone)
    head, footer = page.split("Σ")
    assert all(name in head for name in phone.players("name"))
    assert head.endswith(" ".join(str(no) for no in range(1, 12 * players + 1)) + " ")
    assert footer.endswith("Platz Betrag Unterschriften")
    assert not re.search(r"\d", re.sub(r"× \d+", "", footer))  # but for the bonuses' labels


def test_typed_numbers_that_depart_from_the_formula_get_a_row_of_their_own():
    phone = Phone.start(scoring="tournament")
    phone.enter({"points_1": 30}, {"points_2": -110, "points_3": 40})
    assert "Abweichung −90 0 0 B) Endergebnis 30 −110 40" in pdf_pages(phone)[0]
    footer = {row[0]: row[1:4] for row in csv_rows(phone)}
    assert (footer["Abweichung"], footer["Endergebnis"]) == (
        ["-90", "0", "0"],
        ["30", "-110", "40"],
    )


def test_csv_for_german_excel():
    phone = Phone.start(["=1+1", "Jörg", "Cem"], with_ramsch=1)
    phone.enter({"declarer": 2, **HERZ}, {"game": "ramsch", "declarer": 1, "augen": 70})
    phone.enter({"points_3": -48})
    response = phone.get("export.csv")
    assert response.content.startswith("\ufeffNr.;'=1+1;Jörg;Cem;Geber;".encode())
    assert response["Content-Disposition"].endswith('-11-joerg-cem.csv"')
    _, herz, ramsch, typed, total, *_ = csv_rows(phone)
    assert herz[:10] == ["1", "", "30", "", "'=1+1", "", "Jörg", "gewonnen", "Herz", "2"]
    assert (ramsch[1], total[:4]) == ("-70", ["Summe", "-70", "30", "-48"])
    assert not any(typed[8:])


def test_xlsx_has_real_numbers_text_names_and_the_columns_of_the_csv():
    phone = Phone.start(["=1+1", "Jörg", "Cem"])
    phone.enter({"points_2": -60})
    page = worksheet(phone)
    assert (page["B1"].value, page["B1"].data_type, page["C2"].value) == ("=1+1", "s", -60)
    assert (page.freeze_panes, page.print_title_rows) == ("B2", "$1:$1")
    assert [cell.value for cell in page[1]][2:] == csv_rows(phone)[0][2:]


def test_the_libraries_load_only_when_used(tmp_path):
    program = (
        "import sys, config.asgi, config.urls;"
        "print({'reportlab', 'openpyxl', 'xlsxwriter'} & set(sys.modules))"
    )
    how = command(SKAT_TAFEL_DATA=str(tmp_path), DJANGO_SETTINGS_MODULE="config.settings")
    assert subprocess.check_output(**how | {"args": [sys.executable, "-c", program]}) == b"set()\n"


@pytest.mark.parametrize("games", [0, 5])
def test_the_pdf_shades_both_who_sit_out_at_a_table_of_five(games):
    phone = Phone.start(5, length=5)
    phone.enter(*[PASSED] * games)
    (page,) = PdfReader(io.BytesIO(phone.get("export.pdf").content)).pages
    boxes = [box for box, operator in page.get_contents().operations if operator == b"re"]
    lefts = sorted({left for left, *_ in boxes})
    tops = sorted({top for _, top, *_ in boxes}, reverse=True)
    shaded = [[lefts.index(box[0]) + 1 for box in boxes if box[1] == top] for top in tops]
    assert shaded == [[1, 4], [2, 5], [1, 3], [2, 4], [3, 5]]
