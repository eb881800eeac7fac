"""A Skatrunde: people who play regularly, with what they have agreed on."""

from django.db import models
from django.db.models import F, Q

from tafel import limits
from tafel.models.gathering import Gathering
from tafel.models.keys import Right, new_key
from tafel.plain import from_plain
from tafel.rules.house import Rules
from tafel.rules.money import Stakes
from tafel.rules.season import TableRules

COLOURS = 12


class Group(Gathering):
    """Its version counts its Partien's changes too."""

    RIGHTS = (Right.PUBLIC, Right.WATCH, Right.WRITE)  # for anybody, for members, for its keeper

    public_key = models.CharField(max_length=22, unique=True, default=new_key)

    # What a new Partie or result takes. Those that exist keep their own.
    rules_data = models.JSONField(default=dict)
    length = models.PositiveSmallIntegerField(null=True)  # None goes by the size of the table
    stakes_data = models.JSONField(default=dict)
    table_data = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=~Q(write_key=F("watch_key")), name="group_keys_differ"
            ),
            models.CheckConstraint(condition=~Q(name=""), name="group_has_a_name"),
        ]

    @property
    def rules(self) -> Rules:
        return from_plain(self.rules_data, Rules)

    @property
    def stakes(self) -> Stakes:
        return from_plain(self.stakes_data, Stakes)

    @property
    def table_rules(self) -> TableRules:
        return from_plain(self.table_data, TableRules)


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
