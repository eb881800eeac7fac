"""What the start page shows of the Partien that a phone knows, and of the people in them."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tafel.models import Partie, StoredLine

OFFERED_NAMES = 10


class Person(NamedTuple):
    seat: int  # which gives the colour
    name: str


class Known(NamedTuple):
    partie: Partie
    key: str
    games: int
    standing: list[tuple[Person, int]]  # the leader first


def known_partien(keys: list[str]) -> list[Known]:
    """The one that was played last comes first."""
    partien = list(Partie.with_key(*keys).order_by("-touched").prefetch_related("seats"))
    games: Counter[int] = Counter()
    totals: defaultdict[int, Counter[str]] = defaultdict(Counter)
    played: defaultdict[int, set[int]] = defaultdict(set)
    standing = StoredLine.objects.filter(partie__in=partien, struck=False).order_by()
    for pk, points, lineup in standing.values_list("partie", "points", "lineup"):
        games[pk] += 1
        totals[pk].update(points)
        played[pk].update(lineup)
    return [
        Known(
            partie,
            partie.write_key if partie.write_key in keys else partie.watch_key,
            games[partie.pk],
            _standing(partie, played[partie.pk] or set(partie.lineup), totals[partie.pk]),
        )
        for partie in partien
    ]


def _standing(partie: Partie, seats: set[int], totals: Counter[str]) -> list[tuple[Person, int]]:
    listed = [(each, totals[str(each.seat)]) for each in _people(partie) if each.seat in seats]
    return sorted(listed, key=lambda each: -each[1])


def last_table(known: list[Known]) -> list[Person]:
    """Those who sat there at the end, clockwise."""
    if not known:
        return []
    partie = known[0].partie
    return [Person(seat, partie.names[seat]) for seat in partie.lineup]


def usual_people(known: list[Known]) -> list[Person]:
    """Those in most Partien first, each with the spelling and the colour of their latest."""
    evenings: Counter[str] = Counter()
    latest: dict[str, Person] = {}
    for each in known:
        for person in _people(each.partie):
            evenings[person.name.casefold()] += 1
            latest.setdefault(person.name.casefold(), person)
    return [latest[name] for name, _ in evenings.most_common(OFFERED_NAMES)]


def _people(partie: Partie) -> list[Person]:
    return [Person(seat, name) for seat, name in partie.names.items()]
