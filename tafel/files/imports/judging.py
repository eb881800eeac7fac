"""Chooses among the possible readings of a sheet the one that its numbers confirm best."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from tafel.files.imports.list_rows import ListRow
from tafel.files.imports.oddness import ODD, Points, scoring_of
from tafel.files.imports.roles import Cells, Choices, Counting
from tafel.files.imports.row_roles import sort_rows
from tafel.files.imports.sorting import Assumption, Sorting

# By how much a reading has to cost more than the best to be ruled out. Most sheets hold single
# games, so it takes two numbers that no game gives to speak against that.
RULED_OUT = {Cells.SINGLE: 5, Cells.RUNNING: 2, Cells.RESTARTING: 2}
MOST_BARE_FOOTERS = 3  # unlabelled rows of points that may be left out without a doubt


class Judgement(NamedTuple):
    sorting: Sorting
    counting: Counting
    doubts: list[str]


def judge(rows: Sequence[ListRow], choices: Choices) -> Judgement:
    readings = _distinct([_best_with(rows, cells, choices) for cells in choices.cells])
    readings = [each for each in readings if not _is_far_fetched(each, readings[0])]
    best = min(readings, key=lambda each: each.cost)
    rivals = [each for each in readings if each.cost - best.cost < RULED_OUT[each.assumed.cells]]
    if rivals[0].assumed.cells is Cells.SINGLE:
        best = rivals[0]
    doubts = [_cells_in_doubt(*rivals[:2])] if len(rivals) > 1 else []
    if len(choices.cells) == len(Cells) and _is_contradicted(best):
        doubts.append(gettext("The numbers look like running totals, but their sum is another."))
    doubtful = [row for row in best.doubtful if not best.confirms(row)]
    doubtful += [row for row in rows if _has_points_for_nobody(row)]
    bare = [row for row in best.left_out if _holds_bare_points(row)]
    if len(bare) > MOST_BARE_FOOTERS:
        doubtful += bare
    elif best.assumed.cells is not Cells.SINGLE:  # such rows may be later running totals
        doubtful += [row for row in bare if not row.label]
    said = gettext("Row %(n)s may be a game or not.")
    doubts += [said % {"n": row.n} for row in doubtful if row.n not in choices.rows]
    return Judgement(best, choices.counting or _counting(best), doubts[:3])


def _is_contradicted(sorting: Sorting) -> bool:
    is_running = sorting.assumed.cells is not Cells.SINGLE
    return is_running and bool(sorting.contradicting)


def _has_points_for_nobody(row: ListRow) -> bool:
    return bool(row.has_other_points or row.value) and not (row.numbers or row.said)


def _holds_bare_points(row: ListRow) -> bool:
    return not row.is_small and not row.says_footer


def _best_with(rows: Sequence[ListRow], cells: Cells, choices: Choices) -> Sorting:
    usual = sort_rows(rows, Assumption(cells, choices.counting), choices.rows)
    if len(usual.confirming) == len(usual.sums):
        return usual
    turned = sort_rows(rows, Assumption(cells, choices.counting, turns_strays=True), choices.rows)
    return turned if len(turned.confirming) > len(usual.confirming) else usual


def _games(sorting: Sorting) -> dict[int, Points]:
    return {game.row.n: game.points for game in sorting.games if game.points}


def _distinct(readings: list[Sorting]) -> list[Sorting]:
    """Drops each reading that gives the same games as an earlier one."""
    games = [_games(each) for each in readings]
    return [each for index, each in enumerate(readings) if games[index] not in games[:index]]


def _is_far_fetched(reading: Sorting, first: Sorting) -> bool:
    """Whether a reading as running totals costs no less than `first`, and mostly gives odd
    games."""
    if first.assumed.cells is not Cells.SINGLE or reading is first or reading.cost < first.cost:
        return False
    singles = _games(first)
    differing = [game for game in reading.games if singles.get(game.row.n) != game.points]
    return sum(game.oddness >= ODD for game in differing) > len(differing) / 2


def _cells_in_doubt(one: Sorting, other: Sorting) -> str:
    ours, theirs = _games(one), _games(other)
    n = min(n for n in ours | theirs if ours.get(n) != theirs.get(n))
    if one.assumed.cells is Cells.SINGLE:
        said = gettext(
            "From row %(n)s on, the numbers may be single games as well as running totals."
        )
    else:
        said = gettext("From row %(n)s on, the running totals may go on or begin anew.")
    return said % {"n": n}


def _counting(sorting: Sorting) -> Counting:
    counting = Counting(scoring_of(game.points for game in sorting.games if not game.row.is_ramsch))
    has_bonuses = any(each.match and each.match.has_bonuses for each in sorting.confirming)
    return Counting.OFFICIAL if counting is Counting.CLASSIC and has_bonuses else counting
