"""Who is ranked, under which rules, and for what money, in a Partie and in each of its series."""

import pytest
from bs4 import BeautifulSoup

from tafel.files.pictures.evening import poster_of
from tafel.partie.storage import sheet_of
from tests.cast import PASSED, Phone, words
from tests.file_contents import csv_rows, pdf_pages, printed

LOSSES = {"stakes": "losses", "per_loss": "0,50", "per_later_loss": "1"}


def places(phone, **query):
    page = BeautifulSoup(phone.get("standings", **query).content, "html.parser")
    rows = (list(row.stripped_strings) for row in page.select(".places tbody tr"))
    return [f"{rank}. {name} {total}" for rank, name, _, total in rows]


def test_who_never_sat_through_a_game_has_no_column_and_no_place():
    writer = Phone.start(4)
    writer.do("players", leave=4)
    writer.enter({"points_1": -36}, {"points_2": -40}, {"points_3": -44})
    writer.do("stakes", stakes="points", per_point="1")
    assert "Dörte" not in writer.text("close")
    writer.do("close")
    assert places(writer) == ["1. Anna −36", "2. Bernd −40", "3. Cem −44"]
    assert "Anna gewinnt" in writer.text("standings")
    assert "Dörte" not in writer.text("standings")
    known = BeautifulSoup(writer.client.get("/").content, "html.parser").select_one(".known-people")
    assert " ".join(known.stripped_strings) == "Anna −36 Bernd −40 Cem −44"
    for suffix, text in printed(writer).items():
        assert "Dörte" not in text, suffix
    assert "doerte" not in writer.get("export.pdf")["Content-Disposition"]
    assert writer.players("rank") == [1, 2, 3, None]
    poster = poster_of(sheet_of(writer.partie), "french")
    assert [place.name for place in poster.places] == ["Anna", "Bernd", "Cem"]


def test_a_newcomer_has_no_place_until_a_game_of_theirs_stands(writer):
    writer.enter({"points_1": -36})
    writer.do("players", join="Dörte")
    three = ["1. Bernd 0", "1. Cem 0", "3. Anna −36"]
    assert places(writer) == three
    game = writer.enter(PASSED)
    assert "1. Dörte 0" in places(writer)
    writer.do(f"{game}/delete")
    assert places(writer) == three
    assert not any("Dörte" in text for text in printed(writer).values())


def test_the_start_page_orders_a_tie_as_the_endstand_does():
    writer = Phone.start(scoring="tournament")
    writer.enter({"points_1": 146}, {"points_2": 73}, {"points_2": 73})
    assert places(writer) == ["1. Bernd 146", "2. Anna 146", "3. Cem 0"]
    assert "Bernd 146 Anna 146 Cem 0" in words(writer.client.get("/"))


def test_a_finished_series_keeps_its_pdf_after_later_changes():
    writer = Phone.start(length=3)
    writer.enter({"points_1": 18}, {"points_2": -40}, {"points_3": 22})
    (before,) = pdf_pages(writer, series=1)
    writer.do("rules", with_ramsch=1, with_kontra=1, length=4)
    assert pdf_pages(writer, series=1) == [before]
    assert "Ramsch" not in pdf_pages(writer)[0]
    writer.do("players", join="Dörte")
    writer.enter({"points_4": 48})
    assert pdf_pages(writer, series=1) == [before]
    first, second = pdf_pages(writer)
    assert not any(later in first for later in ("Ramsch", "Kontra", "Dörte"))
    assert all(later in second for later in ("Ramsch", "Kontra", "Dörte"))
    assert "Ramsch" not in writer.text("standings", series=1)


def test_a_series_lists_and_ranks_only_who_sat_in_it():
    writer = Phone.start(length=2)
    writer.enter({"points_1": -36}, {"points_2": -40})
    writer.do("players", join="Dörte")
    writer.do("players", leave=2)
    writer.enter({"points_4": -48}, {"points_3": -20})
    assert places(writer, series=1) == ["1. Cem 0", "2. Anna −36", "3. Bernd −40"]
    assert places(writer, series=2) == ["1. Anna 0", "2. Cem −20", "3. Dörte −48"]
    assert places(writer) == ["1. Cem −20", "2. Anna −36", "3. Bernd −40", "4. Dörte −48"]
    for number, away in [(1, "Dörte"), (2, "Bernd")]:
        assert away not in writer.text("standings", series=number)
        assert away not in writer.get("export.json", series=number).content.decode()
        for suffix, text in printed(writer, series=number).items():
            assert away not in text, suffix
    *_, closing = pdf_pages(writer)
    assert "1. Cem −20 0 1 2. Anna −36 0 1 3. Bernd −40 0 1 4. Dörte −48 0 1" in closing


@pytest.fixture
def two_series():
    """Bernd loses five games in the first, and one in the second."""
    writer = Phone.start(length=5)
    writer.enter(*[{"points_2": -36}] * 6)
    return writer


def test_money_is_settled_by_series_and_the_evening_is_their_sum(two_series):
    two_series.do("stakes", **LOSSES)
    assert "Bernd zahlt 3,50 € in die Kasse" in two_series.text("standings", series=1)
    assert "Bernd zahlt 0,50 € in die Kasse" in two_series.text("standings", series=2)
    assert "Bernd zahlt 4,00 € in die Kasse" in two_series.text("standings")
    assert ["Betrag in €", "0,00", "-4,00", "0,00"] in [row[:4] for row in csv_rows(two_series)]
    first, second = pdf_pages(two_series)
    assert "Betrag 0,00 € −3,50 € 0,00 €" in first
    assert "Betrag 0,00 € −0,50 € 0,00 €" in second
    assert "Betrag gesamt 0,00 € −4,00 € 0,00 €" in second


def test_points_are_rounded_to_cents_in_each_series():
    writer = Phone.start(length=1)
    writer.enter({"points_1": 35}, {"points_1": 35})
    writer.do("stakes", stakes="points", per_point="1/10")
    assert "Cem zahlt 0,08 € an Anna" in writer.text("standings")  # 3.5 cents make 4, twice


@pytest.mark.parametrize("number", [1, 2])
def test_stakes_saved_on_the_page_of_a_series_leave_the_other_alone(two_series, number):
    two_series.do("stakes", **LOSSES)
    saved = two_series.do(f"stakes?series={number}", stakes="points", per_point="1")
    assert saved["Location"] == f"{two_series.path}standings?series={number}#money"
    stakes = [each["stakes"] for each in two_series.export()["series"]]
    assert stakes.pop(number - 1) == {"per_point": "1"}
    assert stakes == [{"per_loss": 50, "per_later_loss": 100}]


def test_the_stakes_of_the_last_series_hold_for_those_to_come_and_it_says_so(two_series):
    assert "Für Serie 2 und alle weiteren." in two_series.text("standings", series=2)
    assert "alle weiteren" not in two_series.text("standings", series=1)
    two_series.do("stakes?series=2", **LOSSES)
    two_series.do("series", number=2)
    two_series.enter({"points_3": -40})
    assert "Cem zahlt 0,50 € in die Kasse" in two_series.text("standings", series=3)


def test_stakes_saved_through_htmx_answer_with_the_same_series(two_series):
    address = f"{two_series.path}stakes?series=1"
    answer = words(two_series.client.post(address, LOSSES, HTTP_HX_REQUEST="true"))
    assert "Bernd zahlt 3,50 € in die Kasse" in answer
    assert "Serie 1 exportieren" in answer


def test_an_evening_of_different_stakes_names_both(two_series):
    two_series.do("stakes?series=1", **LOSSES)
    two_series.do("stakes?series=2", stakes="points", per_point="1")
    page = two_series.text("standings")
    assert "Bernd zahlt 0,36 € an Anna" in page
    assert "Bernd zahlt 3,50 € in die Kasse" in page
    assert "Bernd −4,22 €" in page
    assert "Serie 1: Verlustspielgeld" in page


def test_verlustspielgeld_shows_its_rates_and_the_total_for_the_kasse(writer):
    writer.enter(*[{"points_2": -36}] * 5, {"points_3": -40})
    writer.do("stakes", **LOSSES)
    settled = BeautifulSoup(writer.watcher().get("standings").content, "html.parser")
    money = " ".join(settled.select_one("#settled").get_text(" ").split())
    assert "Anna 0,00 € Bernd −3,50 € Cem −0,50 €" in money
    assert "Kasse 4,00 €" in money
    rates = money.split("Verlustspielgeld")[1]
    assert rates.index("0,50 €") < rates.index("1,00 €")


def test_after_werten_the_next_series_adds_up_and_a_revanche_does_not(writer):
    writer.enter({"points_1": 18})
    writer.do("close")
    page = BeautifulSoup(writer.get("standings").content, "html.parser")
    choices = [list(key.stripped_strings) for key in page.select(".play-again .key")]
    assert choices == [
        ["Nächste Serie", "In dieser Partie weiter, die Serien zählen zusammen"],
        ["Revanche", "Eine eigene Partie, alle fangen bei null an"],
    ]
    assert "Revanche" not in writer.watcher().text("standings")

    assert Phone(writer.do("revanche")["Location"]).players() == [0, 0, 0]
    writer.do("series", number=1)
    writer.enter({"points_1": 20})
    assert writer.players() == [38, 0, 0]
    assert places(writer, series=2)[0] == "1. Anna 20"
