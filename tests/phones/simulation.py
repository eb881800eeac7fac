"""Evenings with bad reception. `phones.js` plays the phones, and this the server."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch
from uuid import UUID

from django.test import Client
from django.utils import timezone

from tafel.models import Partie
from tests.evenings import NAMES, evening

GAMES = 24
GAME_TAKES = 180  # seconds
BOCK = {"with_bock": 1, "bock_on_grand_hand": 1, "bock_from_value": 96}
RULES = [{}, {"scoring": "tournament"}, {"scoring": "bierlachs"}, BOCK]


class Outcome(NamedTuple):
    lists: list[list[int]]  # on each phone, the real games in the order in which they stand
    waiting: list[int]  # lines left on each phone
    outages: list[int]  # the questions that each brought
    other_questions: int  # about a game that two connected phones entered


def simulate(seeds: Iterable[int], games: list[dict] | None = None) -> Iterator[Outcome]:
    """`games` are those of a table of four. Without them each evening is made up."""
    script = Path(__file__).with_name("phones.js")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", script], **pipes) as node:

        def tell(reply):
            print(json.dumps(reply), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline() or "null")

        node.stdout.readline()
        for seed in seeds:
            table = Table(Random(seed), games)
            request = tell(table.plan())
            while "outcome" not in request:
                request = tell(table.serve(**request))
            yield Outcome(*request["outcome"].values())
        tell(None)


class Table:
    def __init__(self, random, games):
        self.random, self.players = random, 4 if games else random.choice([3, 4, 4, 5])
        self.games = games or list(evening(GAMES, self.players, random.random()))
        self.clients = [Client() for _ in range(random.choice([2, 3]))]
        fields = {"player": NAMES[: self.players], **random.choice(RULES)}
        address = f"127.0.{random.randrange(256)}.{random.randrange(1, 255)}"  # for the quota
        self.path = self.clients[0].post("/new", fields, REMOTE_ADDR=address)["Location"]
        self.start = timezone.now()

    def plan(self):
        pages = [client.get(self.path).context for client in self.clients]
        return {
            "book": pages[0]["book"],
            "pages": [page["data"] for page in pages],
            "events": [*self.entries(), *self.outages()],
            "dice": [self.random.random() < 0.1 for _ in range(200)],  # which answers get lost
        }

    def entries(self):
        """Somebody enters every game. Each of the others may skip it, or enter it too."""
        random, phones = self.random, range(len(self.clients))
        for game, fields in enumerate(self.games):
            scorer = random.choice(phones)
            for phone in (each for each in phones if each == scorer or random.random() < 0.5):
                dawdles = "declarer" in fields and random.random() < 0.2
                yield {
                    "kind": "dawdle" if dawdles else "enter",
                    "takes": random.uniform(60, 120),
                    "phone": phone,
                    "at": (game + 1) * GAME_TAKES + random.uniform(0, 40),
                    "game": game,
                    "uid": str(UUID(int=random.getrandbits(128))),
                    "fields": fields,
                    "dealer": game % self.players + 1,
                    "hasty": random.random() < 0.3,
                }

    def outages(self):
        for phone in range(len(self.clients)):
            at = 0
            while (at := at + self.random.uniform(1, 10) * GAME_TAKES) < len(
                self.games
            ) * GAME_TAKES:
                yield {"kind": "disconnect", "phone": phone, "at": at}
                at += self.random.uniform(0.1, 8) * GAME_TAKES
                yield {"kind": "reconnect", "phone": phone, "at": at}

    def serve(self, phone, at, since, parcel):
        client, url = self.clients[phone], f"{self.path}sync?since={since}"
        partie = Partie.with_key(self.path.split("/")[2])
        before = partie.get().version if parcel else None
        with patch("django.utils.timezone.now", lambda: self.start + timedelta(seconds=at)):
            response = client.post(url, parcel, "application/json") if parcel else client.get(url)
        reply = response.json() | {"status": response.status_code}
        assert response.status_code == 200, reply
        if "question" in reply:
            standing = partie.get().games.filter(struck=False).values_list("uid", flat=True)
            reply["standing"] = list(map(str, standing))
        return reply | {"hasChanged": bool(parcel) and partie.get().version != before}
