"""The journal in the backup of a group or a tournament: its schema, writer and reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from typing import Annotated, Any

from django.conf import settings
from msgspec import Meta

from tafel.files.imports.json_export import require
from tafel.files.json_format import Moment
from tafel.models import Partie
from tafel.web.details import one_line
from tafel.web.inputs import YEARS
from tafel.web.journal import LINKS, topic_of

Text = Annotated[str, Meta(pattern=r"^[^\x00]*$")]  # PostgreSQL cannot store a NUL


@dataclass
class JsonEntry:
    time: Moment
    link: str
    titles: dict[Text, Text]  # by language
    changes: dict[Text, list[tuple[Text, Text, Text]]]  # by language: label, old and new value
    why: str = ""
    partie: int | None = None  # the position in the backup, from 1, of the Partie that it is about


def write(owner: Any, partien: Sequence[Partie]) -> list[JsonEntry]:
    """The owner's journal, oldest first. `partien` are the owner's, in the backup's order."""
    positions = {topic_of(partie): position for position, partie in enumerate(partien, 1)}
    return [
        JsonEntry(
            each.time, each.link, each.titles, each.changes, each.why, positions.get(each.topic)
        )
        for each in owner.journal.order_by("pk")
    ]


def restore(owner: Any, entries: Sequence[JsonEntry], partien: Sequence[Partie]) -> None:
    """Stores the entries as the owner's journal. `partien` are as for `write`."""
    topics = dict(enumerate(map(topic_of, partien), 1))
    languages = dict(settings.LANGUAGES).keys()
    for each in entries:
        require(
            {
                "journal.time": each.time.year in YEARS,
                "journal.link": each.link in LINKS,
                "journal.titles": each.titles.keys() >= languages,
                "journal.changes": each.changes.keys() >= languages,
                "journal.partie": each.partie is None or each.partie in topics,
            }
        )
        owner.journal.create(
            time=each.time.astimezone(UTC),
            link=each.link,
            topic=topics[each.partie] if each.partie else "",
            titles=each.titles,
            changes=each.changes,
            why=one_line("note", each.why),
        )
