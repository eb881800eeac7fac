"""Prints the book and some tables as the server sends them, for the scripts' unit tests."""

import json
import os

import django

STAMMTISCH = {"with_kontra": True, "with_ramsch": True, "with_bock": True, "bock_on_re": True}
TABLES = {
    "two": (2, {}),
    "three": (3, {}),
    "four": (4, {}),
    "five": (5, {}),
    "tournament": (4, {"scoring": "tournament"}),
    "plus": (3, {"scoring": "plus"}),
    "bierlachs": (3, {"scoring": "bierlachs"}),
    "stammtisch": (3, STAMMTISCH),
    "stacking": (3, {"with_bock": True, "bock_stacks": True}),
    "ramschRounds": (4, {"with_bock": True, "ramsch_rounds": True}),
}
NAMES = dict(enumerate(["Anna", "Bernd", "Clara", "Dieter", "Emil"], 1))


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.utils import translation

    from tafel.partie.display import scripts
    from tafel.partie.display.book import book
    from tafel.rules.limits import LINES_AT_ONCE
    from tests.rules.talk import table

    with translation.override("de"):
        seatings = {
            name: scripts.seating(table(size, **rules), NAMES)
            for name, (size, rules) in TABLES.items()
        }
        sent = {"book": book("french"), "seatings": seatings, "linesAtOnce": LINES_AT_ONCE}
        print(json.dumps(sent))


if __name__ == "__main__":
    main()
