"""250 tables with four pages each, on loopback. Every table writes a line every 20 seconds.

A page does what the Tafel's script does: it listens to the stream, and fetches what is new.
The delay runs from sending a line to another page holding it.
"""

import asyncio
import json
import resource
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from common import NAMES, Server, evening, parcel, serving

TABLES, PAGES, EVERY, LINES, PLAYED = 250, 4, 20, 3, 24
TOKEN = "t" * 32


class Table:
    def __init__(self, server: Server, path: str, delays: list[float]) -> None:
        self.port, self.path, self.delays = server.port, path, delays
        self.sent: dict[str, float] = {}
        self.tafel = json.loads(server.request(f"{path}sync").body)["tafel"]

    async def open(self, route: str, body: str = "") -> tuple[asyncio.StreamReader, Any]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = [
            f"{'POST' if body else 'GET'} {self.path}{route} HTTP/1.1",
            "Host: localhost\r\nAccept: application/json\r\nConnection: close",
            f"Cookie: csrftoken={TOKEN}\r\nX-CSRFToken: {TOKEN}",
            f"Content-Type: application/json\r\nContent-Length: {len(body)}",
        ]
        writer.write(("\r\n".join(head) + f"\r\n\r\n{body}").encode())
        answer = await reader.readuntil(b"\r\n\r\n")
        assert answer.startswith(b"HTTP/1.1 200"), answer
        return reader, writer

    async def ask(self, route: str, body: str = "") -> Any:
        reader, writer = await self.open(route, body)
        answer = json.loads(await reader.read())
        writer.close()
        return answer

    async def page(self, is_writer: bool) -> None:
        shown = 1
        events, connection = await self.open("events")
        while shown <= LINES:
            said = await events.readuntil(b"\n\n")
            version = int(said.rsplit(b"data: ", 1)[1])
            if version > shown and not is_writer:  # the writer has it from its own answer
                news = await self.ask(f"sync?since={shown}")
                for line in news["tafel"]["lines"]:
                    self.delays.append(time.perf_counter() - self.sent[line["uid"]])
                version = news["tafel"]["version"]
            shown = max(shown, version)
        connection.close()

    async def write(self, start: float) -> None:
        await asyncio.sleep(start)
        for index in range(LINES):
            await asyncio.sleep(EVERY if index else 0)
            sent = parcel(self.tafel, after=self.tafel["lines"][-1]["uid"])
            self.sent[sent["lines"][0]["uid"]] = time.perf_counter()
            news = await self.ask(f"sync?since={self.tafel['version']}", json.dumps(sent))
            self.tafel = news["tafel"]


async def play(tables: list[Table]) -> list[BaseException]:
    random = Random(1)
    jobs = [table.page(number == 0) for table in tables for number in range(PAGES)]
    jobs += [table.write(5 + random.uniform(0, EVERY)) for table in tables]
    bounded = (asyncio.wait_for(job, EVERY * LINES + 30) for job in jobs)
    return [result for result in await asyncio.gather(*bounded, return_exceptions=True) if result]


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    delays: list[float] = []
    with serving() as server:
        first = server.new(NAMES[:4])
        server.enter(first, *evening(PLAYED))
        export = server.request(f"{first}export.json").body
        errors = asyncio.run(
            play([Table(server, server.upload(export), delays) for _ in range(TABLES)])
        )
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        logged = server.log.read_text().splitlines()[3:]
    expected, p95 = TABLES * (PAGES - 1) * LINES, quantiles(delays, n=20)[-1]
    print(f"{TABLES} tables, {TABLES * PAGES} pages, {len(delays)} of {expected} updates")
    print(f"errors: {len(errors) + len(logged)}", *errors[:3], *logged[:3])
    print(f"server memory at its peak: {int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f} MB")
    print(f"delay: median {median(delays):.2f} s, p95 {p95:.2f} s, most {max(delays):.2f} s")


if __name__ == "__main__":
    main()
