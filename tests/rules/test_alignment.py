import pytest
from hypothesis import given
from hypothesis import strategies as st

from tafel.rules.alignment import DROPPED, align, is_twin, ordered, same_game
from tafel.rules.house import Scoring
from tests.rules.talk import played, table, typed

X, Y, Z = typed(48, 0, 0), typed(0, 24, 0), typed(0, 0, 20)
BIERLACHS = {"scoring": Scoring.BIERLACHS}


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (
            played("Kreuz mit 1", table(4, 1, **BIERLACHS), 3),
            played("Kreuz ohne 1", table(4, 2, **BIERLACHS), 3),
        ),
        (played("Grand mit 1, Hand"), played("Grand mit 1, Hand", table(bock=2, with_bock=True))),
        (played("Kreuz mit 1"), typed(0, 24, 0)),
        (played("Kreuz mit 1", table(bock=2, with_bock=True)), typed(0, 24, 0)),
        (typed(0, 0, 0), typed(0, 0, 0, deal=table(dealer=2))),
    ],
)
def test_the_same_game_whatever_its_points(a, b):
    assert same_game(a, b)
    assert same_game(b, a)


@pytest.mark.parametrize(
    "other",
    [
        played("Kreuz mit 3", declarer=1),
        played("Kreuz mit 3, verloren"),
        played("Kreuz mit 2"),
        played("Grand mit 1"),
        typed(0, 50, 0),
    ],
)
def test_another_game(other):
    assert not same_game(played("Kreuz mit 3"), other)


@pytest.mark.parametrize(
    ("waiting", "saved", "slots"),
    [
        ([X, Y, Z, Y, X], [X, Y], [1, 3, 4, 4, 4]),  # a saved game is matched once
        ([X, Y, Z], [X, Z], [1, 2, 3]),  # the other phone missed Y
        ([X, Z], [X, Y, Z], [1, 5]),
        ([Y, Y], [Y], [1, 2]),
        ([X, Y, Z], [Z], [0, 0, 1]),
        ([X], [Y], [2]),
    ],
)
def test_two_lists_side_by_side(waiting, saved, slots):
    assert align(waiting, saved, [2 * len(saved)] * len(waiting)) == slots


def test_a_game_whose_spitzen_two_phones_counted_differently_is_matched_unless_a_sure_twin_is():
    mit_1, mit_2 = played("Grand mit 1, verloren"), played("Grand mit 2, verloren")
    assert align([mit_1], [mit_2], [2]) == [1]
    assert align([mit_1], [mit_2, mit_1], [4]) == [3]


def test_a_game_with_no_twin_goes_where_the_clock_puts_it():
    assert align([X], [Y, Z], [2]) == [2]


@given(st.lists(st.integers(DROPPED, 8), min_size=1, max_size=6), st.data())
def test_any_choice_can_be_put_in_order_and_stays_chosen(slots, data):
    kept = data.draw(st.integers(0, len(slots) - 1))
    result = ordered(slots, kept)
    placed = [slot for slot in result if slot != DROPPED]
    twins = [slot for slot in placed if is_twin(slot)]
    assert result[kept] == slots[kept]
    assert placed == sorted(placed)
    assert len(twins) == len(set(twins))
    assert [slot == DROPPED for slot in result] == [slot == DROPPED for slot in slots]
