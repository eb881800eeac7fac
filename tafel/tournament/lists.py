"""A table's list in the organiser's hands: typed from paper, handed in, or opened again."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext_noop

from tafel.models import OTHER_PEOPLE, Conflict
from tafel.partie import ending
from tafel.rules.paper import PaperList, check_paper, cross_check_games, cross_check_points
from tafel.rules.refusal import Refusal
from tafel.tournament.models import Table

HAS_PAPER = gettext_noop("This table already has another result from paper. Which is to count?")
HAS_GAMES = gettext_noop("This table’s Tafel already holds games. What is to count?")


class WouldReplace(Conflict):
    """The page shows both results, and asks."""

    def __init__(self, reason: str, paper: PaperList) -> None:
        super().__init__(reason)
        self.paper = paper


@dataclass(frozen=True)
class TypedList:
    """A paper list with the figures that only serve to check it. None was left blank."""

    paper: PaperList
    games: int | None = None
    passed: int | None = None
    plus: int | None = None
    minus: int | None = None


def names_on_paper(table: Table, continues: bool) -> list[str]:
    """The names on a paper list. One that `continues` the Tafel lacks those who have left."""
    partie = table.partie
    return [partie.names[seat] for seat in (partie.lineup if continues else partie.names)]


def record(table: Table, typed: TypedList, shown: list[str], replaces: int | None) -> None:
    """Hands in a list from paper.

    `shown` are the names beside which it was typed, if any. `replaces` is the version of the
    table's Partie that the organiser has agreed to overrule.
    """
    partie, written = table.partie, table.partie.games.filter(struck=False).count()
    paper = typed.paper if written else replace(typed.paper, continues=False)
    games = partie.length - written if paper.continues else partie.length
    names = names_on_paper(table, paper.continues)
    if shown not in ([], names):
        raise Conflict(OTHER_PEOPLE)
    _check(typed, names, max(games, 0))
    if paper == table.paper:
        return
    if replaces != partie.version and (table.paper or written):
        raise WouldReplace(HAS_PAPER if table.paper else HAS_GAMES, paper)
    table.paper = paper
    table.save()
    with partie.changing(even_if_closed=True):
        partie.closed = True


def _check(typed: TypedList, names: list[str], games: int) -> None:
    if len(typed.paper.seats) != len(names):
        reason = gettext_noop("This table has %(n)s seats: %(text)s.")
        raise Refusal(reason, n=len(names), text=", ".join(names))
    if typed.games is not None and not 0 < typed.games <= games:
        raise Refusal(gettext_noop("This list has room for 1 to %(n)s games."), n=games)
    check_paper(typed.paper, names, typed.games or games)
    if typed.passed is not None:
        cross_check_games(typed.paper, typed.passed, typed.games or games)
    if (typed.plus, typed.minus) != (None, None) and not typed.paper.is_final:
        cross_check_points(typed.paper, typed.plus or 0, typed.minus or 0)


def reopen(table: Table, drop_paper: bool, version: int | None) -> None:
    """`version` is that of the table's Partie when the page showed its paper list."""
    if table.paper and version not in (None, table.partie.version):
        raise Conflict(gettext_noop("The list has changed. This is how it stands now."))
    if table.paper and not drop_paper:
        reason = gettext_noop("This table has a result from paper. Correct or discard that.")
        raise Conflict(reason)
    table.paper = None
    table.save()
    ending.reopen(table.partie)
