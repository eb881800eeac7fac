"""Which columns of numbers are the players': those that together give games."""

from collections.abc import Collection, Sequence
from itertools import combinations

from tafel.files.imports.cells import CellKind
from tafel.files.imports.column import Column
from tafel.files.imports.oddness import IMPOSSIBLE, Points, differences, measure_for, total_oddness

MOST_TICKS = 4  # a column with no higher number counts something other than points
TRIED_COLUMNS, TRIED_ROWS = 8, 48  # each choice of these is tried


def scoring_columns(
    open_: list[Column], settled: list[Column], rows: Sequence[int]
) -> list[Column]:
    """Chooses the players' columns among the `open_` ones under one header. A column headed by a
    name is dropped only if that mends every other game; any other is taken if it mends one."""
    rows = [n for n in rows if any(n in each.numbers for each in open_ + settled)][:TRIED_ROWS]
    named = [each for each in open_ if each.is_headed_by_a_name and each.numbers]
    likely = [each for each in named if each.has_points and not each.holds_words]
    if len(settled + likely) < 2:  # small numbers, or few games
        likely = named
    busy = [each for each in open_ if sum(n in each.numbers for n in rows) >= 0.7 * len(rows)]
    unlikely = [
        each
        for each in open_
        if each not in likely
        and not (each.heading and each in busy)
        and (each.has_points or (each in named and each.highest > MOST_TICKS))
    ]
    tried = [each for each in likely if each in busy] + (unlikely if settled + likely else [])
    tried = tried[:TRIED_COLUMNS]

    def turned(some: Collection[Column]) -> list[Column]:
        """The likely columns, with each of `some` removed if it is one of them, and else added."""
        kept = set(likely).symmetric_difference(some)
        return [each for each in open_ if each in kept]

    def cost(some: Collection[Column]) -> float:
        against_headings = sum(len(rows) / 2 if each in likely else 0.5 for each in some)
        return _cost(settled + turned(some), rows) + against_headings

    fewest = min(len(settled + likely), 3)
    tries = (some for size in range(len(tried) + 1) for some in combinations(tried, size))
    return turned(min((some for some in tries if len(settled + turned(some)) >= fewest), key=cost))


def is_idle_player(
    column: Column, beside: Sequence[Column], players: Sequence[Column], is_first: bool
) -> bool:
    """Whether a column without any number is that of someone who never played a game.

    Under a header that is not the first, a new heading is hardly anything but a new player.
    """
    if (
        column.numbers
        or not column.is_headed_by_a_name
        or (column.key.isdecimal() and not is_first)
    ):
        return False
    if sum(each.key == column.key for each in beside) > 1:
        return False  # it stands beside every player
    if sum(cell.kind not in (CellKind.MARK, CellKind.NUMBER) for cell in column.cells.values()) > 1:
        return False  # times of day, say; a single such cell is a slip
    places = [index for index, each in enumerate(beside) if each in players]
    if not is_first or len(places) < 3 or places[0] < beside.index(column) < places[-1]:
        return not _has_crosses(column) or any(map(_has_crosses, players))
    if column.is_summed or _has_zeros(column):
        return True
    if _has_crosses(column):
        return any(map(_has_crosses, players))
    # The players all have something that an empty column lacks.
    is_unlike = all(each.is_summed or _is_filled_in(each) for each in players)
    return bool(column.cells) or not (is_unlike or len(places) >= 5)


def games_in(columns: Sequence[Column], rows: Collection[int]) -> tuple[list[Points], list[Points]]:
    """The rows' games in two readings: as single games, and as running totals."""
    singles = [
        {seat: each.numbers[n] for seat, each in enumerate(columns) if n in each.numbers}
        for n in rows
    ]
    return singles, differences(singles)


def _cost(columns: Sequence[Column], rows: Collection[int]) -> int:
    """The oddness of the games that these columns give, with a penalty for each empty row."""
    return min(
        total_oddness(games, measure_for(games)) + IMPOSSIBLE * games.count({})
        for games in games_in(columns, rows)
    )


def _has_crosses(column: Column) -> bool:
    return any(cell.kind is CellKind.MARK and cell.key == "x" for cell in column.cells.values())


def _has_zeros(column: Column) -> bool:
    return any(cell.number == 0 for cell in column.cells.values())


def _is_filled_in(column: Column) -> bool:
    return len(column.cells) > len(column.numbers)
