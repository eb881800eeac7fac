"""What a Skatrunde and a tournament share: a name, links, and one door for changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import models, transaction
from django.db.models import F
from django.utils import timezone

from tafel.models import Linked, Right
from tafel.rules import limits


class Gathering(Linked):
    name = models.CharField(max_length=limits.TITLE_LENGTH)
    version = models.PositiveIntegerField(default=1)
    touched = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def touch(cls, pk: int | None) -> None:
        if pk:
            own = cls._default_manager.filter(pk=pk)
            own.update(version=F("version") + 1, touched=timezone.now())

    @contextmanager
    def changing(self) -> Iterator[None]:
        """A transaction in which this object is current and nobody else can write it."""
        with transaction.atomic():
            self.touch(self.pk)  # which takes the lock
            self.refresh_from_db()
            yield

    def was_at(self, version: int) -> bool:
        """Inside `changing`, which has counted on: whether nothing else has changed it since."""
        return self.version == version + 1

    def replace_key(self, right: Right, old: str, new: str) -> None:
        with self.changing():
            if self.key_for(right) == old:
                setattr(self, right.column, new)
                self.save()
