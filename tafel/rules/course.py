"""The state of a Partie after some of its lines, from which the next deal follows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tafel.rules.bock import Schedule, starts_bock
from tafel.rules.house import Rules
from tafel.rules.lines import Line
from tafel.rules.seating import Deal, seat_table
from tafel.rules.standings import add_up


@dataclass(frozen=True)
class Course:
    last: Line | None = None
    totals: Mapping[int, int] = field(default_factory=dict)
    schedule: Schedule = field(default_factory=Schedule)

    def dealer(self, lineup: tuple[int, ...]) -> int:
        """Whose turn it is to deal: the next to the left who is still at the table."""
        if self.last is None:
            return lineup[0]
        if self.last.deals_again and self.last.deal.dealer in lineup:
            return self.last.deal.dealer
        return next((seat for seat in self.last.deal.clockwise if seat in lineup), lineup[0])

    def deal(self, lineup: tuple[int, ...], rules: Rules, dealer: int | None = None) -> Deal:
        """Returns the deal of the next game for this line-up, with its Bock factor."""
        deal = seat_table(lineup, dealer or self.dealer(lineup), rules)
        return replace(deal, **self.schedule.next_game(rules)._asdict())

    def judged(self, line: Line) -> Line:
        """Returns the line with `starts_bock` set as if it were played next."""
        return replace(line, starts_bock=starts_bock(line, add_up([self.totals, line.points])))

    def after(self, line: Line) -> "Course":
        return Course(line, add_up([self.totals, line.points]), self.schedule.after(line))

    def calling(self, rounds: int, rules: Rules) -> "Course":
        """Returns the course after Bock rounds were called by hand, or called off."""
        return replace(self, schedule=self.schedule.starting(rounds, rules))
