"""Changes a Partie's rules, length and stakes, and ends or resumes a series."""

from django.utils.translation import gettext_noop

from tafel.models import Partie
from tafel.partie.progress import Progress, progress
from tafel.rules.house import Rules
from tafel.rules.money import Stakes
from tafel.rules.refusal import Refusal
from tafel.rules.seating import check_table_size, usual_length


def set_rules(
    partie: Partie, rules: Rules, length: int | None, extend: bool = False, shown: int | None = None
) -> None:
    """Sets the rules and the length from the next game on. Finished series are not changed.

    A `length` of None follows the table's size. `extend` merges the running series into the
    previous one, whose length was too short. `shown` is the length that the form displayed: if it
    is sent back unchanged, it does not count as chosen.
    """
    with partie.changing():
        now = progress(partie)
        check_table_size(len(partie.lineup), rules)
        if rules.scoring != partie.rules.scoring:
            if now.standing:
                raise Refusal(
                    gettext_noop("The way of counting is fixed once the first line stands.")
                )
            partie.games.all().delete()  # struck lines of another counting must not come back
        partie.rules = rules
        if not rules.with_bock:
            partie.bock_called = 0

        number = now.series.number
        if extend and can_extend(partie, now):
            partie.games.filter(series__gte=number).update(series=number - 1)
            number -= 1
        terms = {"rules": partie.rules}
        if length is None or length != shown or number != now.series.number:
            partie.length_chosen = length is not None
            partie.length = usual_length(len(partie.lineup)) if length is None else length
            terms["length"] = partie.length
        partie.series.filter(number=number).update(**terms)


def can_extend(partie: Partie, now: Progress) -> bool:
    return partie.series.filter(number=now.series.number - 1, ended=False).exists()


def set_stakes(partie: Partie, stakes: Stakes, series: int | None = None) -> None:
    """Sets the stakes of one series or of all, also after Werten."""
    with partie.changing(even_if_closed=True):
        last = progress(partie).last
        chosen = partie.series.all() if series is None else partie.series.filter(number=series)
        chosen.update(stakes=stakes)
        if series is None or last is None or series == last.series:  # later series inherit them
            partie.stakes = stakes


def end_series(partie: Partie, number: int) -> None:
    """Ends the series, full or not, and reopens a closed Partie. The first seat deals next."""
    with partie.changing(even_if_closed=True):
        now = progress(partie)
        if now.last is None:
            raise Refusal(gettext_noop("This series has no game yet."))
        partie.closed = False
        if now.last.series == number and not now.series.called:  # else it is a second tap
            played_under = now.last.line.deal.rules  # not rules that were set after its last game
            partie.series.filter(number=number).update(ended=True, rules=played_under)
            partie.next_dealer = partie.lineup[0]


def resume_series(partie: Partie) -> None:
    """Reverses `end_series`, as long as the next series has no game."""
    with partie.changing():
        series = progress(partie).series
        if series.called:
            before = partie.series.filter(number=series.number - 1)
            before.update(ended=False, rules=partie.rules)
            partie.next_dealer = None
