"""The awards on the Endstand, such as the dearest game. Only a clear winner gets one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tafel.rules.counting import Result
from tafel.rules.feats import longest_run
from tafel.rules.lines import Line
from tafel.rules.standings import worth

MOST = 3
MOST_HOLDERS = 2  # of one honour
FEWEST_GAMES = 3  # below this a record says nothing about a player


class Feat(Enum):
    DEAREST_GAME = auto()
    UNBEATEN = auto()
    BOLDEST = auto()
    LONGEST_RUN = auto()


class Honour(NamedTuple):
    feat: Feat
    seats: tuple[int, ...]
    figure: int  # what the dearest game was worth; otherwise a number of games
    line: Line | None = None  # the dearest game, unless it is shared


def honours(lines: Sequence[Line]) -> list[Honour]:
    """Returns up to three honours, spread over as many people as possible."""
    played = _played(lines)
    unbeaten, run = _unbeaten(played, lines), _longest_run(played)
    if unbeaten and run and unbeaten.figure == run.figure:
        run = None  # it would say the same twice
    everybody = {seat for line in lines for seat in line.deal.lineup}
    honoured: set[int] = set()
    firsts: list[Honour] = []
    seconds: list[Honour] = []
    for honour in filter(None, [_dearest_game(lines), unbeaten, _boldest(played), run]):
        if len(honour.seats) > MOST_HOLDERS or everybody == set(honour.seats):
            continue
        (seconds if honoured.issuperset(honour.seats) else firsts).append(honour)
        honoured.update(honour.seats)
    return [*firsts, *seconds][:MOST]


def _played(lines: Sequence[Line]) -> dict[int, list[bool]]:
    """For each declarer, whether each of their games was won."""
    played = defaultdict(list)
    for line in lines:
        if line.result in (Result.WON, Result.LOST):
            for seat in line.declarers:
                played[seat].append(line.result is Result.WON)
    return played


def _dearest_game(lines: Sequence[Line]) -> Honour | None:
    wins = [line for line in lines if line.result is Result.WON]
    if len(wins) < FEWEST_GAMES:
        return None
    most = max(map(worth, wins))
    dearest = [line for line in wins if worth(line) == most]
    if not all(line.declarers for line in dearest):  # typed numbers may leave open who played
        return None
    seats = tuple(sorted({line.declarers[0] for line in dearest}))
    return Honour(Feat.DEAREST_GAME, seats, most, dearest[0] if len(seats) == 1 else None)


def _unbeaten(played: Mapping[int, list[bool]], lines: Sequence[Line]) -> Honour | None:
    """Who won the most games without losing any, not even a Ramsch."""
    ramsched = {seat for line in lines for seat in _ramsch_losers(line)}
    clean = {seat: len(won) for seat, won in played.items() if all(won) and seat not in ramsched}
    return _to_the_best(Feat.UNBEATEN, clean)


def _ramsch_losers(line: Line) -> tuple[int, ...]:
    if line.result is not Result.RAMSCH or (line.ramsch and line.ramsch.durchmarsch):
        return ()
    if line.ramsch:
        return line.declarers
    # A typed Ramsch names no loser, so everyone with the lowest number counts as one.
    numbers = {seat: line.points.get(seat, 0) for seat in line.deal.playing}
    return tuple(seat for seat, number in numbers.items() if number == min(numbers.values()))


def _boldest(played: Mapping[int, list[bool]]) -> Honour | None:
    return _to_the_best(Feat.BOLDEST, {seat: len(won) for seat, won in played.items()})


def _longest_run(played: Mapping[int, list[bool]]) -> Honour | None:
    """Who won the most of their own games in a row; the others' games do not interrupt."""
    runs = {seat: longest_run(won) for seat, won in played.items()}
    return _to_the_best(Feat.LONGEST_RUN, runs)


def _to_the_best(feat: Feat, games: Mapping[int, int]) -> Honour | None:
    most = max(games.values(), default=0)
    best = tuple(sorted(seat for seat, count in games.items() if count == most))
    return Honour(feat, best, most) if most >= FEWEST_GAMES else None
