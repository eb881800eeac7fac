"""What the Tafel says around its list: where the evening stands, and what is to come."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from tafel import words
from tafel.models import Partie
from tafel.models.people import have_played
from tafel.models.progress import Progress
from tafel.models.raw_lines import all_points
from tafel.rules import counting, prizes
from tafel.rules.bock import Ahead
from tafel.rules.seating import round_numbers
from tafel.rules.standings import ranked, standings
from tafel.tournaments.standing import tallies_of

LATER_ROUNDS = 3  # more would not fit the banner

# The Tafel's script says the same while it has no connection.
PHRASES = {
    "game_no": gettext_noop("Game %(no)s"),
    "of_series": gettext_noop("of %(length)s"),
    "later_series": gettext_noop("Series %(n)s"),
    "round_no": gettext_noop("Round %(n)s"),
    "scored": gettext_noop("Scored"),
    "ramsch_round": gettext_noop("Ramsch round"),
    "last_game": gettext_noop("%(what)s: last game"),
    "games_to_go": gettext_noop("%(what)s: %(n)s games to go"),
    "then": gettext_noop("%(now)s, then %(later)s"),
    "gone": gettext_noop("No longer at the table: %(totals)s"),
}


class Heading(NamedTuple):
    game: str
    series: str = ""
    round: str = ""


class Placed(NamedTuple):
    rank: int
    seat: int
    total: int


def heading(partie: Partie, now: Progress) -> Heading:
    if partie.closed:
        return Heading(_say("scored"))
    number = round_numbers([*(row.dealer for row in now.standing), now.deal.dealer])[-1]
    series = _say("of_series", length=now.series.length) if now.series.length else ""
    if now.series.number > 1:
        series = _say("later_series", n=now.series.number)
    return Heading(_say("game_no", no=now.no), series, _say("round_no", n=number))


def is_series_full(partie: Partie, now: Progress) -> bool:
    if partie.later_length is None:
        return now.series.played >= now.series.length
    return now.series.number > 1 and not (now.series.played or now.series.called)


def ahead_note(ahead: list[Ahead]) -> str:
    """Such as "Bock ×2: noch 3 Spiele, dann 3× Ramsch, 3× Bock", in the order of play."""
    if not ahead:
        return ""
    (first, left), *later = [(game, len(list(run))) for game, run in groupby(ahead)]
    what = _say("ramsch_round") if first.ramsch_round else f"Bock ×{first.bock}"
    note = _say("last_game" if left == 1 else "games_to_go", what=what, n=left)
    if not later:
        return note
    runs = [
        f"{count}× {'Ramsch' if game.ramsch_round else words.bock_name(game.bock)}"
        for game, count in later
    ]
    if len(runs) > LATER_ROUNDS:
        runs[LATER_ROUNDS:] = ["…"]
    return _say("then", now=note, later=", ".join(runs))


def gone(partie: Partie, now: Progress) -> str:
    """The totals of those who have left."""
    totals = [
        f"{partie.names[seat]} {words.figure(total)}"
        for seat, total in sorted(now.course.totals.items())
        if seat not in partie.lineup
    ]
    return _say("gone", totals=", ".join(totals)) if totals else ""


def beaten(partie: Partie, now: Progress) -> str:
    if not counting.counting(partie.rules).limit(partie.rules):
        return ""
    return words.beaten(counting.beaten(all_points(now.standing), partie.rules), partie.names)


def paper_note(partie: Partie) -> str:
    if not partie.has_paper:
        return ""
    return gettext("The organiser has entered a list from paper. The final standings include it.")


def places(partie: Partie, now: Progress) -> list[Placed]:
    """Once the Partie is scored."""
    if not partie.closed:
        return []
    if partie.has_paper:
        tallies = dict(enumerate(tallies_of(partie.table), 1))
        ranks = prizes.places(tallies)
        return [Placed(rank, seat, tallies[seat].total) for seat, rank in ranks.items()]
    seats = sorted(have_played(now))
    final = standings(seats, [row.line for row in now.standing], partie.rules)
    return [Placed(each.rank, each.seat, each.total) for each in ranked(final)]


def _say(phrase: str, **facts: object) -> str:
    return gettext(PHRASES[phrase]) % facts
