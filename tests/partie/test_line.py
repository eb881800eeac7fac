from uuid import uuid4

import pytest

from tests.cast import HERZ, PASSED, Phone, reason
from tests.evenings import evening


def test_a_correction_changes_its_line_and_no_other():
    writer = Phone.start(scoring="tournament")
    game = writer.enter(*evening(2, 3), {"declarer": 1, **HERZ})
    writer.enter(*evening(7, 3))
    before, totals, lost = writer.games(), writer.players(), writer.players("lost")
    writer.do(game, declarer=1, **HERZ | {"outcome": "lost"})
    assert writer.games() == [*before[:2], [-110, 40, 40], *before[3:]]
    assert writer.players() == [totals[0] - 190, totals[1] + 40, totals[2] + 40]
    assert writer.players("lost")[0] == lost[0] + 1


def test_a_changed_line_shows_what_stood_there_and_can_be_put_back(writer):
    game = writer.enter({"points_1": 30})
    writer.do(game, points_2=48)
    assert "vorher Anna +30 +48" in writer.text()
    assert "Vorher: Anna +30" in writer.watcher().text(game)
    writer.do(f"{game}/revert")
    assert writer.games() == [[30, 0, 0]]


@pytest.mark.parametrize(
    ("first", "correction", "note"),
    [
        ({"points_1": 30}, {"points_1": 48}, "vorher +30"),
        ({"points_1": 30}, {"points_2": 30}, "vorher Anna +30"),
        ({"points_1": 30}, PASSED, "vorher Anna +30"),
        ({"points_1": 30}, {"declarer": 1, **HERZ}, "geändert"),
        (PASSED, {"points_1": 30}, "vorher 0"),
    ],
)
def test_a_corrected_line_names_whose_points_they_were(writer, first, correction, note):
    writer.do(writer.enter(first), **correction)
    assert note in writer.text()


def test_a_calculated_line_reopens_in_the_calculator(writer):
    game = writer.enter({"declarer": 2, "side": "mit", "schneider": 1, **HERZ})
    page = writer.get(game).content.decode()
    assert 'value="herz-2" checked' in page
    assert "mit 2, Spiel 3, Schneider 4, mal Herz 10 = 40" in page


def test_a_line_says_how_its_number_came_about():
    writer = Phone.start(scoring="tournament")
    game = writer.enter({"declarer": 2, **HERZ, "outcome": "lost"})
    assert "mal Herz 10 = 30, doppelt −60, −50 = −110" in writer.text(game)


def test_a_stale_correction_or_deletion_is_a_conflict(writer):
    game = writer.enter({"points_1": 30})
    seen = writer.get(game).context["game"].version
    writer.do(game, points_1=40, version=seen)
    writer.do(game, points_1=40, version=seen)  # a double tap
    assert writer.post(game, points_1=50, version=seen).status_code == 409
    assert writer.post(f"{game}/delete", version=seen).status_code == 409
    assert writer.games() == [[40, 0, 0]]


def test_the_dealer_of_a_line_can_be_corrected():
    writer = Phone.start(4)
    game = writer.enter({"points_2": 30})
    assert "Bernd gibt" in reason(writer.post(game, points_2=30, dealer=2))
    writer.do(game, points_2=30, dealer=3)
    writer.enter(PASSED)
    assert writer.games("out") == [[3], [4]]


def test_later_lines_move_up_and_back(writer):
    game = writer.enter({"points_1": 30})
    writer.enter({"points_2": 48})
    writer.do(f"{game}/delete")
    assert (writer.games(), writer.games("no")) == ([[0, 48, 0]], [1])
    writer.do(f"{game}/restore")
    assert writer.games() == [[30, 0, 0], [0, 48, 0]]


def test_undoing_the_last_line_hands_the_deal_back(writer):
    writer.do("players", dealer=3)
    writer.do(f"{writer.enter(PASSED)}/delete")
    writer.enter(PASSED)
    assert writer.games("dealer") == [3]


def test_a_forgotten_game_is_inserted_once(writer):
    writer.enter({"points_1": 18})
    later = writer.enter({"points_3": 22, "dealer": 3})
    assert writer.get(f"{later}/insert").context["values"]["dealer"] == "2"
    forgotten = {"uid": uuid4(), "points_2": 20, "dealer": 2}
    writer.do(f"{later}/insert", **forgotten)
    writer.do(f"{later}/insert", **forgotten)
    assert writer.games() == [[18, 0, 0], [0, 20, 0], [0, 0, 22]]
    assert writer.games("dealer") == [1, 2, 3]
