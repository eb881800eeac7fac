"""What the benchmarks share. They borrow the tests' server, browser and made-up evenings."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests import chromium
from tests.browser.hands import Hands
from tests.evenings import NAMES, evening
from tests.server import Server

__all__ = ["NAMES", "Hands", "Server", "chromium", "evening", "medians", "serving"]


@contextmanager
def serving(**environment: str) -> Iterator[Server]:
    with TemporaryDirectory() as folder, Server(Path(folder) / "data", **environment) as server:
        yield server


def medians(jobs: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """In milliseconds. The jobs take turns, so that a busy moment hits all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: median(each) for name, each in times.items()}
