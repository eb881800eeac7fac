"""An evening of which only the totals are known."""

from dataclasses import dataclass
from datetime import date

from tafel.rules import limits
from tafel.rules.lines import MAX_POINTS, REASONS
from tafel.rules.refusal import Refusal, gettext_noop
from tafel.rules.seating import check_distinct
from tafel.rules.tournament import NO_COUNT

MORE_THAN_PLAYED = gettext_noop("%(n)s games were won or lost, but only %(games)s were played.")


@dataclass(frozen=True)
class Total:
    name: str
    total: int
    won: int | None = None
    lost: int | None = None


@dataclass(frozen=True)
class PaperResult:
    date: date
    totals: tuple[Total, ...]
    games: int | None = None


def check(result: PaperResult) -> None:
    check_distinct(each.name for each in result.totals)
    for each in result.totals:
        if abs(each.total) > MAX_POINTS:
            raise Refusal(REASONS["too_large"], number=each.total)
    counts = [n for each in result.totals for n in (each.won, each.lost) if n is not None]
    for count in [*counts, result.games or 1]:
        if not 0 <= count <= limits.GAMES:
            raise Refusal(NO_COUNT, number=count)
    if result.games == 0:
        raise Refusal(NO_COUNT, number=0)
    if result.games and sum(counts) > result.games:
        raise Refusal(MORE_THAN_PLAYED, n=sum(counts), games=result.games)
