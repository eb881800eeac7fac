"""What the benchmarks share. They borrow the tests' server, browser and made-up evenings."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests import chromium
from tests.browser.hands import Hands
from tests.evenings import NAMES, evening
from tests.server import Server

__all__ = ["NAMES", "Hands", "Server", "chromium", "evening", "medians", "parcel", "serving"]


@contextmanager
def serving(*options: object, **environment: str) -> Iterator[Server]:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder) / "data", *options, **environment) as server,
    ):
        yield server


def parcel(tafel: dict[str, Any], after: str | None, dealer: int, bock: int = 1) -> dict[str, Any]:
    """What the Tafel's script sends to `sync` when the dealer's neighbour has won Herz mit 2."""
    lineup, rules = tafel["lineup"], tafel["rules"]
    declarer = dealer % len(lineup) + 1
    bonus = 50 if rules.get("scoring") == "tournament" else 0
    line = {
        "uid": str(uuid4()),
        "fields": urlencode({"declarer": declarer, "game": "herz", "spitzen": 2, "outcome": "won"}),
        "played": {"lineup": lineup, "rules": rules, "dealer": dealer, "bock": bock},
        "points": {declarer: 30 * bock + bonus},
    }
    return {"after": after, "lines": [line]}


def medians(jobs: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """In milliseconds. The jobs take turns, so that a busy moment hits all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: median(each) for name, each in times.items()}
