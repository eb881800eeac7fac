"""The evening as a line a player. Each ends in its name, so nobody has to tell colours apart."""

from itertools import accumulate, count
from typing import NamedTuple

from tafel import words
from tafel.sheets.sheet import Sheet

LEFT, RIGHT, TOP, BOTTOM = 42, 262, 12, 222  # of the plot, in a picture of 360 × 246
LABEL_HEIGHT = 16
LABEL_LETTERS = 11
STYLES = 6


class Curve(NamedTuple):
    name: str
    style: int
    points: str
    label_y: int


class Tick(NamedTuple):
    at: int
    label: str


class Chart(NamedTuple):
    curves: list[Curve]
    levels: list[Tick]
    games: list[Tick]


def chart(sheet: Sheet) -> Chart:
    played = len(sheet.lines)
    totals = {
        seat: list(accumulate((line.points.get(seat, 0) for line in sheet.lines), initial=0))
        for seat in sheet.names
    }
    lowest, highest = min(map(min, totals.values())), max(map(max, totals.values()))
    step = _round_step(max(highest - lowest, 50) / 5)
    lowest, highest = lowest // step * step, max(-(-highest // step) * step, step)

    def x(game: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * game / max(played, 1))

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - lowest) / (highest - lowest))

    labels = _spread({seat: y(curve[-1]) for seat, curve in totals.items()})
    every = _round_step(played / 6)
    return Chart(
        curves=[
            Curve(
                name=name if len(name) <= LABEL_LETTERS else name[: LABEL_LETTERS - 1] + "…",
                style=(seat - 1) % STYLES,
                points=" ".join(f"{x(game)},{y(total)}" for game, total in enumerate(totals[seat])),
                label_y=labels[seat],
            )
            for seat, name in sheet.names.items()
        ],
        levels=[Tick(y(n), words.figure(n)) for n in range(lowest, highest + 1, step)],
        games=[Tick(x(n), str(sheet.first_no - 1 + n)) for n in range(every, played + 1, every)],
    )


def _round_step(least: float) -> int:
    steps = (base * 10**power for power in count() for base in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def _spread(wanted: dict[int, int]) -> dict[int, int]:
    """Move labels down until none covers another, then back up into the picture."""
    placed, order = {}, sorted(wanted, key=wanted.__getitem__)
    free = TOP
    for seat in order:
        placed[seat] = max(wanted[seat], free)
        free = placed[seat] + LABEL_HEIGHT
    free = BOTTOM
    for seat in reversed(order):
        placed[seat] = min(placed[seat], free)
        free = placed[seat] - LABEL_HEIGHT
    return placed
