"""Two phones' lines of the same stretch of an evening, laid side by side.

Each waiting line gets a slot among the saved ones. The gaps and the saved lines take turns:

    slot     0       1         2       3         4
           before  the same  between  the same  after
                   as saved[0]        as saved[1]

Slots never fall from one waiting line to the next, and no saved line is taken twice.
"""

from bisect import bisect
from collections.abc import Sequence

from tafel.rules.counting import Result
from tafel.rules.lines import Line
from tafel.rules.standings import worth

DROPPED = -1  # in place of a slot: the table says that this was no game
SAME, ALIKE = 100, 1  # what a match is worth; no number of weak ones outweighs a sure one


def is_twin(slot: int) -> bool:
    return slot != DROPPED and slot % 2 == 1


def who_played(line: Line) -> tuple[int, ...]:
    return line.declarers or tuple(line.points)


def same_game(a: Line, b: Line) -> bool:
    """By declarer, game and outcome. The points will not do: they change with dealer and Bock."""
    if (who_played(a), a.result) != (who_played(b), b.result):
        return False
    if a.play and b.play:
        return (a.play.game, a.play.value) == (b.play.game, b.play.value)
    if a.ramsch and b.ramsch:
        return a.ramsch.value == b.ramsch.value
    return a.result is Result.PASSED or bool(_worths(a) & _worths(b))


def align(waiting: Sequence[Line], saved: Sequence[Line], likely: Sequence[int]) -> list[int]:
    """The slots that match the most games. A line with no twin goes as near to its `likely`
    slot as the order allows."""
    twins = dict(_twins(waiting, saved))
    slots: list[int] = []
    for index in range(len(waiting)):
        if index in twins:
            slots.append(2 * twins[index] + 1)
            continue
        first = _gap_after(slots[-1]) if slots else 0
        last = 2 * min((twin for at, twin in twins.items() if at > index), default=len(saved))
        slots.append(min(max(likely[index], first), last))
    return slots


def slot_by_time(entered: float, arrivals: Sequence[float]) -> int:
    """The gap into which a line falls by the clock."""
    return 2 * bisect(sorted(arrivals), entered)


def ordered(slots: Sequence[int], kept: int = 0) -> list[int]:
    """The slots put in order around `slots[kept]`, which the table has just chosen."""
    result = list(slots)
    first = 0
    for index in range(kept, len(result)):
        if result[index] != DROPPED:
            result[index] = max(result[index], first)
            first = _gap_after(result[index])
    last = None
    for index in reversed(range(len(result))):
        if result[index] != DROPPED:
            result[index] = result[index] if last is None else min(result[index], last)
            last = result[index] - is_twin(result[index])
    return result


def _gap_after(slot: int) -> int:
    return slot + is_twin(slot)


def _worths(line: Line) -> set[int]:
    """A typed number may or may not have been doubled for Bock."""
    return {worth(line), worth(line) // line.deal.bock}


def _likeness(a: Line, b: Line) -> int:
    """Two scorers may count the Spitzen of one game differently. That match is the weaker one."""
    if same_game(a, b):
        return SAME
    if (who_played(a), a.result) != (who_played(b), b.result) or not (a.play and b.play):
        return 0
    return ALIKE if a.play.game is b.play.game else 0


def _twins(waiting: Sequence[Line], saved: Sequence[Line]) -> list[tuple[int, int]]:
    """The best common subsequence, as pairs of indexes. Of equally good ones, the earliest."""
    like = [[_likeness(mine, theirs) for theirs in saved] for mine in waiting]
    best = [[0] * (len(saved) + 1) for _ in range(len(waiting) + 1)]
    for i in reversed(range(len(waiting))):
        for j in reversed(range(len(saved))):
            best[i][j] = max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + like[i][j])
    pairs, i, j = [], 0, 0
    while i < len(waiting) and j < len(saved):
        if like[i][j] and best[i][j] == best[i + 1][j + 1] + like[i][j]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif best[i][j + 1] >= best[i + 1][j]:
            j += 1
        else:
            i += 1
    return pairs
