"""Games as the table says them: "Herz mit 1, Hand, gereizt 40, verloren"."""

import re
from dataclasses import replace

from tafel.rules.house import Rules
from tafel.rules.lines import Entry, score
from tafel.rules.seating import seat_table
from tafel.rules.values import DeclaredGame, Kind


def game(said):
    first, *rest = said.lower().split(", ")
    kind, *spitzen = first.split()
    details = {"side": spitzen[0], "spitzen": int(spitzen[1])} if spitzen else {}
    for word in rest:
        if word in ("gewonnen", "verloren"):
            details["outcome"] = "won" if word == "gewonnen" else "lost"
        elif number := re.search(r"\d+", word):
            details["augen" if "augen" in word else "bid"] = int(number[0])
        else:
            details[word.replace(" ", "_")] = True
    if "augen" not in details:
        details.setdefault("outcome", "won")
    return DeclaredGame(Kind(kind), **details)


def table(size=3, dealer=1, bock=1, **rules):
    return replace(seat_table(tuple(range(1, size + 1)), dealer, Rules(**rules)), bock=bock)


def played(said, deal=None, declarer=2):
    return score(Entry((declarer,), game(said)), deal or table())


def typed(*numbers, deal=None, ramsch=False):
    entry = Entry(typed=dict(enumerate(numbers, 1)), typed_ramsch=ramsch)
    return score(entry, deal or table(len(numbers)))


def numbers(line):
    return [line.points.get(seat, 0) for seat in sorted(line.deal.lineup)]
