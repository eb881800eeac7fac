"""The page of a Skatrunde with 30 members and 1,000 Partien of 48 games, against the Tafel's."""

import json
from datetime import date, timedelta
from random import Random
from time import perf_counter

from common import NAMES, Server, evening, medians, serving

MEMBERS, PARTIEN, TABLES_AN_EVENING = [f"Spieler {n}" for n in range(1, 31)], 1000, 7


def large_group(server: Server, tafel: str) -> str:
    """Through its JSON. Seven tables a week make nearly three seasons."""
    server.request(f"{tafel}close", {})
    partie, random, partien = server.export(tafel), Random(1), []
    server.request(f"{tafel}reopen", {})
    for n in range(PARTIEN):
        day = date(2023, 4, 7) + timedelta(weeks=n // TABLES_AN_EVENING)
        members = dict(enumerate(random.sample(MEMBERS, 4), 1))
        partien.append({"members": members, "partie": partie | {"started": f"{day}T19:00:00Z"}})
    group = server.export(server.group(MEMBERS)) | {"partien": partien}
    answer = server.send_file("/groups/restore", json.dumps(group).encode())
    assert answer.status == 302, answer.body
    return answer.headers["Location"]


def main() -> None:
    with serving() as server:
        server.patience = 600
        tafel = server.new(NAMES[:4])
        server.enter(tafel, *evening(48))
        started = perf_counter()
        group = large_group(server, tafel)
        assert server.request(group).status == 200
        print(f"restoring and counting it: {perf_counter() - started:.0f} s")
        pages = {"Tafel": tafel, "one season": group, "all time": f"{group}?season=all"}
        jobs = {name: lambda path=path: server.request(path) for name, path in pages.items()}
        times = medians(jobs, 40)
    for name in ("one season", "all time"):
        ratio = times[name] / times["Tafel"]
        figures = f"{times[name]:.0f} ms / {times['Tafel']:.0f} ms"
        print(f"{name} against the Tafel page: {ratio:.2f}× ({figures}; goal 3×)")


if __name__ == "__main__":
    main()
