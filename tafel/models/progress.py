"""Where a Partie stands: its totals, and how the next game will be dealt."""

from collections import Counter
from dataclasses import dataclass, replace

from tafel.models.partie import Partie
from tafel.models.written import Written, all_points, written
from tafel.rules.bock import Ahead, Schedule
from tafel.rules.counting import beaten
from tafel.rules.lines import Line
from tafel.rules.seating import Deal, round_numbers, seat_table
from tafel.rules.standings import add_up


@dataclass(frozen=True)
class Progress:
    rows: list[Written]  # the struck ones too
    last: Written | None  # that stands
    totals: Counter[int]
    dealers: list[int]  # of each line, and last of the game to come
    rounds: list[int]  # likewise
    deal: Deal  # of the game to come
    ahead: list[Ahead]
    beaten: list[int]

    @property
    def no(self) -> int:
        """The number of the game to come."""
        return len(self.dealers)

    @property
    def after(self) -> str:
        return str(self.last.uuid) if self.last else ""


def progress(partie: Partie) -> Progress:
    """As of `partie.version`: a line written since is left for the next look."""
    rows = written(partie)
    while rows and rows[-1].version > partie.version:
        rows.pop()
    standing = [row for row in rows if not row.struck]
    last, points = standing[-1] if standing else None, all_points(standing)
    rules = partie.rules
    dealer = partie.next_dealer or dealer_after(last.line if last else None, partie)
    deal = seat_table(tuple(partie.lineup), dealer, rules)
    if ahead := _ahead(partie, rows) if rules.with_bock else []:
        deal = replace(deal, bock=ahead[0].bock, ramsch_round=ahead[0].ramsch_round)
    dealers = [row.dealer for row in standing] + [dealer]
    rounds = round_numbers(dealers)
    return Progress(rows, last, add_up(points), dealers, rounds, deal, ahead, beaten(points, rules))


def dealer_after(line: Line | None, partie: Partie) -> int:
    """The next to the left who is still at the table."""
    in_turn = [*[line.deal.dealer] * line.deals_again, *line.deal.clockwise] if line else []
    return next(seat for seat in [*in_turn, *partie.lineup] if seat in partie.lineup)


def _ahead(partie: Partie, rows: list[Written]) -> list[Ahead]:
    schedule = Schedule()
    for row in rows:
        if row.bock_called:  # it stays called, even if the line after it is struck
            schedule.start(row.bock_called, row.line.deal.rules)
        if not row.struck and (schedule.running or row.starts_bock):
            schedule.record(row.line)
    schedule.start(partie.bock_called, partie.rules)
    return schedule.ahead(partie.rules, len(partie.lineup))
