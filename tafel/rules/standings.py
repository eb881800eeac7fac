"""Each player's total, place and statistics in a Partie."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tafel.rules.counting import Result, counting
from tafel.rules.house import Rules
from tafel.rules.lines import Line, bonuses
from tafel.rules.ranking import Tally, ranks
from tafel.rules.values import Kind


@dataclass(frozen=True)
class SeatStanding:
    """One player's figures. `total` is `game_points + bonus + others_bonus + difference`."""

    seat: int
    rank: int
    total: int
    won: int
    lost: int
    game_points: int
    bonus: int  # (won − lost) × 50
    others_bonus: int  # for the others' lost games
    best: Line | None
    kinds: tuple[tuple[Kind, int], ...]  # the most played first
    ramsch: int  # lost
    durchmarsch: int

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def percent_won(self) -> int | None:
        return percent(self.won, self.played)

    @property
    def difference(self) -> int:
        """By how much typed numbers depart from the Seeger-Fabian formula."""
        return self.total - self.game_points - self.bonus - self.others_bonus


def percent(part: int, whole: int) -> int | None:
    """Returns the percentage, with halves rounded up; None if `whole` is 0."""
    return (200 * part + whole) // (2 * whole) if whole else None


def add_up(points: Iterable[Mapping[int, int]]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for line in points:
        for seat, number in line.items():
            totals[seat] += number
    return totals


def game_points(line: Line) -> dict[int, int]:
    """Returns the line's points without the tournament bonuses, as on the official list."""
    bonus = counting(line.deal.rules).bonus
    if not bonus or line.result not in (Result.WON, Result.LOST):
        return line.points
    (declarer,) = line.declarers
    number = line.points[declarer]
    if abs(number) > bonus:  # else it was typed without the bonus
        number -= bonus if number > 0 else -bonus
    return {declarer: number}


def worth(line: Line) -> int:
    """Returns the largest number that the game wrote, without its sign and without bonuses."""
    return max(map(abs, game_points(line).values()), default=0)


def standings(seats: Iterable[int], lines: Sequence[Line], rules: Rules) -> list[SeatStanding]:
    """Returns each seat's figures, in the order of `seats`."""
    way = counting(rules)
    wins = [line for line in lines if line.result is Result.WON]
    losses = [line for line in lines if line.result is Result.LOST]
    won = Counter(seat for line in wins for seat in line.declarers)
    lost = Counter(seat for line in losses for seat in line.declarers)
    totals = add_up(line.points for line in lines)
    bare = add_up(map(game_points, lines))
    others = add_up(map(bonuses, losses))
    ramsches = Counter(fate for line in lines for fate in _ramsch_fates(line).items())
    results = {seat: [Tally(totals[seat], won[seat], lost[seat])] for seat in seats}
    places = ranks(results, games_break_ties=way.games_break_ties)
    return [
        SeatStanding(
            seat=seat,
            rank=places[seat],
            total=totals[seat],
            won=won[seat],
            lost=lost[seat],
            game_points=bare[seat],
            bonus=(won[seat] - lost[seat]) * way.bonus,
            others_bonus=others[seat],
            best=max((line for line in wins if seat in line.declarers), key=worth, default=None),
            kinds=tuple(
                Counter(
                    line.play.game for line in lines if line.play and seat in line.declarers
                ).most_common()
            ),
            ramsch=ramsches[seat, False],
            durchmarsch=ramsches[seat, True],
        )
        for seat in results
    ]


def _ramsch_fates(line: Line) -> dict[int, bool]:
    """Maps the seats of a Ramsch to True for a Durchmarsch and False for a loss."""
    if line.ramsch:
        return dict.fromkeys(line.declarers, line.ramsch.durchmarsch)
    if line.result is Result.RAMSCH:
        return counting(line.deal.rules).typed_ramsch(line.points)
    return {}


def ranked(standings: Iterable[SeatStanding]) -> list[SeatStanding]:
    return sorted(standings, key=lambda each: each.rank)
