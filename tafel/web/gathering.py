"""What a Skatrunde and a tournament share: a name, a version, and numbers for their people."""

from collections.abc import Iterable

from django.db import models
from django.db.models import F
from django.utils import timezone

from tafel.models import Linked
from tafel.rules import limits


class Gathering(Linked):
    name = models.CharField(max_length=limits.TITLE_LENGTH)
    # A person's number is never given out again, or an old form would act on somebody else.
    highest_removed = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def touch(self) -> None:
        """Counts a change, so that open pages fetch the news."""
        own = type(self)._default_manager.filter(pk=self.pk)
        own.update(version=F("version") + 1, touched=timezone.now())

    def next_number(self, taken: Iterable[int]) -> int:
        return max([self.highest_removed, *taken]) + 1

    def retire_number(self, number: int) -> None:
        self.highest_removed = max(self.highest_removed, number)
        self.save(update_fields=["highest_removed"])
