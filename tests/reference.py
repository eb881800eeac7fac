"""Real games, from the folder that SKAT_REFERENCE_DATA names. They are not part of the project."""

import csv
import os
from itertools import groupby
from pathlib import Path

import pytest

NOT_FIELDS = {"list", "no", "iss_id", "value", "running_total", "consistent", "overbid", "cards"}


def path(name):
    folder = os.environ.get("SKAT_REFERENCE_DATA")
    if not folder:
        pytest.skip("SKAT_REFERENCE_DATA does not name a folder of real games")
    return Path(folder) / name


def rows(name):
    with path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def fields(row):
    return {name: value for name, value in row.items() if name not in NOT_FIELDS}


def plain_club_lists():
    """Each as its games and its recorded Seeger-Fabian totals."""
    games = {
        n: list(group) for n, group in groupby(rows("club_games.csv"), lambda row: row["list"])
    }
    return [
        (games[row["list"]], [int(row[f"sf_{seat}"]) for seat in (1, 2, 3)])
        for row in rows("club_totals.csv")
        if row["plain"] == "1"
    ]
