"""One person's statistics in one series, from which a group's records are made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tafel.rules.counting import Result
from tafel.rules.lines import Line
from tafel.rules.standings import worth
from tafel.rules.values import DeclaredGame, Kind


@dataclass(frozen=True)
class Feats:
    kinds: dict[Kind, int] = field(default_factory=dict)  # how often each was played
    dearest: int = 0  # the value of the dearest won game
    dearest_game: DeclaredGame | None = None  # unless it was typed as a number
    run: int = 0  # own games won in a row


def feats_of(seat: int, lines: Sequence[Line]) -> Feats:
    decided = (Result.WON, Result.LOST)
    own = [line for line in lines if seat in line.declarers and line.result in decided]
    wins = [line.result is Result.WON for line in own]
    dearest = max((line for line in own if line.result is Result.WON), key=worth, default=None)
    return Feats(
        kinds=dict(Counter(line.play.game for line in own if line.play)),
        dearest=worth(dearest) if dearest else 0,
        dearest_game=dearest.play if dearest else None,
        run=longest_run(wins),
    )


def longest_run(wins: Sequence[bool]) -> int:
    return max((sum(run) for _, run in groupby(wins)), default=0)
