"""Reads a Partie's lines quickly, without the ORM.

Each new line makes every phone read the whole list. So the rows come from one SQL query with their
JSON as text, and a line is decoded only when it is needed.
"""

from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import connection

from tafel.models import Partie
from tafel.rules.lines import Line


class RawLine(NamedTuple):
    """The columns of `StoredLine`. Those that hold JSON are still text."""

    uid: UUID | str
    digest: str
    phone: str
    version: int
    position: int
    series: int
    struck: bool
    inserted: bool
    earlier: str
    bock_called: int
    lineup: str
    dealer: int
    out: str
    rules: str
    bock: int
    ramsch_round: bool
    result: str
    points: str
    declarers: str
    play: str | None
    ramsch: str | None
    starts_bock: bool

    @property
    def uuid(self) -> UUID:
        return UUID(str(self.uid))

    def is_named(self, uid: UUID) -> bool:
        return self.uid in (uid, uid.hex)  # PostgreSQL returns a UUID, SQLite hex digits

    @property
    def line(self) -> Line:
        def raw(*names: str) -> dict[str, object]:
            return {name: msgspec.Raw(getattr(self, name) or "null") for name in names}

        deal = raw("lineup", "out", "rules") | {"dealer": self.dealer, "bock": self.bock}
        line = raw("points", "declarers", "play", "ramsch") | {"result": self.result}
        line["deal"] = deal | {"ramsch_round": bool(self.ramsch_round)}
        line["starts_bock"] = bool(self.starts_bock)
        return msgspec.json.decode(msgspec.json.encode(line), type=Line)

    @property
    def earlier_lines(self) -> list[Line]:
        return msgspec.json.decode(self.earlier, type=list[Line])


QUERY = f"""SELECT {", ".join(f'"{name}"' for name in RawLine._fields)}
FROM tafel_game WHERE partie_id = %s ORDER BY position"""


def raw_lines(partie: Partie) -> list[RawLine]:
    with connection.cursor() as cursor:
        cursor.execute(QUERY, [partie.pk])
        return list(map(RawLine._make, cursor.fetchall()))


def length_and_end(partie: Partie, series: int) -> tuple[int, bool]:
    """Returns the series' planned length, and whether it was ended by hand."""
    with connection.cursor() as cursor:
        query = "SELECT length, ended FROM tafel_series WHERE partie_id = %s AND number = %s"
        cursor.execute(query, [partie.pk, series])
        if not (row := cursor.fetchone()):
            raise Partie.DoesNotExist  # deleted meanwhile
    return row[0], bool(row[1])


def all_points(rows: list[RawLine]) -> list[dict[int, int]]:
    text = f"[{','.join(row.points for row in rows)}]"
    return msgspec.json.decode(text, type=list[dict[int, int]])
