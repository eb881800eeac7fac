"""What the table agrees on: rules, length and stakes, and where a series ends."""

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
    """They hold from the next game on, and leave a finished series alone.

    With no length, it goes by the size of the table. `extend` is for a length that was wrong all
    along: the series that began because the one before was full joins that one. A length that
    was `shown` on the page, and left alone, is not one that somebody chose.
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
    """For one series, or for all. Money changes no line, and may be agreed on after Werten."""
    with partie.changing(even_if_closed=True):
        last = progress(partie).last
        chosen = partie.series.all() if series is None else partie.series.filter(number=series)
        chosen.update(stakes=stakes)
        if series is None or last is None or series == last.series:  # those to come go on with it
            partie.stakes = stakes


def end_series(partie: Partie, number: int) -> None:
    """Full or not, and also after Werten. The first seat deals first in the next one."""
    with partie.changing(even_if_closed=True):
        now = progress(partie)
        if now.last is None:
            raise Refusal(gettext_noop("This series has no game yet."))
        partie.closed = False
        if now.last.series == number and not now.series.called:  # else it is a second tap
            played_under = now.last.line.deal.rules  # not any that were set since
            partie.series.filter(number=number).update(ended=True, rules=played_under)
            partie.next_dealer = partie.lineup[0]


def resume_series(partie: Partie) -> None:
    """The other way round, while the next series has no game."""
    with partie.changing():
        series = progress(partie).series
        if series.called:
            before = partie.series.filter(number=series.number - 1)
            before.update(ended=False, rules=partie.rules)
            partie.next_dealer = None
