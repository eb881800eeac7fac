"""Names where room is short, and where the font lacks their signs."""

import io
from random import Random

import pytest
from PIL import ImageDraw
from pypdf import PdfReader

from tafel.files.fonts import printable, printable_names
from tafel.files.names import short_names, shortened, width
from tests.cast import Phone
from tests.file_contents import pdf_pages
from tests.tournament.cast import Organiser

TWINS = ["Hans-Joachim Müller", "Hans-Joachim Meier"]
EMOJI = ["🦊", "Anna 🍺", "Cem"]


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Wolfgang", "Hannelore", "Anna Schmidt"], ["Wolfgang", "Hannelore", "Anna Schmidt"]),
        (TWINS, ["H.-J. Müller", "H.-J. Meier"]),
        (["Anna Leutheusser-Schnarrenberger", "Cem"], ["Anna", "Cem"]),
        (["Anna Leutheusser-Schnarrenberger", "anna"], ["Anna L.", "anna"]),
        (["Dr. Schnarrenberger", "Dr. Eva Leutheusserin"], ["Dr. Schnarre…", "Eva"]),
        (["Konstantinos", "Konstantinas"], ["Kon…tinos", "Kon…tinas"]),
    ],
)
def test_at_a_table_of_five(names, short):
    assert list(short_names(dict(enumerate(names, 1)), 5).values()) == short


@pytest.mark.parametrize("room", [4, 5, 7])
def test_short_names_always_fit_and_differ(room):
    random = Random(room)
    pieces = ["Hans", "-", " ", "Joachim", "WWWWWW", "M.", "Müller", "🦊", "1"]
    for _ in range(60):
        made = ("".join(random.choices(pieces, k=random.randint(1, 6))) for _ in range(12))
        names = sorted({" ".join(name[:30].split()) for name in made} - {""})
        short = shortened(dict(enumerate(names, 1)), room).values()
        assert len(set(short)) == len(names), names
        assert max(map(width, short)) <= room


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Łukasz Şahin Дима −3 €",) * 2,
        ("Skat 🍻 am 👨‍👩‍👧 Freitag ❤️", "Skat am Freitag"),
        ("𝓐nna", "Anna"),
    ],
)
def test_what_the_font_lacks_is_left_out(text, printed):
    assert printable(text) == printed


@pytest.mark.parametrize(
    ("names", "printed"),
    [
        (EMOJI, ["Fox Face", "Anna", "Cem"]),
        (["Anna 🍺", "Anna 🦊", "Anna"], ["Anna (Beer Mug)", "Anna (Fox Face)", "Anna"]),
        (["👍🏻", "👍🏿"], ["Thumbs Up Sign", "Thumbs Up Sign 2"]),
        (["🇩🇪", "김민", "???"], ["D E", "Gim Min", "???"]),
    ],
)
def test_a_printed_name_stays_somebodys_own(names, printed):
    assert list(map(printable_names(names).get, names)) == printed


@pytest.fixture
def drawn(monkeypatch):
    """The texts that go into pictures."""
    texts, draw = [], ImageDraw.ImageDraw.text

    def recording(self, at, text, *more, **options):
        texts.append(text)
        draw(self, at, text, *more, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", recording)
    return texts


def test_emoji_in_a_partie_are_not_drawn_as_boxes(db, drawn):
    writer = Phone.start(EMOJI)
    writer.enter({"points_1": 48})
    writer.do("details", title="Skat 🍻 Abend", note="🎉")
    writer.get("result.png")
    assert {"Fox Face führt", "Anna"} <= set(drawn)
    (page,) = pdf_pages(writer)
    assert "Fox Face" in page
    for text in (" ".join(drawn), page):
        assert "Skat Abend" in text
        assert printable(text) == text


def test_emoji_in_a_tournament_are_not_drawn_as_boxes(db):
    organiser = Organiser.set_up(EMOJI)
    organiser.draw()
    for route in ("seats", "cards", "lists"):
        file = io.BytesIO(organiser.get(f"series/1/{route}.pdf").content)
        assert "Fox Face" in PdfReader(file).pages[0].extract_text(), route


def test_chart_picture_and_pdf_keep_long_names_apart(db, drawn):
    writer = Phone.start([*TWINS, "Cem"])
    writer.enter({"points_1": 48})
    curves = writer.get("standings").context["chart"].curves
    assert [curve.name for curve in curves] == ["H.-J. Müller", "H.-J. Meier", "Cem"]
    writer.get("result.png")
    assert {*TWINS, "H.-J. Müller", "H.-J. Meier"} <= set(drawn)
    assert all(name in pdf_pages(writer)[0] for name in TWINS)
