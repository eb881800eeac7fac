"""The forms with which the organiser hands in one table's list, or opens it again."""

from functools import cached_property
from itertools import zip_longest

from django.http import Http404
from django.utils.translation import gettext, gettext_noop

from tafel.models import Partie, new_key
from tafel.rules.paper import PaperList
from tafel.rules.ranking import Tally
from tafel.rules.refusal import Refusal
from tafel.tournament import lists, tables
from tafel.tournament.lists import TypedList
from tafel.tournament.models import Table, Tournament
from tafel.web.door import Change
from tafel.web.fields import Fields, flag, text, tidy, whole_number_in
from tafel.web.inputs import Flag, Number
from tafel.web.journal import Facts

MISSING = gettext_noop("“%(field)s” is missing for %(text)s.")


class TableChange(Change[Tournament]):
    """A change to the table whose series and number are in the URL."""

    @cached_property
    def table(self) -> Table:
        route = self.visit.route
        if not (
            found := tables.locked(self.subject, series=route["series"], number=route["table"])
        ):
            raise Http404
        return found[0]

    def result(self) -> Partie | None:
        return self.table.partie

    def facts(self) -> Facts:
        return self.table.facts()


class PaperListForm(TableChange):
    TITLE = gettext_noop("Result from paper")

    continues = Flag("continues")
    replaces = Number("replaces")

    def is_meant(self) -> bool:
        return super().is_meant() and "kind" not in self.data  # those keys only change the form

    def save(self) -> None:
        sent, given = self.visit.sent, self.cleaned_data
        typed = read_list(sent, lists.names_on_paper(self.table, given["continues"]))
        lists.record(self.table, typed, sent.getlist("player"), given["replaces"])


class ReopenTableForm(TableChange):
    TITLE = gettext_noop("Reopened")

    drop_paper = Flag("drop_paper")
    version = Number("version")

    def save(self) -> None:
        lists.reopen(self.table, self.cleaned_data["drop_paper"], self.cleaned_data["version"])


class ReplaceCardForm(TableChange):
    """Replaces both links of a table."""

    TITLE = gettext_noop("Link replaced")

    def facts(self) -> Facts:
        return {self.table.name: f"{self.table.partie.write_key[:3]}…"}

    def result(self) -> None:
        return None

    def save(self) -> None:
        if self.data.get("old") in (None, self.table.partie.write_key):  # else it is a second tap
            for right in Partie.RIGHTS:
                self.table.partie.replace_key(right, new_key())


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
