"""A table's evening, its people, and the one door through which it changes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.db import models, transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from tafel import limits
from tafel.models.group import Group, Member
from tafel.models.keys import Linked, Right
from tafel.models.keys import new_key as new_key  # the first migration finds it here
from tafel.plain import from_plain, to_plain
from tafel.rules.house import Rules
from tafel.rules.money import Stakes
from tafel.rules.refusal import Refusal
from tafel.rules.seating import check_table_size, usual_length


class Conflict(Refusal):
    """Sound input that no longer fits the Partie, because someone else was quicker."""


CLOSED = gettext_noop("This Partie has been scored. Reopen it to change anything.")
HANDED_IN = gettext_noop("This list is handed in. Only the organiser can reopen it.")
APPENDING_CHANGES = ("version", "touched", "recent_writes", "next_dealer", "step_data")


class Partie(Linked):
    first_watch_key = models.CharField(max_length=22, blank=True, db_index=True)  # once replaced
    revanche_key = models.CharField(max_length=22, blank=True)  # the next Partie's write key
    revanche_watch_key = models.CharField(max_length=22, blank=True)

    group = models.ForeignKey(Group, models.CASCADE, related_name="partien", null=True)
    tournament = models.ForeignKey(
        "tafel.Tournament", models.CASCADE, related_name="partien", null=True
    )
    counted = models.PositiveIntegerField(default=0)  # the version that its group's table holds

    title = models.CharField(max_length=limits.TITLE_LENGTH, blank=True)
    note = models.CharField(max_length=limits.NOTE_LENGTH, blank=True)  # such as club and table
    started = models.DateTimeField(default=timezone.now)
    touched = models.DateTimeField(default=timezone.now, db_index=True)
    closed = models.BooleanField(default=False)
    was_scored = models.BooleanField(default=False)  # stays on when it is reopened

    version = models.PositiveIntegerField(default=1)  # counts every change
    redrawn = models.PositiveIntegerField(default=1)  # the last that was more than a new line
    recent_writes = models.PositiveIntegerField(default=0)  # within the minute of `touched`

    step_data = models.JSONField(null=True)  # how to undo or redo the last change, if it was a mend
    withdrawn = models.JSONField(default=list)  # uids that were taken back before they arrived

    # Length, rules and stakes are those that a series takes when it begins.
    length = models.PositiveSmallIntegerField()  # 0 is open
    length_chosen = models.BooleanField(default=True)  # or it goes by the size of the table
    lineup = models.JSONField()  # the seats now at the table, clockwise
    next_dealer = models.PositiveSmallIntegerField(null=True)  # where set by hand
    bock_called = models.SmallIntegerField(default=0)  # by hand, since the last line
    rules_data = models.JSONField(default=dict)
    stakes_data = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(write_key=F("watch_key")), name="keys_differ"),
        ]

    def __str__(self) -> str:
        return ", ".join(self.names.values())

    @property
    def rules(self) -> Rules:
        return from_plain(self.rules_data, Rules)

    @property
    def stakes(self) -> Stakes:
        return from_plain(self.stakes_data, Stakes)

    @property
    def permanent_id(self) -> str:
        """Its first key to watch. Phones keep their outbox under it, whatever links it gets."""
        return self.first_watch_key or self.watch_key

    @property
    def is_kept_by_group(self) -> bool:
        """Whether only its group's keeper may delete it: its result has been in the season."""
        return bool(self.group_id and self.was_scored)

    @property
    def later_length(self) -> int | None:
        """Of the series after a full one. At a tournament's table there is none."""
        return None if self.tournament_id else self.length

    @property
    def has_paper(self) -> bool:
        """A tournament's organiser has entered a list that continues or replaces its lines."""
        return bool(self.closed and self.tournament_id and self.table.paper_data)

    @cached_property
    def names(self) -> dict[int, str]:
        return {seat.number: seat.name for seat in self.seats.all()}

    @property
    def watch_next(self) -> str:
        """The key that leads watchers on, while this Partie is scored and its Revanche exists."""
        key = self.revanche_watch_key
        return key if key and self.closed and Partie.with_key(key).exists() else ""

    @classmethod
    def find(cls, key: str) -> "Partie | None":
        """With its names, in one query: every request begins with it."""
        either = Q(partie__write_key=key) | Q(partie__watch_key=key)
        seats = list(Seat.objects.filter(either).select_related("partie"))
        if not seats:
            return None
        partie = seats[0].partie
        partie.names = {seat.number: seat.name for seat in seats}
        return partie

    @classmethod
    def with_permanent_id(cls, permanent_id: str) -> "models.QuerySet[Partie]":
        if not permanent_id:
            return cls.objects.none()
        return cls.objects.filter(Q(watch_key=permanent_id) | Q(first_watch_key=permanent_id))

    @classmethod
    @transaction.atomic
    def start(
        cls, names: Mapping[int, str], rules: Rules, length: int | None, **more: object
    ) -> "Partie":
        """With no length, it goes by the size of the table."""
        partie = cls(**{"lineup": list(names), "length_chosen": length is not None} | more)
        check_table_size(len(partie.lineup), rules)
        partie.rules_data = to_plain(rules)
        partie.length = usual_length(len(partie.lineup)) if length is None else length
        partie.save()
        partie.seat(names)
        return partie

    def seat(self, names: Mapping[int, str]) -> None:
        Seat.objects.bulk_create(
            Seat(partie=self, number=number, name=name) for number, name in names.items()
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A transaction in which this object is current and nobody else can write the Partie."""
        with transaction.atomic():
            stored = Partie.objects.select_for_update().values_list("version", flat=True)
            if stored.get(pk=self.pk) != self.version:
                self.refresh_from_db()
                vars(self).pop("names", None)
            yield

    @contextmanager
    def changing(self, *, even_if_closed: bool = False) -> Iterator[None]:
        """Lock the Partie, and save it as a new version if the block succeeds."""
        with self.locked():
            if not even_if_closed:
                self.check_open()
            yield
            self.save_version()

    def check_open(self) -> None:
        if self.closed:
            raise self.closed_refusal()

    def closed_refusal(self) -> Conflict:
        return Conflict(HANDED_IN if self.tournament_id else CLOSED)

    def save_version(
        self, *, only_appended: bool = False, step: dict[str, Any] | None = None
    ) -> None:
        now = timezone.now()
        same_minute = now.timestamp() // 60 == self.touched.timestamp() // 60
        if same_minute and self.recent_writes >= limits.WRITES_A_MINUTE:
            raise limits.TooMany(limits.TOO_MANY_WRITES, most=limits.WRITES_A_MINUTE)
        self.recent_writes = self.recent_writes + 1 if same_minute else 1
        self.touched, self.step_data = now, step
        self.was_scored |= self.closed
        self.version += 1
        if only_appended:
            self.save(update_fields=APPENDING_CHANGES)
        else:
            self.redrawn = self.version
            self.save()
        Group.touch(self.group_id)

    def set_dealer(self, seat: int) -> None:
        with self.changing():
            if seat not in self.lineup:
                raise Refusal(gettext_noop("%(name)s is not at the table."), seat=seat)
            self.next_dealer = seat

    def replace_key(self, right: Right, old: str, new: str) -> None:
        with self.locked():
            if self.key_for(right) == old:
                if right is Right.WATCH:
                    self.first_watch_key = self.permanent_id
                setattr(self, right.column, new)
                self.save_version()


class Seat(models.Model):
    """A person's permanent column. Where they sit is the line-up's business."""

    partie = models.ForeignKey(Partie, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)
    member = models.ForeignKey(Member, models.SET_NULL, related_name="seats", null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["partie", "number"], name="one_person_a_seat"),
            models.UniqueConstraint(fields=["partie", "member"], name="one_seat_a_member"),
            models.CheckConstraint(condition=Q(number__gte=1), name="seats_count_from_one"),
            models.CheckConstraint(condition=~Q(name=""), name="seat_has_a_name"),
        ]

    def __str__(self) -> str:
        return self.name
