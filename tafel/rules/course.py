"""How the evening has run up to some place in the list, and what that makes of the next game."""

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
        """The next game's, at this table."""
        deal = seat_table(lineup, dealer or self.dealer(lineup), rules)
        return replace(deal, **self.schedule.next_game(rules)._asdict())

    def judged(self, line: Line) -> Line:
        """The line as the next one, knowing whether it starts a Bock round."""
        return replace(line, starts_bock=starts_bock(line, add_up([self.totals, line.points])))

    def after(self, line: Line) -> "Course":
        return Course(line, add_up([self.totals, line.points]), self.schedule.after(line))

    def calling(self, rounds: int, rules: Rules) -> "Course":
        """After the table has called Bock rounds by hand, or called them off."""
        return replace(self, schedule=self.schedule.starting(rounds, rules))
