"""Evenings on two or three phones with outages, lost answers, and skipped and doubled entries.

uv run python benchmarks/phones.py [EVENINGS]
"""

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

from tests.phones.simulation import GAMES, simulate  # noqa: E402 (it needs Django set up)


def main(evenings: int = 1000) -> None:
    setup_test_environment()
    connection.creation.create_test_db(verbosity=0)
    outcomes = list(simulate(range(evenings)))
    wrong = [
        seed
        for seed, each in enumerate(outcomes)
        if any(each.waiting) or any(games != list(range(GAMES)) for games in each.lists)
    ]
    asked = Counter(questions for each in outcomes for questions in each.outages)
    print(
        f"{evenings} evenings of {GAMES} games; with a wrong list on any phone: {len(wrong)}",
        *wrong,
    )
    print(f"{asked.total()} outages; by the questions that each brought: {sorted(asked.items())}")
    print(f"questions with no outage: {sum(each.other_questions for each in outcomes)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
