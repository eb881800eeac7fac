"""Links. There are no accounts, so the key in a link decides what its holder may do."""

import secrets
from collections.abc import Collection
from enum import IntEnum
from typing import ClassVar, Self

from django.db import models
from django.db.models import Q

KEY_BYTES = 16


def new_key() -> str:
    return secrets.token_urlsafe(KEY_BYTES)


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


class Linked(models.Model):
    """A Partie, a group or a tournament, with one key for each of its `RIGHTS`."""

    RIGHTS: ClassVar[tuple[Right, ...]] = (Right.WATCH, Right.WRITE)

    write_key = models.CharField(max_length=22, unique=True, default=new_key)
    watch_key = models.CharField(max_length=22, unique=True, default=new_key)

    class Meta:
        abstract = True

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

    def replace_key(self, right: Right, old: str, new: str) -> None:
        """Ends the link `old`. Does nothing if that link has been replaced already."""
        raise NotImplementedError
