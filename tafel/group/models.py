"""A Skatrunde's tables: its people, the results that it ranks, and payments."""

from uuid import uuid4

from django.db import models
from django.db.models import F, Q

from tafel.models import DataclassField, Partie, Right, new_key
from tafel.rules import limits
from tafel.rules.feats import Feats
from tafel.rules.house import Rules
from tafel.rules.money import Stakes
from tafel.rules.season import TableRules
from tafel.web.gathering import Gathering

COLOURS = 12


class Group(Gathering):
    """Its version counts its Partien's changes too."""

    RIGHTS = (Right.PUBLIC, Right.WATCH, Right.WRITE)  # for anybody, for members, for its keeper

    public_key = models.CharField(max_length=22, unique=True, default=new_key)

    # What a new Partie or result takes. Those that exist keep their own.
    rules: DataclassField[Rules] = DataclassField(Rules, db_column="rules_data")
    length = models.PositiveSmallIntegerField(null=True)  # None goes by the size of the table
    stakes: DataclassField[Stakes] = DataclassField(Stakes, db_column="stakes_data")
    table_rules: DataclassField[TableRules] = DataclassField(TableRules, db_column="table_data")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=~Q(write_key=F("watch_key")), name="group_keys_differ"
            ),
            models.CheckConstraint(condition=~Q(name=""), name="group_has_a_name"),
        ]


class Member(models.Model):
    """A person of this group and no other. A guest plays and pays, and takes no place."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)
    spellings = models.JSONField(default=list)  # of those who were merged into this one
    is_guest = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False)  # no longer offered for an evening

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["group", "number"], name="one_member_a_number"),
            models.UniqueConstraint(fields=["group", "name"], name="one_member_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def colour(self) -> int:
        return (self.number - 1) % COLOURS + 1


class Sitting(models.Model):
    """One table in one series. Of a Partie or a tournament's table it is only a copy, made anew
    when that changes."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="sittings", db_index=False)
    uid = models.UUIDField(default=uuid4)  # makes a repeat harmless
    partie = models.ForeignKey(Partie, models.CASCADE, related_name="sittings", null=True)
    table = models.ForeignKey("tafel.Table", models.CASCADE, related_name="sittings", null=True)
    series = models.PositiveSmallIntegerField(null=True)  # where the Partie has several
    date = models.DateField()
    games = models.PositiveSmallIntegerField(null=True)
    stakes: DataclassField[Stakes] = DataclassField(Stakes, db_column="stakes_data")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "uid"], name="one_sitting_a_uid")]

    def __str__(self) -> str:
        return str(self.date)


class Score(models.Model):
    """One person's result there. What is None is not known."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="scores", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="scores")
    total = models.IntegerField()
    won = models.PositiveSmallIntegerField(null=True)
    lost = models.PositiveSmallIntegerField(null=True)
    games = models.PositiveSmallIntegerField(null=True)  # at which they sat
    share = models.PositiveIntegerField()  # see `season.WHOLE_SERIES`
    from_others = models.BigIntegerField(default=0)  # cents that they get, or with a minus pay
    into_kitty = models.BigIntegerField(default=0)
    feats: DataclassField[Feats | None] = DataclassField(Feats, db_column="feats_data", null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sitting", "member"], name="one_score_a_member"),
            models.CheckConstraint(condition=Q(share__gt=0), name="score_has_a_share"),
        ]

    def __str__(self) -> str:
        return str(self.total)

    @property
    def cents(self) -> int:
        return self.from_others - self.into_kitty


class Payment(models.Model):
    """With no payee it goes into the kitty. With no payer either, it is spent from the kitty."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="payments", db_index=False)
    uid = models.UUIDField(default=uuid4)
    date = models.DateField()
    payer = models.ForeignKey(Member, models.CASCADE, related_name="paid", null=True)
    payee = models.ForeignKey(Member, models.CASCADE, related_name="received", null=True)
    cents = models.PositiveIntegerField()
    note = models.CharField(max_length=limits.NOTE_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "uid"], name="one_payment_a_uid"),
            models.CheckConstraint(condition=Q(cents__gt=0), name="payment_has_an_amount"),
            models.CheckConstraint(
                condition=Q(payee__isnull=True) | (Q(payer__isnull=False) & ~Q(payer=F("payee"))),
                name="payment_has_two_sides",
            ),
        ]

    def __str__(self) -> str:
        return str(self.cents)
