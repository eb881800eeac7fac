"""What the Tafel says about later series."""

import pytest

from tests.cast import PASSED, Phone

LOST = "Anna hat den Bierlachs verloren"


@pytest.mark.parametrize(("length", "said"), [(6, "Serie 2: 3 von 6"), (0, "Serie 2: 3. Spiel")])
def test_a_later_series_shows_its_length_and_progress(length, said):
    writer = Phone.start(length=length)
    writer.enter(PASSED)
    writer.do("series", number=1)
    writer.enter(PASSED, PASSED)
    assert f"Spiel 4 {said}" in writer.text()


def test_after_a_lost_bierlachs_the_next_series_starts_a_new_one():
    writer = Phone.start(scoring="bierlachs", bierlachs_limit=301)
    writer.enter({"points_2": -288}, {"points_1": -336})
    assert LOST in writer.text()
    assert "beginnt ein neuer Bierlachs" in writer.text("series")
    assert "Zur vollen Serie" not in writer.text("series")
    writer.do("series", number=1)
    assert LOST not in writer.text()
    writer.enter({"points_2": -48})
    assert "Neuer Bierlachs ab Serie 2: Anna 0, Bernd −48, Cem 0" in writer.text()
    assert "verloren und zahlt" not in writer.text()
    writer.enter({"points_3": -336})
    assert "Cem hat den Bierlachs verloren" in writer.text()


def test_a_bierlachs_that_nobody_has_lost_goes_on_in_the_next_series():
    writer = Phone.start(scoring="bierlachs", bierlachs_limit=301)
    writer.enter({"points_1": -288})
    assert "Zur vollen Serie wären es noch 35 Spiele" in writer.text("series")
    writer.do("series", number=1)
    assert "Neuer Bierlachs" not in writer.text()
    writer.enter({"points_1": -48})
    assert LOST in writer.text()


def test_a_bierlachs_lost_in_the_last_game_of_a_series_is_announced():
    writer = Phone.start(scoring="bierlachs", bierlachs_limit=301, length=3)
    writer.enter(PASSED, PASSED, {"points_1": -336})
    assert LOST in writer.text()
    writer.enter(PASSED)
    assert "Neuer Bierlachs ab Serie 2" in writer.text()
