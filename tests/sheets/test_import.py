import io
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tafel import limits
from tafel.models import Partie
from tests.cast import HERZ, Phone, reason, upload, words

BARE = "Anna;Jörg;Cem\n30;;\n;-48;\n;;72\n20;;\n"
NUMBERED = "Nr.;Anna;Jörg;Cem\n1;30;;\n2;;-48;\n3;;;72\n4;20;;\n"
SUMMED = NUMBERED + "Summe;50;-48;72\n"
RUNNING = "Nr.;Anna;Jörg;Cem\n1;30;;\n2;;-48;\n3;;;72\n4;50;;\n"
GAMES = [[30, 0, 0], [0, -48, 0], [0, 0, 72], [20, 0, 0]]


def notices(phone):
    return " ".join(map(str, phone.get().context["messages"]))


def workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append([])
    for row in text.splitlines():
        cells = [float(cell) if cell.lstrip("-").isdigit() else cell for cell in row.split(";")]
        book.active.append([None, *cells])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        SUMMED,
        SUMMED.encode("cp1252"),
        SUMMED.encode("utf-8-sig"),
        SUMMED.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
        SUMMED.replace(";", ", "),
        SUMMED.replace("\n", "\r"),
        SUMMED.replace("\n", "\n;;;\n\n"),
        SUMMED.replace("Nr.", "SPIEL").replace("Summe", "GESAMT:"),
        SUMMED.replace("Nr.", "").replace("Summe", ""),
        SUMMED.replace("Nr.", "Blatt").replace("Summe", "Zusammen"),
        SUMMED.replace("30", "+30,00").replace("-48", "−48").replace(";;\n", ";-;x\n"),
        SUMMED.replace("3;", "Zwischensumme;30;-48;0\n3;"),
        SUMMED.replace("3;", "Summe;30;-48;0\n3;"),
        SUMMED.replace("Summe", "5;;;\n6;;;\nSumme"),
        "Skatabend, Freitag, 12.03.2026\nOrt;Zur Linde\n\n"
        + SUMMED
        + "Platz;2;3;1\nGeführt von Cem",
        "sep=;\n" + SUMMED,
        BARE + "50;-48;72\n",
        BARE + "Summe\n50;-48;72\n",
        SUMMED.replace("Summe", "Spielpunkte") + ";2;3;1\n;;1;",
        SUMMED.replace("3;", "Runde 1;30;-48;0\n3;").replace("Summe", "Runde 2;20;0;72\nSumme"),
        SUMMED.replace("Cem\n", "Cem\n;Punkte;Punkte;Punkte\n"),
        SUMMED.replace("Cem\n1;30;;", "Cem;Eingepasst;Anmerkung\n1;30;;;;Herz mit 2"),
        SUMMED.replace("Summe", "Schreiber:;Anna\nSumme"),
        workbook("Skat 2026\n" + SUMMED),
    ],
    ids=range(24),
)
def test_a_hand_kept_sheet_however_it_was_saved(content):
    phone = Phone.importing(content)
    assert (phone.players("name"), phone.games()) == (["Anna", "Jörg", "Cem"], GAMES)
    assert notices(phone) == ""


@pytest.mark.parametrize("content", [BARE, NUMBERED])
def test_without_a_sum_row_the_reading_is_named_and_the_other_offered(content):
    phone = Phone.importing(content)
    page = phone.text()
    assert "Keine Summenzeile bestätigt das. Als laufende Summen einlesen" in page
    assert phone.games() == GAMES


@pytest.mark.parametrize("passed", ["-;-;-", "x;x;x", "eingepasst;;", "–;–;–;keiner wollte"])
@pytest.mark.parametrize("title", ["", "Skatabend;Freitag\n"])
def test_a_first_game_that_all_passed_is_not_the_header(title, passed):
    phone = Phone.importing(title + BARE.replace("Cem\n", f"Cem;Notiz\n{passed}\n"))
    assert (phone.players("name"), phone.games()) == (["Anna", "Jörg", "Cem"], [[0, 0, 0], *GAMES])


def test_running_totals_on_request_or_where_the_sums_show_them():
    assert Phone.importing(RUNNING, running="1").games() == GAMES
    phone = Phone.importing(RUNNING + "Summe;50;-48;72")
    assert "laufende Summen" in notices(phone)
    assert phone.games() == GAMES
    filled = "Anna;Jörg;Cem\n30;0;0\n30;-48;0\n30;-48;72\n50;-48;72\n"
    assert "laufende Summen" in reason(upload(filled))
    assert Phone.importing(filled, running="1").games() == GAMES


def test_a_sum_row_that_does_not_match_is_reported():
    phone = Phone.importing(SUMMED.replace("50", "60"))
    assert "Zeile 6 stimmen nicht mit den Spielen überein: Anna hat 50, nicht 60" in notices(phone)
    assert phone.games() == GAMES


@pytest.mark.parametrize("name", ["Schneider", "Schwarz", "Bock", "Geber", "Runde", "Augen", "G"])
def test_a_player_may_be_called_like_a_column(name):
    phone = Phone.importing(SUMMED.replace("Cem", name))
    assert (phone.players("name")[2], phone.games()) == (name, GAMES)


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        (NUMBERED.replace("1;", "Übertrag;100;200;-50\n1;"), "Zeile 2 („Übertrag“) ist kein Spiel"),
        (NUMBERED + "Tisch;3;;", "Zeile 6 („Tisch“) ist kein Spiel"),
        (NUMBERED.replace("Cem\n1;30;;", "Cem;Farbe\n1;30;;;Herz"), "Spalte „Farbe“"),
        (NUMBERED.replace("Cem\n1;30;;", "Cem;Ausgang\n1;30;;;verloren"), "Zahlen: Spiel 1"),
    ],
    ids=range(4),
)
def test_what_is_left_out_is_named(content, notice):
    phone = Phone.importing(content)
    assert notice in notices(phone)
    assert phone.games() == GAMES


def test_a_club_sheet_has_its_bonuses_in_the_footer():
    footer = "Spielpunkte;50;-48;72\n+50;100;-50;50\nGegner;40;0;40\nEndergebnis;190;-98;162"
    phone = Phone.importing(NUMBERED + footer)
    assert notices(phone) == "Zählweise, den Zahlen nach: Turnierwertung."
    assert phone.games() == [[80, 0, 0], [40, -98, 40], [0, 0, 122], [70, 0, 0]]


def test_of_several_worksheets_the_one_with_the_list_is_read_and_named():
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(SUMMED))), io.BytesIO()
    book.active = book.create_sheet("Notizen")
    book.active.append(["Bier holen"])
    book.save(file)
    phone = Phone.importing(file.getvalue())
    assert (notices(phone), phone.games()) == (
        "Gelesen wurde nur das Tabellenblatt „Sheet“.",
        GAMES,
    )


def test_no_line_is_refused_over_who_would_have_sat_out():
    phone = Phone.importing("Nr;A;B;C;D\n1;30;;;\n2;;;;\n3;eingepasst\n4;;;;18")
    assert phone.games() == [[30, 0, 0, 0], [0] * 4, [0] * 4, [0, 0, 0, 18]]


@pytest.mark.parametrize(
    ("content", "scoring"),
    [
        ("A;B;C\n80;;\n40;-110;40\n", "tournament"),
        ("A;B;C\n60;;\n30;;30\n;18;18\n", "plus"),
        ("A;B;C\n-60;;\n-30;;-30\n;-18;-18\n", "bierlachs"),
    ],
)
def test_the_way_of_counting_is_told_by_the_numbers(content, scoring):
    phone = Phone.importing(content)
    assert "den Zahlen nach" in notices(phone)
    assert phone.partie.rules.scoring == scoring


def test_a_number_changed_in_the_export_counts_and_is_pointed_out():
    phone = Phone.start()
    phone.enter({"declarer": 1, **HERZ})
    copy = Phone.importing(phone.get("export.csv").content.replace(b";30;", b";40;"))
    assert "nur die Zahlen: Spiel 1" in notices(copy)
    assert copy.games() == [[40, 0, 0]]


def bomb():
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (limits.UNPACKED_BYTES + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (NUMBERED.replace("72", "7z"), "Zeile 4: „7z“ ist keine ganze Zahl"),
        (NUMBERED.replace("72", "?"), "Zeile 4: „?“ ist keine ganze Zahl"),
        (NUMBERED.replace("72", "7,5"), "Zeile 4: „7,5“ ist keine ganze Zahl"),
        (NUMBERED.replace("2;;-48", "2;30;-48"), "Zeile 3: Es schreibt nur der Alleinspieler"),
        (NUMBERED.replace("Cem", "anna"), "Zeile 1: „anna“ gibt es zweimal"),
        (NUMBERED.replace("Cem", ""), "Zeile 4: 72 steht in einer Spalte"),
        ("30;;\n;48;\n", "keine Zeile mit den Namen"),
        ("\n\n", "leer"),
        ("%PDF-1.4", "JSON, CSV und XLSX"),
        (bytes(range(256)), "JSON, CSV und XLSX"),
        (workbook(SUMMED)[:-100], "Arbeitsmappe lässt sich nicht lesen"),
        ('{"format": 2}', "Format 2"),
        ('{"format": 1, "players": 3}', "$.players"),
        ("A;B;C\n" + "18;;\n" * 2001, "2.000 Spiele"),
        (b"x" * (limits.FILE_BYTES + 1), "2 MB"),
        (b"x" * (2 * limits.FILE_BYTES), "2 MB"),
        (bomb(), "10 MB"),
    ],
    ids=range(17),
)
def test_an_unreadable_file_names_row_and_cause_and_stores_nothing(content, cause):
    response = upload(content)
    assert response.status_code in (413, 422)
    assert cause in words(response)
    assert not Partie.objects.exists()


CELLS = [
    "",
    "",
    "Anna",
    "B",
    "C",
    "30",
    "-60",
    "0",
    "1",
    "Summe",
    "Geber",
    "Setzt aus",
    '"',
    "1.071",
]
CELLS += ["Alleinspieler", "Regeln", "Am Tisch", "Ausgang", "Spiel", "Ramsch", "Bock", "Bierlachs"]


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=7), max_size=5), st.booleans())
def test_odd_tables_never_cause_a_server_error(rows, headed):
    text = "Nr.;Anna;B;C;" * headed + "\n".join(";".join(row) for row in rows)
    response = upload(text + "\n")
    assert response.status_code in (302, 422)
    if response.status_code == 302:
        assert Phone(response["Location"]).get().status_code == 200
