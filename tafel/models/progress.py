"""Where a Partie stands: its totals, and how the next game will be dealt."""

from collections import Counter
from dataclasses import dataclass, replace

from tafel.models.game import Game
from tafel.models.partie import Partie
from tafel.rules.bock import Ahead, Schedule
from tafel.rules.counting import counting
from tafel.rules.seating import Deal, round_numbers, seat_table
from tafel.rules.standings import add_up


@dataclass(frozen=True)
class Progress:
    totals: Counter[int]
    dealers: list[int]  # of each line, and last of the game to come
    rounds: list[int]  # likewise
    last: Game | None
    deal: Deal  # of the game to come
    ahead: list[Ahead]
    beaten: list[int]

    @property
    def no(self) -> int:
        """The number of the game to come."""
        return len(self.dealers)

    @property
    def after(self) -> str:
        return str(self.last.uid) if self.last else ""


def progress(partie: Partie) -> Progress:
    """As of `partie.version`. Of most lines it reads two columns, so a long list stays quick."""
    rules = partie.rules
    games = partie.games.filter(struck=False, version__lte=partie.version)
    columns = list(games.values_list("dealer", "points"))
    points = [{int(seat): number for seat, number in line.items()} for _, line in columns]
    last = games.last()
    ahead = _ahead(partie) if rules.with_bock else []
    deal = seat_table(tuple(partie.lineup), partie.next_dealer or dealer_after(last, partie), rules)
    if ahead:
        deal = replace(deal, bock=ahead[0].bock, ramsch_round=ahead[0].ramsch_round)
    dealers = [dealer for dealer, _ in columns] + [deal.dealer]
    beaten = counting(rules).beaten(points, rules)
    return Progress(add_up(points), dealers, round_numbers(dealers), last, deal, ahead, beaten)


def dealer_after(game: Game | None, partie: Partie) -> int:
    """The next to the left who is still at the table."""
    in_turn: list[int] = []
    if game:
        line = game.line
        in_turn = [game.dealer] if line.deals_again else []
        in_turn += line.deal.clockwise
    return next(seat for seat in [*in_turn, *partie.lineup] if seat in partie.lineup)


def _ahead(partie: Partie) -> list[Ahead]:
    schedule = Schedule()
    for game in partie.games.filter(version__lte=partie.version):
        line = game.line
        # A round that was called by hand stays called, even if the line after it is struck.
        schedule.start(game.bock_called, line.deal.rules)
        if not game.struck:
            schedule.record(line)
    schedule.start(partie.bock_called, partie.rules)
    return schedule.ahead(partie.rules, len(partie.lineup))
