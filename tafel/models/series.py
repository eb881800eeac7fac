"""A stretch of a Partie that is ranked and settled by itself."""

from django.db import models
from django.db.models import Q

from tafel.plain import from_plain
from tafel.rules.house import Rules
from tafel.rules.money import Stakes


class Series(models.Model):
    """It begins with the first line that carries its number, and takes the Partie's length, rules
    and stakes then. It follows changes to them only until it is full or ended.

    One whose lines have all been taken back stays, for those lines may come back too.
    """

    partie = models.ForeignKey(
        "tafel.Partie", models.CASCADE, related_name="series", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    length = models.PositiveSmallIntegerField()  # 0 is open
    ended = models.BooleanField(default=False)  # by the table, whether full or not
    rules_data = models.JSONField(default=dict)
    stakes_data = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["partie", "number"], name="one_series_a_number"),
            models.CheckConstraint(condition=Q(number__gte=1), name="series_count_from_one"),
        ]

    def __str__(self) -> str:
        return str(self.number)

    @property
    def rules(self) -> Rules:
        return from_plain(self.rules_data, Rules)

    @property
    def stakes(self) -> Stakes:
        return from_plain(self.stakes_data, Stakes)
