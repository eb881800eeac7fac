"""A Partie's title, date and note."""

import pytest
from bs4 import BeautifulSoup

from tafel.files.pictures.evening import poster_of
from tafel.partie.storage import sheet_of
from tests.cast import Phone, words
from tests.file_contents import printed

TITLE, NOTE = "Preisskat im Löwen", "SC Pik 7; Tisch 3"
DETAILS = {"title": TITLE, "date": "2025-03-14", "note": NOTE}


def form_of(response):
    page = BeautifulSoup(response.content, "html.parser")
    return {name: page.select_one(f"input[name={name}]").get("value", "") for name in DETAILS}


@pytest.mark.parametrize("games", [0, 1, 3])
def test_they_show_on_the_start_page_the_endstand_and_every_export(games):
    writer = Phone.start(length=2)
    writer.enter(*[{"points_1": 18}] * games)
    writer.do("details", **DETAILS)
    poster = poster_of(sheet_of(writer.partie), "french")
    shown = {
        "start": words(writer.client.get("/")),
        "Endstand": writer.watcher().text("standings"),
        "chat": writer.get("standings").context["text"],
        "picture": f"{poster.occasion} {poster.note}",
    }
    for where, text in [*(shown | printed(writer)).items(), *printed(writer, series=1).items()]:
        assert TITLE in text, where
        assert NOTE in text, where
        assert "14. März 2025" in text or "14.03.2025" in text, where
    export = writer.export()
    assert (export["title"], export["note"]) == (TITLE, NOTE)
    assert "skat-2025-03-14-preisskat-im-loewen" in writer.get("export.pdf")["Content-Disposition"]


@pytest.mark.parametrize("suffix", ["json", "csv", "xlsx"])
@pytest.mark.parametrize("games", [0, 1])
def test_they_come_back_by_import(writer, suffix, games):
    writer.enter(*[{"points_1": 18}] * games)
    writer.do("details", **DETAILS)
    copy = Phone.importing(writer.get(f"export.{suffix}").content)
    assert form_of(copy.get("details")) == DETAILS


@pytest.mark.parametrize(
    ("field", "typed", "named"),
    [
        ("title", "x" * 61, "„Titel“ ist zu lang"),
        ("note", "x" * 201, "„Notiz“ ist zu lang"),
        ("note", "Tisch\x073", "„Notiz“"),
        ("date", "2025-02-30", "„Datum“"),
        ("date", "0025-03-14", "„Datum“"),
        ("date", "Freitag", "„Datum“"),
    ],
)
def test_bad_input_is_named_and_kept(writer, field, typed, named):
    before, sent = writer.export(), DETAILS | {field: typed}
    refused = writer.post("details", **sent)
    assert refused.status_code == 422
    assert words(refused).count(named) == 1
    assert form_of(refused) == sent
    assert writer.export() == before


@pytest.mark.parametrize("typed", ["14.03.2025", "14.3.25", "2025-03-14"])
def test_a_date_may_be_typed_where_the_browser_has_no_picker(writer, typed):
    writer.do("details", date=typed)
    assert form_of(writer.get("details"))["date"] == "2025-03-14"


def test_they_can_be_changed_after_werten_and_taken_off(writer):
    writer.do("close")
    assert writer.do("details?from=standings", **DETAILS)["Location"].endswith("/standings")
    writer.do("details", title="", date="", note="")
    assert form_of(writer.get("details")) == {"title": "", "date": "2025-03-14", "note": ""}
    assert writer.export()["closed"] is True


def test_a_watcher_cannot_change_them(writer):
    assert writer.watcher().post("details", **DETAILS).status_code == 403
    assert writer.export()["title"] == ""
