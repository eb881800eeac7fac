"""The ways of counting. `Classic` is the default, and each subclass overrides what differs."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from tafel.rules.house import Rules, Scoring
from tafel.rules.ramsch import DURCHMARSCH_VALUE
from tafel.rules.refusal import gettext_noop
from tafel.rules.seating import Deal


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    RAMSCH = "ramsch"
    PASSED = "eingepasst"


class Shares(NamedTuple):
    """The points that one game gives the declarer, each opponent, and each who sits out."""

    declarer: int = 0
    opponent: int = 0
    out: int = 0


class Classic:
    # The result of a typed line, by its `lines.shape`.
    shapes = {"+": Result.WON, "-": Result.LOST}
    # The shapes of a typed Ramsch. Some tables give a plus to whoever has the fewest Augen.
    ramsch_shapes = {"-", "--", "---", "+", "++", "+++", "-+", "-++", "--+"}
    equal_numbers = True
    wrong_shape = gettext_noop("Only the declarer writes. Please clear the other fields.")
    bonus = 0  # for a won game, and against a lost one
    games_break_ties = False

    def won(self, value: int) -> Shares:
        return Shares(declarer=value + self.bonus)

    def lost(self, value: int, times: int, deal: Deal) -> Shares:
        return Shares(declarer=-times * value)

    def ramsch(self, value: int) -> Shares:
        return Shares(declarer=-value)

    def durchmarsch(self, value: int) -> Shares:
        return Shares(declarer=value)

    def typed_ramsch(self, points: Mapping[int, int]) -> dict[int, bool]:
        """Maps the seats of a typed Ramsch to True for a Durchmarsch and False for a loss.

        Seats whose fate the numbers do not show are left out.
        """
        if len(points) == 1 and max(points.values()) >= DURCHMARSCH_VALUE:
            return dict.fromkeys(points, True)
        return {seat: False for seat, number in points.items() if number < 0}

    def limit(self, rules: Rules) -> int | None:
        """The minus points at which a player has lost the Partie; None if there is no limit."""
        return None


class SeegerFabian(Classic):
    """Tournament scoring: a bonus for each won game, and for each that another player loses."""

    shapes = {"+": Result.WON} | {"-" + "+" * others: Result.LOST for others in range(5)}
    equal_numbers = False
    wrong_shape = gettext_noop(
        "A won game fills one field. A lost one has a minus for the declarer "
        "and a plus for the others."
    )
    bonus = 50
    games_break_ties = True

    @staticmethod
    def share(table_size: int) -> int:
        """What each of the others gets for a lost game."""
        return 120 // table_size

    def lost(self, value: int, times: int, deal: Deal) -> Shares:
        share = self.share(len(deal.lineup))
        out = 0 if deal.rules.no_bonus_when_out else share
        return Shares(-times * value - self.bonus, share, out)


class PlusOnly(Classic):
    shapes = {"+": Result.WON, "++": Result.LOST}
    ramsch_shapes = {"+", "++", "+++"}
    wrong_shape = gettext_noop(
        "Only plus is written here: by the declarer for a won game, "
        "or the same number by both opponents for a lost one."
    )

    def won(self, value: int) -> Shares:
        return Shares(declarer=2 * value)

    def lost(self, value: int, times: int, deal: Deal) -> Shares:
        return Shares(opponent=value)

    def ramsch(self, value: int) -> Shares:
        return Shares(opponent=value)

    def typed_ramsch(self, points: Mapping[int, int]) -> dict[int, bool]:
        return {}


class Bierlachs(Classic):
    shapes = {"--": Result.WON, "-": Result.LOST}
    ramsch_shapes = {"-", "--", "---"}
    wrong_shape = gettext_noop(
        "In Bierlachs only minus is written: by the declarer for a lost game, "
        "or the same number by both opponents for a won one."
    )

    def won(self, value: int) -> Shares:
        return Shares(opponent=-value)

    def durchmarsch(self, value: int) -> Shares:
        return Shares(opponent=-value)

    def typed_ramsch(self, points: Mapping[int, int]) -> dict[int, bool]:
        return {} if len(points) == 2 else dict.fromkeys(points, False)  # a tie, or a Durchmarsch

    def limit(self, rules: Rules) -> int | None:
        return rules.bierlachs_limit


COUNTINGS = {
    Scoring.CLASSIC: Classic(),
    Scoring.TOURNAMENT: SeegerFabian(),
    Scoring.PLUS: PlusOnly(),
    Scoring.BIERLACHS: Bierlachs(),
}


def counting(rules: Rules) -> Classic:
    return COUNTINGS[rules.scoring]


def spread(shares: Shares, declarers: tuple[int, ...], deal: Deal) -> dict[int, int]:
    """Distributes the shares to the seats, leaving out seats that get 0."""
    points = dict.fromkeys(sorted(deal.lineup), shares.opponent)
    points |= dict.fromkeys(deal.out, shares.out) | dict.fromkeys(declarers, shares.declarer)
    return {seat: number for seat, number in points.items() if number}


def beaten(points: Iterable[Mapping[int, int]], rules: Rules) -> list[int]:
    """Returns the seats that lost a Bierlachs: the first to reach the limit, or the lowest if
    several reach it in one game."""
    if limit := counting(rules).limit(rules):
        totals: Counter[int] = Counter()
        for line in points:
            totals.update(line)
            if (lowest := min(totals.values(), default=0)) <= -limit:
                return sorted(seat for seat, total in totals.items() if total == lowest)
    return []


def beaten_by_series(
    series: Iterable[tuple[Iterable[Mapping[int, int]], Rules]],
) -> list[list[int]]:
    """Who lost a Bierlachs in each series. One that nobody has lost goes on in the next series;
    after a lost one, or under another way of counting, the next starts from zero."""
    losers = []
    running: list[Mapping[int, int]] = []
    for points, rules in series:
        running += points
        losers.append(beaten(running, rules))
        if losers[-1] or not counting(rules).limit(rules):
            running = []
    return losers
