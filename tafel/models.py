"""A Partie's tables. A group and a tournament have theirs in their own folders."""

import secrets
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar

from django.apps import apps
from django.db import models, transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from tafel.rules import limits
from tafel.rules.bock import FACTORS
from tafel.rules.counting import Result
from tafel.rules.house import Rules
from tafel.rules.last_mend import LastMend
from tafel.rules.lines import Line
from tafel.rules.money import Stakes
from tafel.rules.plain import from_plain, to_plain, values_of
from tafel.rules.recount import ListedLine
from tafel.rules.refusal import Refusal
from tafel.rules.seating import check_table_size, usual_length

T = TypeVar("T")

KEY_BYTES = 16


def new_key() -> str:
    return secrets.token_urlsafe(KEY_BYTES)


class DataclassField(models.JSONField, Generic[T]):
    """A JSON column that holds one of the rules' dataclasses, by default the plain one."""

    def __init__(self, kind: type[T], **options: Any) -> None:
        self.kind = kind
        super().__init__(**options)

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: object) -> T: ...  # type: ignore[override]

    def get_default(self) -> T | None:
        return None if self.null else self.kind()

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> T | None:
        stored = super().from_db_value(value, expression, connection)
        return None if stored is None else from_plain(stored, self.kind)

    def get_prep_value(self, value: Any) -> Any:
        return to_plain(value)

    def clone(self) -> Any:
        """Migrations get a plain JSON field, so that they do not depend on today's dataclasses."""
        return models.JSONField(db_column=self.db_column, null=self.null)


class Right(IntEnum):
    """What a link allows. Each right includes the ones above it in this list."""

    PUBLIC = 1
    WATCH = 2
    WRITE = 3

    @property
    def link(self) -> str:
        """The name of its link in forms and templates."""
        return self.name.lower()

    @property
    def column(self) -> str:
        return f"{self.link}_key"


class Act(Enum):
    """What a group or a tournament may forbid to a Partie's link to write."""

    MANAGE = auto()  # anything beyond keeping the list
    AMEND = auto()  # reopening it, or changing its stakes or its date
    REMOVE = auto()  # deleting the Partie, or taking it out of its group


class Linked(models.Model):
    """A Partie, a group or a tournament, with one key for each of its `RIGHTS`."""

    RIGHTS: ClassVar[tuple[Right, ...]] = (Right.WATCH, Right.WRITE)
    FRONT_PAGE: ClassVar[str]  # the name of its route
    LETTER: ClassVar[str]  # with which its paths begin
    REVISION: ClassVar[Any] = F("version")  # the number that open pages watch
    HAS_CROWD: ClassVar[bool] = False  # whether a whole hall may watch it

    write_key = models.CharField(max_length=22, unique=True, default=new_key)
    watch_key = models.CharField(max_length=22, unique=True, default=new_key)
    version = models.PositiveIntegerField(default=1)  # counts every change
    touched = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True

    @staticmethod
    def kinds() -> "list[type[Linked]]":
        return [model for model in apps.get_models() if issubclass(model, Linked)]

    @classmethod
    def find(cls, key: str) -> Self | None:
        return cls.with_key(key).first()

    @classmethod
    def with_key(cls, *keys: str) -> "models.QuerySet[Self]":
        any_link = Q()
        for right in cls.RIGHTS:
            any_link |= Q((f"{right.column}__in", keys))
        return cls._default_manager.filter(any_link)

    def key_for(self, right: Right) -> str:
        return str(getattr(self, right.column))

    def right_of(self, key: str) -> Right:
        return next(right for right in self.RIGHTS if self.key_for(right) == key)

    def best_key(self, held: Collection[str]) -> str:
        """The highest of its keys that a phone already holds, or else its lowest."""
        keys = [self.key_for(right) for right in self.RIGHTS]
        return next((key for key in reversed(keys) if key in held), keys[0])

    @property
    def owner(self) -> "Owner | None":
        """The group or tournament that it belongs to."""
        return None

    def forbidden(self, act: Act, held: Collection[str]) -> str:
        """Why its link to write may not do that on a phone that holds these keys; "" if it may."""
        return ""

    def lock(self) -> None:
        """Keeps other writers out until the transaction ends, and brings this object up to date.

        Locks are always taken from the top (group, tournament, Partie), so none can deadlock.
        """
        if self.owner:
            self.owner.lock()
        self.refresh_from_db(from_queryset=self._for_update())

    def _for_update(self) -> "models.QuerySet[Self]":
        return type(self)._default_manager.select_for_update(no_key=True)

    def replace_key(self, right: Right, new: str) -> None:
        setattr(self, right.column, new)
        self.save()


class Owner(Protocol):
    """What a Partie knows of its group or tournament."""

    FRONT_PAGE: ClassVar[str]

    def lock(self) -> None: ...

    def best_key(self, held: Collection[str]) -> str: ...

    def forbids(self, act: Act, partie: "Partie", held: Collection[str]) -> str:
        """Why a phone that holds these keys may not do that to the Partie; "" if it may."""

    def partie_changed(self, partie: "Partie") -> None:
        """Called in the transaction that saves a new version of the Partie."""

    def facts_about(self, own: Any) -> dict[str, str]:
        """What its journal watches of something that belongs to it, such as a Partie's result."""


class Conflict(Refusal):
    """Sound input that no longer fits, because someone else was quicker."""

    asks = "conflict"


CLOSED = gettext_noop("This Partie has been scored. Reopen it to change anything.")
HANDED_IN = gettext_noop("This list is handed in. Only the organiser can reopen it.")
OTHER_PEOPLE = gettext_noop("Other people sit at this table now. Please look again.")
APPENDING_CHANGES = ("version", "touched", "recent_writes", "next_dealer", "last_mend")


class Partie(Linked):
    FRONT_PAGE, LETTER = "tafel", "t"

    first_watch_key = models.CharField(max_length=22, blank=True, db_index=True)  # once replaced
    revanche_key = models.CharField(max_length=22, blank=True)  # the next Partie's write key
    revanche_watch_key = models.CharField(max_length=22, blank=True)

    group = models.ForeignKey("tafel.Group", models.CASCADE, related_name="partien", null=True)
    tournament = models.ForeignKey(
        "tafel.Tournament", models.CASCADE, related_name="partien", null=True
    )

    title = models.CharField(max_length=limits.TITLE_LENGTH, blank=True)
    note = models.CharField(max_length=limits.NOTE_LENGTH, blank=True)  # such as club and table
    started = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False)
    was_scored = models.BooleanField(default=False)  # stays on when it is reopened
    is_corrected = models.BooleanField(default=False)  # its owner has had another result from it

    redrawn = models.PositiveIntegerField(
        default=1
    )  # the last version that was more than a new line
    recent_writes = models.PositiveIntegerField(default=0)  # within the minute of `touched`

    last_mend: DataclassField[LastMend | None] = DataclassField(
        LastMend, db_column="step_data", null=True
    )
    withdrawn = models.JSONField(default=list)  # uids that were taken back before they arrived
    applied = models.JSONField(default=list)  # uids of the latest steps from phones' outboxes

    # Length, rules and stakes are those that a series takes when it begins.
    length = models.PositiveSmallIntegerField()  # 0 is open
    length_chosen = models.BooleanField(default=True)  # or it goes by the size of the table
    lineup = models.JSONField()  # the seats now at the table, clockwise
    next_dealer = models.PositiveSmallIntegerField(null=True)  # where set by hand
    bock_called = models.SmallIntegerField(default=0)  # by hand, since the last line
    rules: DataclassField[Rules] = DataclassField(Rules, db_column="rules_data")
    stakes: DataclassField[Stakes] = DataclassField(Stakes, db_column="stakes_data")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(write_key=F("watch_key")), name="keys_differ"),
        ]

    def __str__(self) -> str:
        return ", ".join(self.names.values())

    @property
    def permanent_id(self) -> str:
        """Its first key to watch. Phones keep their outbox under it, whatever links it gets."""
        return self.first_watch_key or self.watch_key

    @property
    def owner(self) -> Owner | None:
        return self.group or self.tournament

    def forbidden(self, act: Act, held: Collection[str]) -> str:
        return self.owner.forbids(act, self, held) if self.owner else ""

    @property
    def later_length(self) -> int | None:
        """The length of the series after a full one. A tournament's table has no such series."""
        return None if self.tournament_id else self.length

    @property
    def has_paper(self) -> bool:
        """Whether an organiser has entered a list that continues or replaces its lines."""
        return bool(self.closed and self.tournament_id and self.table.paper)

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
        """Loads the Partie and its names in one query, as every request begins with this."""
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
        """Creates a Partie. A `length` of None means the usual one for a table of that size."""
        partie = cls(**{"lineup": list(names), "length_chosen": length is not None} | more)
        check_table_size(len(partie.lineup), rules)
        partie.rules = rules
        partie.length = usual_length(len(partie.lineup)) if length is None else length
        partie.save()
        partie.seat(names)
        return partie

    def seat(self, names: Mapping[int, str]) -> None:
        Seat.objects.bulk_create(
            Seat(partie=self, number=number, name=name) for number, name in names.items()
        )

    def check_seated(self, shown: Mapping[int, str]) -> None:
        """Refuses a form that was drawn while one of the seats was somebody else's."""
        if any(self.names.get(seat, name) != name for seat, name in shown.items()):
            raise Conflict(OTHER_PEOPLE)

    def refresh_from_db(self, *args: Any, **options: Any) -> None:
        super().refresh_from_db(*args, **options)
        vars(self).pop("names", None)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A transaction in which this object is current and nobody else can write the Partie.

        It is a lighter `lock`, for lines: a tournament's tables do not wait for each other.
        """
        with transaction.atomic():
            if self.group:
                self.group.lock()
            if self._for_update().values_list("version", flat=True).get(pk=self.pk) != self.version:
                self.refresh_from_db()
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
        self, *, only_appended: bool = False, last_mend: LastMend | None = None
    ) -> None:
        now = timezone.now()
        same_minute = now.timestamp() // 60 == self.touched.timestamp() // 60
        if same_minute and self.recent_writes >= limits.WRITES_A_MINUTE:
            raise limits.TooMany(limits.TOO_MANY_WRITES, most=limits.WRITES_A_MINUTE)
        self.recent_writes = self.recent_writes + 1 if same_minute else 1
        self.touched, self.last_mend = now, last_mend
        self.was_scored |= self.closed
        self.version += 1
        if only_appended:
            self.save(update_fields=APPENDING_CHANGES)
        else:
            self.redrawn = self.version
            self.save()
        if (self.group_id or self.was_scored) and self.owner:  # an open table concerns nobody yet
            self.owner.partie_changed(self)

    def set_dealer(self, seat: int) -> None:
        with self.changing():
            if seat not in self.lineup:
                raise Refusal(gettext_noop("%(name)s is not at the table."), seat=seat)
            self.next_dealer = seat

    def replace_key(self, right: Right, new: str) -> None:
        with self.changing(even_if_closed=True):
            if right is Right.WATCH:
                self.first_watch_key = self.permanent_id
            setattr(self, right.column, new)


class Seat(models.Model):
    """A person's permanent column. Where they sit is the line-up's business."""

    partie = models.ForeignKey(Partie, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)
    member = models.ForeignKey("tafel.Member", models.SET_NULL, related_name="seats", null=True)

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


class Series(models.Model):
    """A series begins with the first line that carries its number, and takes the Partie's length,
    rules and stakes then. It follows changes to them only until it is full or ended.

    One whose lines have all been taken back stays, for those lines may come back too.
    """

    partie = models.ForeignKey(
        "tafel.Partie", models.CASCADE, related_name="series", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    length = models.PositiveSmallIntegerField()  # 0 is open
    ended = models.BooleanField(default=False)  # by the table, whether full or not
    rules: DataclassField[Rules] = DataclassField(Rules, db_column="rules_data")
    stakes: DataclassField[Stakes] = DataclassField(Stakes, db_column="stakes_data")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["partie", "number"], name="one_series_a_number"),
            models.CheckConstraint(condition=Q(number__gte=1), name="series_count_from_one"),
        ]

    def __str__(self) -> str:
        return str(self.number)


KEPT_CORRECTIONS = 20


class StoredLine(models.Model):
    """One row of the Tafel. Its number is not stored: it is its place among the rows not struck."""

    partie = models.ForeignKey("tafel.Partie", models.CASCADE, related_name="games", db_index=False)
    position = models.PositiveIntegerField()
    series = models.PositiveSmallIntegerField()  # its number; it never falls along the list
    # Made by the page. With the digest of what was first sent, it makes a repeat harmless.
    uid = models.UUIDField()
    digest = models.CharField(max_length=64, blank=True)
    version = models.PositiveIntegerField()  # of the Partie, when this row last changed
    # Who sent it and when, by which two phones' lines are told apart. Blank if it was imported.
    phone = models.CharField(max_length=16, blank=True)
    arrived = models.DateTimeField(null=True)
    entered = models.DateTimeField(null=True)  # on the phone, if it came through an outbox

    # The `Line`; see there.
    lineup = models.JSONField()
    dealer = models.PositiveSmallIntegerField()
    out = models.JSONField()
    rules = models.JSONField()
    bock = models.PositiveSmallIntegerField()
    ramsch_round = models.BooleanField()
    result = models.CharField(max_length=10)
    points = models.JSONField()
    declarers = models.JSONField()
    play = models.JSONField(null=True)
    ramsch = models.JSONField(null=True)
    starts_bock = models.BooleanField()

    bock_called = models.SmallIntegerField(default=0)  # rounds started by hand before it
    earlier = models.JSONField(default=list)  # the lines that stood here, oldest first
    inserted = models.BooleanField(default=False)
    struck = models.BooleanField(default=False)

    class Meta:
        db_table = "tafel_game"
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["partie", "position"], name="one_game_a_position"),
            models.UniqueConstraint(fields=["partie", "uid"], name="one_game_a_uid"),
            models.CheckConstraint(
                condition=Q(result__in=[result.value for result in Result]), name="known_result"
            ),
            models.CheckConstraint(condition=Q(bock__in=FACTORS), name="known_bock_factor"),
            models.CheckConstraint(condition=Q(series__gte=1), name="game_in_a_series"),
            models.CheckConstraint(condition=Q(dealer__gte=1), name="dealer_is_a_seat"),
            models.CheckConstraint(
                condition=Q(play__isnull=True) | Q(ramsch__isnull=True), name="play_or_ramsch"
            ),
        ]

    def __str__(self) -> str:
        return str(self.uid)

    @property
    def line(self) -> Line:
        # The columns carry the names of a line's fields and of its deal's.
        return from_plain({**vars(self), "deal": vars(self)}, Line)

    @line.setter
    def line(self, line: Line) -> None:
        for name, value in (values_of(line.deal) | values_of(line)).items():
            if name != "deal":
                setattr(self, name, to_plain(value))

    @property
    def entry_time(self) -> datetime | None:
        """When the game was entered, where that tells when it was played."""
        return self.entered or (None if self.inserted else self.arrived)

    @property
    def earlier_lines(self) -> list[Line]:
        return from_plain(self.earlier, list[Line])

    @property
    def listed(self) -> ListedLine:
        return ListedLine(self.line, self.struck, self.bock_called)

    def take(self, listed: ListedLine) -> bool:
        """Writes the line into this row and returns whether that changed it. A line that is
        corrected or recounted is kept in `earlier`."""
        if self.pk and (self.line, self.struck) == (listed.line, listed.struck):
            return False
        if self.pk and (listed.corrected or self.line.points != listed.line.points):
            self.earlier = [*self.earlier, to_plain(self.line)][-KEPT_CORRECTIONS:]
        self.line, self.struck, self.bock_called = listed.line, listed.struck, listed.bock_called
        return True


class Quota(models.Model):
    """How many Partien an address has begun this hour, counted over all server processes."""

    digest = models.CharField(max_length=64, primary_key=True)  # of address and hour; keyed
    hour = models.DateTimeField(db_index=True)
    used = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.digest

    @classmethod
    @transaction.atomic
    def take(cls, address: str) -> None:
        hour = timezone.now().replace(minute=0, second=0, microsecond=0)
        digest = salted_hmac("quota", f"{address} {hour}", algorithm="sha256").hexdigest()
        cls.objects.filter(hour__lt=hour).delete()
        cls.objects.get_or_create(digest=digest, hour=hour)
        left = cls.objects.filter(digest=digest, used__lt=limits.PARTIEN_AN_HOUR)
        if not left.update(used=models.F("used") + 1):
            raise limits.TooMany(limits.TOO_MANY_PARTIEN, most=limits.PARTIEN_AN_HOUR)


class TakenKey(models.Model):
    """A key that a phone has chosen for a Partie. It outlives it, so a deleted one stays so."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest
