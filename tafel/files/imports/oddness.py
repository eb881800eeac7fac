"""Rates how unlikely numbers are as Skat games. Readings of a sheet are compared by this cost."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from tafel.rules.counting import COUNTINGS
from tafel.rules.house import Scoring
from tafel.rules.lines import shape
from tafel.rules.ramsch import DURCHMARSCH_VALUE
from tafel.rules.values import BIDS

Points = dict[int, int]  # of one game by seat, without the blanks

ORDINARY, UNUSUAL, BY_HOUSE_RULE, ODD, IMPOSSIBLE = range(5)

LOWEST = BIDS[0]
COMMON_VALUES = {value for value in BIDS if value <= 50} | {55, 60, 72, 96, 120}
RARER_VALUES = {value * factor for value in BIDS for factor in (1, 2, 4)}  # with Kontra or Bock


def oddness(points: Points, scoring: Scoring, is_ramsch: bool = False) -> int:
    return _oddness(tuple(points.values()), scoring, is_ramsch) if points else ORDINARY


@lru_cache(4096)  # the same few games come up again and again, in every reading
def _oddness(numbers: tuple[int, ...], scoring: Scoring, is_ramsch: bool) -> int:
    points = dict(enumerate(numbers))
    way, signs, lowest = COUNTINGS[scoring], shape(points), min(points.values())
    if len(set(points.values())) > len(set(signs)):
        return IMPOSSIBLE
    if is_ramsch and signs in way.ramsch_shapes:
        return ORDINARY if max(map(abs, points.values())) <= 4 * DURCHMARSCH_VALUE else ODD
    if is_tied_ramsch(points, scoring):
        return BY_HOUSE_RULE
    if signs not in way.shapes:
        return IMPOSSIBLE
    written = abs(lowest) - way.bonus
    is_doubled = signs == "+" if scoring is Scoring.PLUS else signs.count("-") == 1
    value = written / 2 if is_doubled else written
    if value in COMMON_VALUES:
        return UNUSUAL if signs == "++" else ORDINARY  # else a value column would pass for a player
    if value in RARER_VALUES:
        return UNUSUAL
    return BY_HOUSE_RULE if -DURCHMARSCH_VALUE <= lowest <= -LOWEST else ODD


def is_tied_ramsch(points: Points, scoring: Scoring) -> bool:
    """Whether the points are equal losses that only a Ramsch gives under this scoring."""
    signs, way = shape(points), COUNTINGS[scoring]
    is_tie = signs in ("--", "---") and len(set(points.values())) == 1
    return is_tie and signs not in way.shapes and signs in way.ramsch_shapes


def scoring_of(games: Iterable[Points]) -> Scoring:
    """Infers the scoring from the signs of the games' points. A single odd line does not count."""
    even = [each for each in games if len(set(each.values())) == len(set(shape(each)))]
    shapes = Counter(shape(each) for each in even)
    if sum(n for signs, n in shapes.items() if signs.startswith("-++")) > shapes["-"]:
        return Scoring.TOURNAMENT
    signs = set("".join(shapes))
    are_doubled = all(n % 2 == 0 for each in even if len(each) == 1 for n in each.values())
    if signs == {"+"} and shapes["++"] > (0 if are_doubled else 1):
        return Scoring.PLUS
    if signs == {"-"} and shapes["--"] > 1:
        return Scoring.BIERLACHS
    return Scoring.CLASSIC


def measure_for(games: list[Points]) -> Scoring:
    """The scoring to rate these games by. A tournament with no lost game has the same signs as
    classic scoring, so the values decide between those two."""
    if (scoring := scoring_of(games)) is not Scoring.CLASSIC:
        return scoring
    return min(scoring, Scoring.TOURNAMENT, key=lambda way: total_oddness(games, way))


def total_oddness(games: Iterable[Points], scoring: Scoring) -> int:
    return sum(oddness(each, scoring) for each in games)


def differences(rows: Iterable[Mapping[int, int]]) -> list[Points]:
    """Turns running totals into single games. A blank leaves a total as it was."""
    totals: Points = {}
    games = []
    for numbers in rows:
        changes = {seat: total - totals.get(seat, 0) for seat, total in numbers.items()}
        games.append({seat: change for seat, change in changes.items() if change})
        totals |= numbers
    return games


def is_worth(value: int, points: Points) -> bool:
    """Whether a column of game values may say `value` for these points."""
    bonus, size = COUNTINGS[Scoring.TOURNAMENT].bonus, abs(value)
    written = {size, size + bonus, -size, -size - bonus, -2 * size, -2 * size - bonus}
    return min(points.values(), default=0) in written
