from collections import Counter
from itertools import chain
from random import Random

import pytest

from tafel.rules.draw import Hall, by_lot, in_order, table_sizes
from tests import reference
from tests.rules.repeats import repeats


def drawn(players, series, seed=1, **more):
    return by_lot(Hall(range(1, players + 1), **more), series, Random(seed))


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(3, [3]), (5, [5]), (6, [3, 3]), (9, [3, 3, 3]), (13, [4, 3, 3, 3]), (23, [4] * 5 + [3])],
)
def test_as_many_tables_of_four_as_possible(players, sizes):
    assert table_sizes(players) == sizes


def test_a_pair_that_meets_three_times_counts_three_repeats():
    assert repeats([[1, 2, 3], [2, 1, 4], [1, 5, 2]]) == 3


@pytest.mark.parametrize("players", [16, 20])
@pytest.mark.parametrize("seed", range(3))
def test_nobody_meets_twice_in_four_series(players, seed):
    plan = drawn(players, 4, seed)
    assert repeats(chain(*plan)) == 0
    assert all(sorted(chain(*seating)) == list(range(1, players + 1)) for seating in plan)


@pytest.mark.slow
@pytest.mark.parametrize("series", [2, 3, 4])
def test_the_lot_reaches_the_fewest_repeats_known(series):
    rows = [
        row for row in reference.rows("club/draw_best_found.csv") if row["rounds"] == str(series)
    ]
    best = {int(row["players"]): int(row["repeats"]) for row in rows}
    found = {players: repeats(chain(*drawn(players, series))) for players in best}
    assert len(found) == 43
    assert {players: n for players, n in found.items() if n > best[players]} == {}


@pytest.mark.parametrize(("players", "series"), [(23, 2), (22, 4), (25, 3), (41, 4)])
def test_the_tables_of_three_are_shared_out(players, series):
    small = Counter(chain(*(table for table in chain(*drawn(players, series)) if len(table) == 3)))
    times = [small[person] for person in range(1, players + 1)]
    assert max(times) - min(times) <= 1


def test_team_mates_sit_apart():
    teams = {person: f"Team {person % 6}" for person in range(1, 25)}
    for table in chain(*drawn(24, 3, teams=teams)):
        assert len({teams[person] for person in table}) == 4


def test_who_cannot_move_keeps_one_table():
    plan = drawn(20, 3, staying={7: 2, 9: 0})
    assert all(7 in seating[2] and 9 in seating[0] for seating in plan)
    assert repeats(chain(*plan)) == 0


def test_by_standing_the_first_four_sit_at_table_one():
    assert in_order(Hall([7, 6, 5, 4, 3, 2, 1])) == [[7, 6, 5, 4], [3, 2, 1]]
    assert in_order(Hall([7, 6, 5, 4, 3, 2, 1], staying={1: 0})) == [[7, 6, 5, 1], [4, 3, 2]]
