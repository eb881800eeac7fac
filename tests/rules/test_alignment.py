from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tafel.rules.alignment import DROPPED, TimedLine, align, is_twin, ordered, same_game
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
    assert align(list(map(TimedLine, waiting)), list(map(TimedLine, saved))) == slots


def at(minute, line):
    return TimedLine(line, datetime(2025, 3, 14, 20, tzinfo=UTC) + timedelta(minutes=minute))


@pytest.mark.parametrize(("minute", "slot"), [(-20, 0), (-1, 0), (1, 2), (20, 2)])
def test_games_of_different_value_are_two_in_the_order_of_their_times(minute, slot):
    assert align([at(minute, played("Grand mit 1"))], [at(0, played("Grand mit 3"))]) == [slot]


@pytest.mark.parametrize(("minute", "slot"), [(-20, 0), (-6, 0), (-4, 1), (4, 1), (6, 2)])
def test_equal_games_are_one_only_if_entered_at_about_the_same_time(minute, slot):
    assert align([at(minute, X)], [at(0, X)]) == [slot]


def test_of_two_equal_games_the_closer_in_time_is_the_twin():
    assert align([at(3, X)], [at(0, X), at(3, X)]) == [3]


def test_a_game_with_no_twin_goes_where_the_clock_puts_it():
    assert align([at(3, X)], [at(0, Y), at(6, Z)]) == [2]
    assert align([at(3, X)], [at(6, Y), TimedLine(Z)]) == [0]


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
