"""Evenings on two or three phones with outages, lost answers, and skipped and doubled entries.

uv run python benchmarks/phones.py [LIST.csv] [--evenings N]
"""

import argparse
import csv
import os
import sys
from collections import Counter
from pathlib import Path

import django
from django.db import connection
from django.test.utils import setup_test_environment

sys.path.insert(0, str(Path(__file__).parent.parent))
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tafel.rules.values import STAGES  # noqa: E402
from tests.phones.simulation import GAMES, simulate  # noqa: E402 (it needs Django set up)

FIELDS = {"declarer", "game", "spitzen", "outcome", *STAGES}


def games_in(file: Path) -> list[dict[str, str]]:
    rows = csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines())
    return [{name: row[name] for name in FIELDS if row[name] not in ("", "0")} for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path, nargs="?", help="of four players; default: made up")
    parser.add_argument("--evenings", type=int, default=1000, metavar="N")
    options = parser.parse_args()
    real = games_in(options.list) if options.list else None
    evenings, length = options.evenings, len(real) if real else GAMES
    setup_test_environment()
    connection.creation.create_test_db(verbosity=0)
    outcomes = list(simulate(range(evenings), real))
    wrong = [
        seed
        for seed, each in enumerate(outcomes)
        if any(each.waiting) or any(games != list(range(length)) for games in each.lists)
    ]
    asked = Counter(questions for each in outcomes for questions in each.outages)
    print(
        f"{evenings} evenings of {length} games; with a wrong list on any phone: {len(wrong)}",
        *wrong,
    )
    print(f"{asked.total()} outages; by the questions that each brought: {sorted(asked.items())}")
    print(f"questions with no outage: {sum(each.other_questions for each in outcomes)}")


if __name__ == "__main__":
    main()
