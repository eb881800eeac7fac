"""Who deals, who plays, who sits out, and when a round is over."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from tafel.rules.house import Rules, Scoring
from tafel.rules.refusal import Refusal, SitsOut, gettext_noop

MAX_AT_TABLE = 5
GAMES_PER_PLAYER = 12  # of a usual series


@dataclass(frozen=True)
class Deal:
    """The conditions of one game: who is at the table, who deals, the rules and the Bock factor."""

    lineup: tuple[int, ...]  # seat numbers, clockwise
    dealer: int
    out: tuple[int, ...] = ()
    rules: Rules = Rules()  # noqa: RUF009 (frozen)
    bock: int = 1  # the factor
    ramsch_round: bool = False

    @property
    def clockwise(self) -> tuple[int, ...]:
        """All seats, starting left of the dealer and ending with the dealer."""
        start = self.lineup.index(self.dealer) + 1
        return self.lineup[start:] + self.lineup[:start]

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that play, in the order Vorhand, Mittelhand, Hinterhand."""
        return tuple(seat for seat in self.clockwise if seat not in self.out)

    @property
    def allows_ramsch(self) -> bool:
        return self.rules.with_ramsch or self.ramsch_round

    def dealt_by(self, dealer: int) -> "Deal":
        """Returns this deal with another dealer, and with the seats that then sit out."""
        self.check_present(dealer)
        deal = replace(self, dealer=dealer)
        out = set()
        if len(self.lineup) >= 4:
            out.add(dealer)
        if len(self.lineup) == 5:
            out.add(deal.clockwise[self.rules.second_out - 1])
        return replace(deal, out=tuple(sorted(out)))

    def check_present(self, seat: int) -> None:
        if seat not in self.lineup:
            raise Refusal(gettext_noop("%(name)s is not at the table."), seat=seat)

    def check_plays(self, seat: int) -> None:
        self.check_present(seat)
        if seat in self.out:
            raise SitsOut(DEALS_AND_SITS_OUT if seat == self.dealer else SITS_OUT, seat=seat)


DEALS_AND_SITS_OUT = gettext_noop("%(name)s deals and sits out. Who played?")
SITS_OUT = gettext_noop("%(name)s sits out. Who played?")


def seat_table(lineup: tuple[int, ...], dealer: int, rules: Rules) -> Deal:
    check_table_size(len(lineup), rules)
    return Deal(lineup, dealer, rules=rules).dealt_by(dealer)


def usual_length(table_size: int) -> int:
    return GAMES_PER_PLAYER * table_size


def check_table_size(size: int, rules: Rules) -> None:
    if size < 2:
        raise Refusal(gettext_noop("Skat needs three players, Offiziersskat two."))
    if size > MAX_AT_TABLE:
        raise Refusal(gettext_noop("At most five can sit at one table."))
    if size == 2 and rules.scoring is Scoring.TOURNAMENT:
        raise Refusal(gettext_noop("Tournament scoring needs at least three players."))


def check_seating(deal: Deal, seats: Collection[int]) -> None:
    """Validates a deal that comes from outside, such as from a file or an outbox."""
    check_table_size(len(deal.lineup), deal.rules)
    for seat in (deal.dealer, *deal.out):
        deal.check_present(seat)
    known = set(deal.lineup) & set(seats)
    if len(known) != len(deal.lineup) or len(deal.playing) < min(len(known), 3):
        raise Refusal(gettext_noop("Who is at the table and who sits out do not fit together."))


def round_numbers(dealers: Iterable[int]) -> list[int]:
    """The round of each game. A new one starts when the deal comes back to someone.

    Counting games would not do: people join and leave, and the same dealer may deal again.
    """
    numbers: list[int] = []
    number, last = 1, 0
    dealt: set[int] = set()
    for dealer in dealers:
        if dealer in dealt and dealer != last:
            number += 1
            dealt.clear()
        dealt.add(dealer)
        last = dealer
        numbers.append(number)
    return numbers


def check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise Refusal(
                gettext_noop("“%(text)s” is there twice. Add an initial to tell them apart."),
                text=name,
            )
        seen.add(name.casefold())
