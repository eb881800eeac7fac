"""What is typed about a tournament: its terms, its entry list, a list from paper."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest

from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_noop

from tafel.rules import limits
from tafel.rules.money import Stakes
from tafel.rules.paper import PaperList
from tafel.rules.ranking import Tally
from tafel.rules.refusal import Refusal
from tafel.rules.tournament import Seating, Terms
from tafel.tournament.entrants import Applicant
from tafel.tournament.lists import TypedList
from tafel.tournament.models import Tournament
from tafel.web.amounts import read_cents
from tafel.web.details import read_date, read_name
from tafel.web.fields import (
    Fields,
    choice,
    flag,
    player_name,
    quoted,
    text,
    tidy,
    whole_number_in,
)

RANGES = {
    "series": (gettext_noop("Number of series"), 1, limits.TOURNAMENT_SERIES),
    "rounds": (gettext_noop("Rounds a series"), 1, limits.TOURNAMENT_ROUNDS),
    "minutes": (gettext_noop("Minutes a series"), 0, 600),
}
AMOUNTS = {
    "fee": (gettext_noop("Entry fee in euros"), 1000_00),
    "per_loss": (gettext_noop("Euros for each of the first three lost games"), 100 * Stakes.MOST),
    "per_later_loss": (gettext_noop("Euros from the fourth on"), 100 * Stakes.MOST),
}
MOST_PRIZES, MOST_SHARE = 300, 100_000
BY_TABLES = ("tables", "tische")
NO_SHARES = gettext_noop("“%(text)s” is not understood as prizes. Write it like 3:2:1.")
MISSING = gettext_noop("“%(field)s” is missing for %(text)s.")


def terms_fields(tournament: Tournament) -> Fields:
    terms = tournament.terms
    values = {"name": tournament.name, "date": tournament.date.isoformat()}
    values |= {name: str(getattr(terms, name) or "") for name in (*RANGES, "seating")}
    for name in AMOUNTS:
        cents = getattr(terms, name)
        values[name] = number_format(Decimal(cents) / 100, 2) if cents else ""
    if terms.per_loss and not terms.per_later_loss:
        values["per_later_loss"] = "0"
    values["prizes"] = ":".join(map(str, terms.prizes)) or gettext("tables")
    values["ties_by_lot"] = "1" if terms.ties_by_lot else "0"
    return Fields({name: [value] for name, value in values.items()})


def apply_terms(tournament: Tournament, sent: Fields) -> None:
    """Only the fields that were sent. One that is blank takes its default."""
    values = terms_fields(tournament)
    for name in sent:
        values.setlist(name, sent.getlist(name))
    if not (title := read_name(values)):
        raise Refusal(gettext_noop("The tournament needs a name."))
    tournament.name, tournament.date = title, read_date(values) or tournament.date
    later = text(values, "per_later_loss") or text(values, "per_loss")
    terms = Terms(
        seating=Seating(choice(values, "seating", list(Seating)) or Seating.STANDING),
        fee=read_cents(text(values, "fee") or "0", least=0),
        prizes=_shares(text(values, "prizes")),
        per_loss=read_cents(text(values, "per_loss") or "0", least=0),
        per_later_loss=read_cents(later or "0", least=0),
        ties_by_lot=flag(values, "ties_by_lot"),
    )
    for name, (label, _, _) in RANGES.items():
        if (number := whole_number_in(gettext(label), text(values, name))) is not None:
            terms = replace(terms, **{name: number})  # type: ignore[arg-type]
    check_terms(terms)
    tournament.terms = terms


def check_terms(terms: Terms) -> None:
    for name, (label, least, most) in RANGES.items():
        if not least <= getattr(terms, name) <= most:
            raise Refusal(limits.OUT_OF_RANGE, field=gettext(label), least=least, most=most)
    for name, (label, most) in AMOUNTS.items():
        if not 0 <= getattr(terms, name) <= most:
            raise Refusal(limits.OUT_OF_RANGE, field=gettext(label), least=0, most=most // 100)
    if len(terms.prizes) > MOST_PRIZES or not all(0 < n <= MOST_SHARE for n in terms.prizes):
        raise Refusal(NO_SHARES, text=quoted(":".join(map(str, terms.prizes))))


def _shares(typed: str) -> tuple[int, ...]:
    if typed.lower() in BY_TABLES:
        return ()
    parts = re.split(r"\s*[:/;,-]\s*|\s+", typed.replace("%", "").strip()) if typed else []
    if not all(re.fullmatch(r"[0-9]{1,6}", part) for part in parts):
        raise Refusal(NO_SHARES, text=quoted(typed))
    if "," in typed and re.search("[:/;]", typed):  # 2,5:1 holds a decimal comma
        raise Refusal(NO_SHARES, text=quoted(typed))
    return tuple(map(int, parts)) or Terms.prizes


def read_applicants(sent: Fields) -> list[Applicant]:
    """One a line, as "Name" or "Name; Team". Two columns pasted from a spreadsheet do too."""
    lines = [line for value in sent.getlist("players") for line in value.splitlines() if tidy(line)]
    if len(lines) > 2 * limits.ENTRANTS:
        raise Refusal(limits.TOO_MANY_ENTRANTS)
    applicants = []
    for line in lines:
        name, *more = map(tidy, re.split("[;\t]", line))
        teams = list(filter(None, more))
        if len(teams) > 1 or (teams and not name):
            reason = gettext_noop("“%(text)s” is neither “Name” nor “Name; Team”.")
            raise Refusal(reason, text=quoted(tidy(line)))
        if name:
            applicants.append(applicant(name, *teams))
    return applicants


def applicant(name: str, team: str = "") -> Applicant:
    return Applicant(player_name(name), player_name(team) if tidy(team) else "")


def read_list(sent: Fields, names: list[str]) -> TypedList:
    """`points` are game points, with `won` and `lost`. A `total` is final, and needs neither."""
    kinds = [kind for kind in ("points", "total") if any(map(tidy, sent.getlist(kind)))]
    if len(kinds) > 1:
        raise Refusal(gettext_noop("Enter either the game points or the final results, not both."))
    is_final = kinds == ["total"]
    columns = [sent.getlist(name) for name in ("total" if is_final else "points", "won", "lost")]
    if any(tidy(cell) for column in columns for cell in column[len(names) :]):
        reason = gettext_noop("This table has %(n)s seats: %(text)s.")
        raise Refusal(reason, n=len(names), text=", ".join(names))
    labels = (
        gettext("Final result") if is_final else gettext("Game points"),
        gettext("Won"),
        gettext("Lost"),
    )
    seats = []
    for name, *cells in list(zip_longest(names, *columns, fillvalue=""))[: len(names)]:
        figures = {
            label: whole_number_in(f"{label}, {name}", cell)
            for label, cell in zip(labels, cells, strict=True)
        }
        for label in labels[:1] if is_final else labels:
            if figures[label] is None:
                raise Refusal(MISSING, field=label, text=name)
        points, won, lost = figures.values()
        seats.append(Tally(points or 0, won, lost))
    checks = {"games": gettext("Games"), "passed": gettext("All passed")}
    checks |= {"plus": "plus", "minus": "minus"}
    return TypedList(
        PaperList(tuple(seats), is_final, flag(sent, "continues")),
        **{name: whole_number_in(label, text(sent, name)) for name, label in checks.items()},
    )


def list_fields(paper: PaperList) -> Fields:
    def typed(name: str) -> list[str]:
        figures = (getattr(seat, name) for seat in paper.seats)
        return ["" if figure is None else str(figure) for figure in figures]

    points = {"total" if paper.is_final else "points": typed("total")}
    continues = ["1" if paper.continues else "0"]
    return Fields(points | {"won": typed("won"), "lost": typed("lost"), "continues": continues})
