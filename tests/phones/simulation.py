"""Evenings with bad reception. `phones.js` plays the table and its phones, and this the server."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.test import Client
from django.utils import timezone
from django.utils.crypto import get_random_string

from tafel.models import Partie
from tafel.partie.display.book import book
from tafel.partie.progress import progress


class EveningReport(NamedTuple):
    seed: int
    writers: int
    faults: list[str]  # how the server or a phone differs from what was played
    questions: int
    counts: dict[str, int]  # of each kind of step, question and mishap


def simulate(seeds: Iterable[int]) -> Iterator[EveningReport]:
    script = Path(__file__).with_name("phones.js")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", script], **pipes) as node:

        def tell(reply):
            print(json.dumps(reply, cls=DjangoJSONEncoder), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline() or "null")

        node.stdout.readline()
        tell(book("french"))
        for seed in seeds:
            server = SimulatedServer(seed)
            request = tell(seed)
            with patch("django.utils.timezone.now", server.now):
                while "outcome" not in request:
                    request = tell(server.serve(**request))
            yield EveningReport(seed, **request["outcome"])
        tell(None)


class SimulatedServer:
    """The real views, with the evening's clock and a client for each phone."""

    def __init__(self, seed):
        self.address = f"127.1.{seed // 256 % 256}.{seed % 256}"  # for the quota
        self.clients = defaultdict(self.new_client)
        self.start, self.seconds = timezone.now(), 0

    def new_client(self):
        client = Client(REMOTE_ADDR=self.address, raise_request_exception=False)
        client.cookies[settings.CSRF_COOKIE_NAME] = get_random_string(32)
        return client

    def now(self):
        return self.start + timedelta(seconds=self.seconds)

    def serve(self, phone, at, url, since, parcel):
        client, path, self.seconds = self.clients[phone], f"{url}sync?since={since}", at
        response = client.post(path, parcel, "application/json") if parcel else client.get(path)
        reply = response.json() if response.status_code < 500 else {}
        if "question" in reply:
            reply["question"]["table"] = self.saved_table(url.split("/")[2])
        return reply | {"status": response.status_code}

    def saved_table(self, key):
        """What people read from a question's words: the table for the next saved game."""
        partie = Partie.find(key)
        now = progress(partie)
        return {
            "lineup": now.deal.lineup,
            "series": now.series.number,
            "isCalled": now.series.called,
            "bockCalled": partie.bock_called,
        }
