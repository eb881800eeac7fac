"""Two phones' lines of the same stretch of an evening, laid side by side.

Each waiting line gets a slot among the saved ones. The gaps and the saved lines take turns:

    slot     0       1         2       3         4
           before  the same  between  the same  after
                   as saved[0]        as saved[1]

Slots never fall from one waiting line to the next, and no saved line is taken twice.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from tafel.rules.counting import Result
from tafel.rules.lines import Line
from tafel.rules.standings import worth

DROPPED = -1  # in place of a slot: the table says that this was no game
# The next game is over by then, so equal lines that lie further apart are taken for two games.
FAR_APART = timedelta(minutes=5)
MATCH = 10**6  # what a match is worth, less the seconds between its lines: more matches always win


class TimedLine(NamedTuple):
    line: Line
    entered: datetime | None = None  # unknown for one that was imported, or inserted later
    open_since: datetime | None = None  # if its entry is known to have been open for longer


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


def align(waiting: Sequence[TimedLine], saved: Sequence[TimedLine]) -> list[int]:
    """The slots that match the most games. A line with no twin goes where the clock puts it, as
    far as the order allows."""
    twins = dict(_twins(waiting, saved))
    slots: list[int] = []
    for index in range(len(waiting)):
        if index in twins:
            slots.append(2 * twins[index] + 1)
            continue
        first = _gap_after(slots[-1]) if slots else 0
        last = 2 * min((twin for at, twin in twins.items() if at > index), default=len(saved))
        slots.append(min(max(_slot_by_time(waiting[index], saved), first), last))
    return slots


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


def _slot_by_time(mine: TimedLine, saved: Sequence[TimedLine]) -> int:
    """The gap before the first saved line that was entered later."""
    for index, theirs in enumerate(saved):
        if mine.entered and theirs.entered and theirs.entered > mine.entered:
            return 2 * index
    return 2 * len(saved)


def _likeness(mine: TimedLine, theirs: TimedLine) -> int:
    """What it is worth to take the two for one game; 0 if they are two. A wrong match strikes a
    real game, so in doubt they are two."""
    apart = timedelta(0)
    if mine.entered and theirs.entered:
        begun = mine.open_since or mine.entered
        apart = max(apart, begun - theirs.entered, theirs.entered - mine.entered)
    if apart > FAR_APART or not same_game(mine.line, theirs.line):
        return 0
    return MATCH - apart.seconds


def _twins(waiting: Sequence[TimedLine], saved: Sequence[TimedLine]) -> list[tuple[int, int]]:
    """The best common subsequence, as pairs of indexes. Of equally long ones, the closest in
    time."""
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
