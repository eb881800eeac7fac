"""The results of one season, or of all time."""

from datetime import date
from functools import cached_property

from django.db.models import Max, Min, Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from tafel.group.models import Group, Score, Sitting
from tafel.rules import season
from tafel.rules.ranking import Tally
from tafel.rules.refusal import Refusal
from tafel.rules.season import SeasonPlace, SeriesResult
from tafel.web.fields import quoted
from tafel.web.inputs import YEARS

ALL = "all"
NO_SEASON = gettext_noop("“%(text)s” is no season. Name a year, or “all”.")


class Season:
    """A group's results in the season `name`: a year, "all", or "" for the latest with a result."""

    def __init__(self, group: Group, name: str = "") -> None:
        if name not in ("", ALL, *map(str, YEARS)):
            raise Refusal(NO_SEASON, text=quoted(name))
        self.group, self.rules = group, group.table_rules
        span = group.sittings.aggregate(first=Min("date"), last=Max("date"))
        first, last = (self.rules.season_of(day or timezone.localdate()) for day in span.values())
        self.years = range(last, first - 1, -1)
        self.year = None if name == ALL else int(name or last)
        self.members = {member.pk: member for member in group.members.all()}

    @property
    def name(self) -> str:
        """The value of the `season` parameter in a URL."""
        return str(self.year or ALL)

    @property
    def label(self) -> str:
        return self.label_of(self.year)

    def label_of(self, year: int | None) -> str:
        if year is None:
            return gettext("All time")
        return str(year) if self.rules.first_month == 1 else f"{year}/{(year + 1) % 100:02}"

    @property
    def sittings(self) -> QuerySet[Sitting]:
        sittings = self.group.sittings.order_by("date", "partie", "table", "pk")
        if self.year is None:
            return sittings
        first, after = self.rules.first_day(self.year), self.rules.first_day(self.year + 1)
        return sittings.filter(date__gte=first, date__lt=after)

    def with_scores(self) -> list[Sitting]:
        scores = Prefetch("scores", Score.objects.select_related("member").order_by("pk"))
        sittings = self.sittings.select_related("partie", "table__tournament", "table__partie")
        return list(sittings.prefetch_related(scores))

    @cached_property
    def days(self) -> dict[int, date]:
        """Each sitting's date by its primary key, in chronological order."""
        return dict(self.sittings.values_list("pk", "date"))

    @cached_property
    def results(self) -> list[SeriesResult]:
        """The members' results in chronological order. Guests are left out."""
        scores = Score.objects.filter(sitting__in=self.sittings.order_by(), member__is_guest=False)
        by_sitting: dict[int, list[SeriesResult]] = {pk: [] for pk in self.days}
        rows = scores.values_list("sitting", "member", "total", "won", "lost", "share")
        for pk, member, total, won, lost, share in rows:
            if pk in by_sitting and member in self.members:  # else added since the earlier queries
                tally = Tally(total, won, lost)
                by_sitting[pk].append(SeriesResult(self.days[pk], member, tally, share))
        return [result for results in by_sitting.values() for result in results]

    @cached_property
    def table(self) -> list[SeasonPlace]:
        return season.table(self.results, self.rules)
