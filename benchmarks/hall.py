"""A tournament of 250 tables with 1,000 open pages. Every table writes a line every 20 seconds.

A delay runs from sending a line until another page of its table holds it, or until a page holds a
ranking that counts it. With DATABASE_URL it runs on that PostgreSQL, with two workers.
"""

import argparse
import asyncio
import json
import os
import re
from random import Random
from time import perf_counter

from common import Server, parcel, serving
from pages import Page, allow_many_connections, megabytes, spread

TABLES, PAGES, EVERY, LINES, PLAYED = 250, 1000, 20, 3, 24


class Hall:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.path, self.tables = server.tournament(4 * TABLES)
        self.watch = server.watch(self.path)
        self.tafeln = {path: self._half_played(path) for path in self.tables}
        self.sent: dict[str, float] = {}  # by uid, in the order of sending
        self.to_table: list[float] = []
        self.to_ranking: list[float] = []

    def _half_played(self, path: str) -> dict:
        tafel, lines = json.loads(self.server.request(f"{path}sync").body)["tafel"], []
        for no in range(PLAYED):
            lines += parcel(tafel, None, dealer=no % 4 + 1)["lines"]
        sent = json.dumps({"lines": lines}).encode()
        answer = self.server.request(f"{path}sync", sent, {"Content-Type": "application/json"})
        assert answer.status == 200, answer.body
        return json.loads(answer.body)["tafel"]

    async def write(self, path: str, start: float) -> None:
        page, tafel, began = Page(self.server, path), self.tafeln[path], perf_counter()
        for index in range(LINES):
            await asyncio.sleep(began + start + index * EVERY - perf_counter())
            sent = parcel(tafel, tafel["lines"][-1]["uid"], dealer=(PLAYED + index) % 4 + 1)
            self.sent[sent["lines"][0]["uid"]] = perf_counter()
            tafel = tafel | await page.sync(tafel["version"], sent)

    async def show_table(self, path: str, is_writer: bool) -> None:
        page, shown = Page(self.server, path), self.tafeln[path]["version"]
        last = shown + LINES
        async for version in page.versions():
            if version > shown and not is_writer:  # the writer has it from its own answer
                news = await page.sync(shown)
                self.to_table += [perf_counter() - self.sent[each["uid"]] for each in news["lines"]]
            shown = max(shown, version)
            if shown == last:
                return

    async def show_ranking(self, number: int) -> None:
        """Each line raises the tournament's version by one, and they are counted as sent."""
        page, first, counted = Page(self.server, self.watch, "HX-Request: true"), 0, 0
        # Every other page is a phone that has looked for a name; the rest show some page.
        route = f"?name=Spieler+{100 + number}" if number % 2 else f"?page={number}"
        async for version in page.versions():
            first = first or version
            if version > first + counted:
                shown = re.search(
                    rb'data-version="(\d+)"', await page.fetch(f"{route}&heard={version}")
                )
                lines = list(self.sent.values())[counted : int(shown[1]) - first]
                self.to_ranking += [perf_counter() - sent for sent in lines]
                counted += len(lines)
            if counted == TABLES * LINES:
                return

    async def play(self, rankings: int) -> list[BaseException]:
        random = Random(1)
        jobs = [self.show_ranking(number) for number in range(rankings)]
        jobs += [
            self.show_table(self.tables[n % TABLES], n < TABLES) for n in range(PAGES - rankings)
        ]
        jobs += [self.write(path, 5 + random.uniform(0, EVERY)) for path in self.tables]
        bounded = (asyncio.wait_for(job, EVERY * LINES + 45) for job in jobs)
        return [each for each in await asyncio.gather(*bounded, return_exceptions=True) if each]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rankings", type=int, default=10, help="how many of the pages show it")
    rankings, url = parser.parse_args().rankings, os.environ.get("DATABASE_URL", "")
    allow_many_connections()
    with serving("--workers", 2 if url else 1, DATABASE_URL=url) as server:
        hall = Hall(server)
        server.request(hall.watch)
        errors = asyncio.run(hall.play(rankings))
        memory, logged = megabytes(server), server.log.read_text().splitlines()[3:]
    print(f"{TABLES} tables, {len(hall.sent)} lines, {PAGES} pages, {rankings} with the ranking")
    print(f"errors: {len(errors) + len(logged)}", *map(repr, errors[:3]), *logged[:3])
    print(f"server memory at its peak: {memory:.0f} MB (goal 300)")
    print(f"to its own table: {spread(hall.to_table)} (goal for the p95: 0.5 s)")
    print(f"to the ranking: {spread(hall.to_ranking)} (goal for the p95: 2 s)")


if __name__ == "__main__":
    main()
