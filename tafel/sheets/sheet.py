"""A Partie, or one series of it, apart from any database and any file format."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from math import ceil
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext_noop

from tafel.rules.house import Rules
from tafel.rules.lines import Line
from tafel.rules.money import Stakes, balances
from tafel.rules.refusal import Refusal
from tafel.rules.standings import Standing, ranked, standings


@dataclass(frozen=True)
class Record:
    """A line with its history."""

    line: Line
    uid: UUID = field(default_factory=uuid4)
    earlier: tuple[Line, ...] = ()
    inserted: bool = False
    struck: bool = False
    bock_called: int = 0


@dataclass(frozen=True)
class Sheet:
    names: dict[int, str]
    rules: Rules
    length: int
    lineup: tuple[int, ...]
    records: tuple[Record, ...]
    next_dealer: int | None = None
    bock_called: int = 0
    stakes: Stakes = field(default_factory=Stakes)
    closed: bool = False
    started: datetime = field(default_factory=timezone.now)
    watch_url: str = ""
    series: int | None = None  # where it is only one
    first_no: int = 1

    @cached_property
    def lines(self) -> list[Line]:
        return [record.line for record in self.records if not record.struck]

    @cached_property
    def standings(self) -> list[Standing]:
        """By seat."""
        return standings(self.names, self.lines, self.rules)

    @property
    def places(self) -> list[Standing]:
        return ranked(self.standings)

    @cached_property
    def balances(self) -> Counter[int]:
        return balances(self.lines, self.stakes)

    @property
    def series_count(self) -> int:
        return max(1, ceil(len(self.lines) / self.length)) if self.length else 1

    def only(self, series: int | None) -> "Sheet":
        if series is None:
            return self
        if not 1 <= series <= self.series_count:
            reason = gettext_noop("There is no series %(n)s: the last is number %(last)s.")
            raise Refusal(reason, n=series, last=self.series_count)
        if self.series_count == 1:
            return self
        part = replace(self.cut((series - 1) * self.length, self.length), series=series)
        if series == self.series_count:
            return part
        return replace(part, lineup=part.lines[-1].deal.lineup, next_dealer=None, bock_called=0)

    def cut(self, skip: int, count: int) -> "Sheet":
        standing = [record for record in self.records if not record.struck]
        records = tuple(standing[skip : skip + count])
        return replace(self, records=records, first_no=self.first_no + skip)
