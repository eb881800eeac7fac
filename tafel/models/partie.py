"""A table's evening, its people, and the one door through which it changes."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from django.db import models, transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from tafel import limits
from tafel.plain import from_plain, to_plain
from tafel.rules.house import Rules
from tafel.rules.money import Stakes
from tafel.rules.refusal import Refusal
from tafel.rules.seating import GAMES_PER_PLAYER, check_table_size


class Conflict(Refusal):
    """Sound input that no longer fits the Partie, because someone else was quicker."""


CLOSED = gettext_noop("This Partie has been scored. Reopen it to change anything.")


APPENDING_CHANGES = ("version", "touched", "recent_writes", "next_dealer")
WITH_NAMES = """SELECT tafel_partie.*, number, name
FROM tafel_partie JOIN tafel_seat ON partie_id = tafel_partie.id
WHERE write_key = %s OR watch_key = %s ORDER BY number"""


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Partie(models.Model):
    write_key = models.CharField(max_length=22, unique=True, default=new_key)
    watch_key = models.CharField(max_length=22, unique=True, default=new_key)
    revanche_key = models.CharField(max_length=22, blank=True)  # the next Partie's write key

    started = models.DateTimeField(default=timezone.now)
    touched = models.DateTimeField(default=timezone.now, db_index=True)
    closed = models.BooleanField(default=False)

    version = models.PositiveIntegerField(default=1)  # counts every change
    redrawn = models.PositiveIntegerField(default=1)  # the last that was more than a new line
    recent_writes = models.PositiveIntegerField(default=0)  # within the minute of `touched`

    length = models.PositiveSmallIntegerField()  # of a series; 0 is open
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

    @cached_property
    def names(self) -> dict[int, str]:
        return {seat.number: seat.name for seat in self.seats.all()}

    @classmethod
    def find(cls, key: str) -> "Partie | None":
        """With its names, in one query that need not be compiled: every request begins with it."""
        rows = list(cls.objects.raw(WITH_NAMES, [key, key]))
        for partie in rows[:1]:
            partie.names = {vars(row)["number"]: vars(row)["name"] for row in rows}
            return partie
        return None

    @classmethod
    def with_key(cls, *keys: str) -> "models.QuerySet[Partie]":
        return cls.objects.filter(Q(write_key__in=keys) | Q(watch_key__in=keys))

    @classmethod
    @transaction.atomic
    def start(cls, names: Sequence[str], rules: Rules, length: int, **more: object) -> "Partie":
        more.setdefault("lineup", list(range(1, len(names) + 1)))
        partie = cls(rules_data=to_plain(rules), length=length, **more)
        check_table_size(len(partie.lineup), rules)
        partie.save()
        Seat.objects.bulk_create(
            Seat(partie=partie, number=number, name=name) for number, name in enumerate(names, 1)
        )
        return partie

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
            raise Conflict(CLOSED)

    def save_version(self, *, only_appended: bool = False) -> None:
        now = timezone.now()
        same_minute = now.timestamp() // 60 == self.touched.timestamp() // 60
        if same_minute and self.recent_writes >= limits.WRITES_A_MINUTE:
            raise limits.TooMany(limits.TOO_MANY_WRITES, most=limits.WRITES_A_MINUTE)
        self.recent_writes = self.recent_writes + 1 if same_minute else 1
        self.touched = now
        self.version += 1
        if only_appended:
            self.save(update_fields=APPENDING_CHANGES)
        else:
            self.redrawn = self.version
            self.save()

    def set_closed(self, closed: bool) -> None:
        with self.changing(even_if_closed=True):
            self.closed = closed

    def set_dealer(self, seat: int) -> None:
        with self.changing():
            if seat not in self.lineup:
                raise Refusal(gettext_noop("%(name)s is not at the table."), seat=seat)
            self.next_dealer = seat

    def set_rules(self, rules: Rules, length: int) -> None:
        """They hold for later lines only."""
        with self.changing():
            check_table_size(len(self.lineup), rules)
            if rules.scoring != self.rules.scoring:
                if self.games.filter(struck=False).exists():
                    raise Refusal(
                        gettext_noop("The way of counting is fixed once the first line stands.")
                    )
                self.games.all().delete()  # struck lines of another counting must not come back
            self.rules_data, self.length = to_plain(rules), length
            if not rules.with_bock:
                self.bock_called = 0

    def set_stakes(self, stakes: Stakes) -> None:
        """Money changes no line, and tables talk of it only after Werten."""
        with self.changing(even_if_closed=True):
            self.stakes_data = to_plain(stakes)

    def replace_write_key(self) -> None:
        with self.changing(even_if_closed=True):
            self.write_key = new_key()

    def revanche(self) -> "Partie":
        """The same people and rules again. A second tap, or a second phone, joins that Partie."""
        with self.locked():
            partie = Partie.objects.filter(write_key=self.revanche_key, closed=False).first()
            if partie is None:
                names = [self.names[seat] for seat in self.lineup]
                first = self.games.first()
                usual = first and self.length == GAMES_PER_PLAYER * len(first.lineup)
                length = GAMES_PER_PLAYER * len(names) if usual else self.length
                partie = Partie.start(names, self.rules, length, stakes_data=self.stakes_data)
                self.revanche_key = partie.write_key
                self.save_version()
            return partie


class Seat(models.Model):
    """A person's permanent column. Where they sit is the line-up's business."""

    partie = models.ForeignKey(Partie, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["partie", "number"], name="one_person_a_seat"),
            models.CheckConstraint(condition=Q(number__gte=1), name="seats_count_from_one"),
            models.CheckConstraint(condition=~Q(name=""), name="seat_has_a_name"),
        ]

    def __str__(self) -> str:
        return self.name
