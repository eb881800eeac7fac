"""What is kept of a Partie's last mend, so that it can be undone and redone."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from uuid import UUID

from tafel.rules.lines import Line


class Mend(StrEnum):
    CORRECTED = "corrected"
    INSERTED = "inserted"
    STRUCK = "struck"
    RESTORED = "restored"


class Stage(StrEnum):
    DONE = "done"
    UNDONE = "undone"
    REDONE = "redone"


@dataclass(frozen=True)
class LineBefore:
    uid: UUID
    line: Line
    struck: bool
    earlier: list[Any]


@dataclass(frozen=True)
class Step:
    """A mend, and how things stood before it. Once it is undone, how they stood after it."""

    mend: Mend
    no: int
    phone: str  # that made the mend, or that last undid or redid it
    lines: list[LineBefore]  # the mended one, and the later ones that followed
    next_dealer: int | None
    ended: list[int]  # the series that were
    stage: Stage = Stage.DONE
