"""What the start page shows of the Partien that a phone knows, and of the people in them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext

from tafel.files.outcome import stakes_sentence
from tafel.models import Partie, StoredLine
from tafel.rules.counting import Result, counting
from tafel.web import words
from tafel.web.setup import setup_fields

OFFERED_NAMES = 10


class Person(NamedTuple):
    seat: int  # which gives the colour
    name: str


class Known(NamedTuple):
    partie: Partie
    key: str
    games: int
    standing: list[tuple[Person, int]]  # the leader first


class LastTable(NamedTuple):
    people: list[Person]  # who sat there at the end, clockwise
    terms: str  # its rules, length and stakes in words
    fields: dict[str, list[str]]  # the form that starts the same again


@dataclass
class _Tally:
    """What a ranking needs of a Partie's lines, which are too many here to decode them whole."""

    games: int = 0
    seats: set[int] = field(default_factory=set)
    totals: Counter[str] = field(default_factory=Counter)  # by seat, which JSON keeps as text
    results: Counter[tuple[int, str]] = field(default_factory=Counter)  # by declarer and result


def known_partien(keys: list[str]) -> list[Known]:
    """The one that was played last comes first."""
    own = Partie.with_key(*keys).order_by("-touched")
    partien = list(own.select_related("table").prefetch_related("seats"))
    tallies: defaultdict[int, _Tally] = defaultdict(_Tally)
    standing = StoredLine.objects.filter(partie__in=partien, struck=False).order_by()
    lines = standing.values_list("partie", "points", "lineup", "declarers", "result")
    for pk, points, lineup, declarers, result in lines:
        tally = tallies[pk]
        tally.games += 1
        tally.seats.update(lineup)
        tally.totals.update(points)
        tally.results.update((seat, result) for seat in declarers)
    return [
        Known(
            partie,
            partie.best_key(keys),
            tallies[partie.pk].games,
            _standing(partie, tallies[partie.pk]),
        )
        for partie in partien
    ]


def _standing(partie: Partie, tally: _Tally) -> list[tuple[Person, int]]:
    """In the order of the Endstand, where a tie may go by the games won and lost."""
    way = counting(partie.rules)

    def merit(person: Person) -> tuple[int, ...]:
        won, lost = tally.results[person.seat, Result.WON], tally.results[person.seat, Result.LOST]
        return way.merit(tally.totals[str(person.seat)], won, lost)

    listed = [each for each in _people(partie) if each.seat in (tally.seats or partie.lineup)]
    listed.sort(key=merit, reverse=True)
    return [(each, tally.totals[str(each.seat)]) for each in listed]


def last_table(known: list[Known]) -> LastTable | None:
    """The latest Partie that this phone wrote. A tournament's table is not its own: the draw chose
    the people, and the organiser the rules."""
    for partie, key, *_ in known:
        if key == partie.write_key and not partie.tournament_id:
            return LastTable(
                people=[Person(seat, partie.names[seat]) for seat in partie.lineup],
                terms=_terms_in_words(partie),
                fields=setup_fields(partie),
            )
    return None


def _terms_in_words(partie: Partie) -> str:
    said = [words.rules_sentence(partie.rules)]
    if partie.length_chosen and partie.length:
        said.append(f"{words.games(partie.length)}.")
    elif partie.length_chosen:
        said.append(capfirst(gettext("open-ended")) + ".")
    if partie.stakes:
        said.append(stakes_sentence(partie.stakes))
    return " ".join(said)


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
