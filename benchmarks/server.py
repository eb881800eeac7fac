"""What the server takes for a line, a page and an export, as ratios within one run."""

import gzip
import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import Any
from uuid import uuid4

from common import NAMES, Server, evening, medians, parcel, serving

ROUNDS = 60
JSON = dict.fromkeys(["Accept", "Content-Type"], "application/json")
FORMATS = ("pdf", "xlsx", "csv", "json")


def getter(server: Server, path: str) -> Callable[[], object]:
    over = server.connect()

    def get() -> None:
        assert server.request(path, headers={"Accept-Encoding": "gzip"}, over=over).status == 200

    return get


def copies(server: Server, games: int, count: int, **rules: Any) -> list[tuple[str, str]]:
    """Paths of Partien with this many games, and the uid of their last."""
    path = server.new(NAMES[:4], **rules)
    server.enter(path, *evening(games))
    export = server.export(path)
    paths = [server.upload(json.dumps(export).encode()) for _ in range(count)]
    return [(each, export["games"][-1]["uid"]) for each in paths]


def enterer(server: Server, no: int, **rules: Any) -> Callable[[], object]:
    """Enters game `no` as the page's script does, each time in a Partie of its own."""
    waiting, over = copies(server, no - 1, ROUNDS + 1, **rules), server.connect()
    path, after = waiting.pop()  # a spare one, in which a plain form finds out the next deal
    tafel = json.loads(server.request(f"{path}sync").body)["tafel"]
    server.request(f"{path}games", {"uid": uuid4(), "no": no, "game": "eingepasst"})
    dealt = server.export(path)["games"][no - 1]
    sent = json.dumps(parcel(tafel, after, dealt["dealer"], dealt.get("bock", 1))).encode()

    def enter() -> None:
        path, _ = waiting.pop()
        headers = JSON | {"Accept-Encoding": "gzip"}
        answer = server.request(f"{path}sync?since={tafel['version']}", sent, headers, over)
        assert len(json.loads(gzip.decompress(answer.body))["tafel"]["lines"]) == 1

    return enter


def crowd(server: Server, partien: int) -> None:
    """Other Partien, each with the seats and the first twelve games of the first."""
    with closing(sqlite3.connect(server.data / "tafel.sqlite3")) as database, database:
        numbers = (
            f"WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i <= {partien})"
        )
        changed = {"write_key": "hex(randomblob(11))", "watch_key": "hex(randomblob(11))"}
        for table, own, which in [
            ("tafel_partie", changed | {"id": "i"}, "id = 1"),
            ("tafel_seat", {"id": "NULL", "partie_id": "i"}, "partie_id = 1"),
            ("tafel_series", {"id": "NULL", "partie_id": "i"}, "partie_id = 1"),
            ("tafel_game", {"id": "NULL", "partie_id": "i"}, "partie_id = 1 AND position <= 12"),
        ]:
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(own.get(name, f'"{name}"') for name in columns)
            source = f"n CROSS JOIN (SELECT * FROM {table} WHERE {which})"
            database.execute(f"{numbers} INSERT INTO {table} SELECT {values} FROM {source}")


def report(times: dict[str, float], name: str, against: str, goal: float) -> None:
    ratio = times[name] / times[against]
    figures = f"{times[name]:.1f} ms / {times[against]:.1f} ms"
    print(f"{name} against {against}: {ratio:.2f}× ({figures}; goal {goal}×)")


def entering() -> None:
    with serving() as server:
        jobs = {}
        for label, rules in [("", {}), (" with Bock", {"with_bock": 1, "bock_on_grand_hand": 1})]:
            jobs |= {f"game {no}{label}": enterer(server, no, **rules) for no in (48, 480)}
        times = medians(jobs, ROUNDS)
    report(times, "game 480", "game 48", 2)
    report(times, "game 480 with Bock", "game 48 with Bock", 2)


def exporting() -> None:
    with serving() as server:
        ((short, _),), ((long, _),) = copies(server, 48, 1), copies(server, 480, 1)
        jobs = {"the Tafel page": getter(server, short)}
        for suffix in FORMATS:
            jobs[f"{suffix} of 48"] = getter(server, f"{short}export.{suffix}")
            jobs[f"{suffix} of 480"] = getter(server, f"{long}export.{suffix}")
        times = medians(jobs, 15)
    for suffix in FORMATS:
        report(times, f"{suffix} of 48", "the Tafel page", 10)
        report(times, f"{suffix} of 480", f"{suffix} of 48", 12)


def among_others() -> None:
    with serving() as alone, serving() as crowded:
        jobs = {}
        for name, server in [("the page alone", alone), ("the page among 100,000", crowded)]:
            path = server.new(NAMES[:4])
            server.enter(path, *evening(48))
            if server is crowded:
                crowd(server, 100_000)
            jobs[name] = getter(server, path)
        report(medians(jobs, 200), "the page among 100,000", "the page alone", 1.2)


if __name__ == "__main__":
    entering()
    exporting()
    among_others()
