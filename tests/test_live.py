"""Real servers: the stream of versions, several processes, and sudden death."""

import http.client
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from uuid import uuid4

import pytest
from django.db import connection

from tafel import limits
from tests.server import Server


@pytest.fixture
def servers(tmp_path, database_url):
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(
            Server(tmp_path / "data", *options, DATABASE_URL=database_url)
        )


@contextmanager
def stream(server, path):
    with closing(server.connect()) as over:
        over.request("GET", f"{path}events")
        with over.getresponse() as response:
            yield response


def heard(response):
    return next(line[6:].strip().decode() for line in response if line.startswith(b"data: "))


def test_a_write_in_one_process_reaches_a_stream_in_another(servers):
    one, other = servers(), servers("--workers", 2)
    path = one.new()
    with stream(other, one.watch(path)) as watching, stream(other, path) as writing:
        assert (heard(watching), heard(writing)) == ("1", "1")
        one.enter(path, {"points_1": 30})
        assert (heard(watching), heard(writing)) == ("2", "2")
        new = one.request(f"{path}replace-link", {}).headers["Location"].removesuffix("share")
        assert (heard(watching), heard(writing)) == ("3", "gone")
        one.request(f"{new}delete", {})
        assert heard(watching) == "gone"


def test_a_stream_needs_a_key_and_their_number_is_limited(servers):
    server = servers()
    assert server.request(f"/t/{'x' * 22}/events").status == 404
    path = server.new()
    with ExitStack() as streams:
        for _ in range(limits.STREAMS_A_PARTIE):
            assert streams.enter_context(stream(server, path)).status == 200
        refused = server.request(f"{path}events")
        assert (refused.status, b"100 for a Partie" in refused.body) == (429, True)
    server.request("/healthz")
    with stream(server, path) as again:
        assert again.status == 200


def test_of_many_phones_entering_the_same_game_one_wins(servers):
    both = [servers(), servers()]
    path = both[0].new()

    def enter(phone):
        line = {"uid": uuid4(), "no": 1, "after": "", "points_1": 18 + phone}
        return both[phone % 2].request(f"{path}games", line).status

    with ThreadPoolExecutor(8) as phones:
        statuses = list(phones.map(enter, range(8)))
    assert sorted(statuses) == [302] + [409] * 7
    assert both[1].points(path) == [[18 + statuses.index(302), 0, 0]]


def test_sigkill_during_concurrent_writes_loses_and_doubles_nothing(servers):
    server = servers()
    confirmed = {server.new(): [] for _ in range(6)}

    def write(path):
        """Until the server dies; gives the line that was under way."""
        for no in count(1):
            line = {"uid": str(uuid4()), "no": no, "points_1": no}
            try:
                assert server.request(f"{path}games", line).status == 302
            except (OSError, http.client.HTTPException):
                return line
            confirmed[path].append(line["uid"])
        return None

    with ThreadPoolExecutor(len(confirmed)) as phones:
        writers = {path: phones.submit(write, path) for path in confirmed}
        while min(map(len, confirmed.values())) < 10 and not any(
            w.done() for w in writers.values()
        ):
            time.sleep(0.01)
        server.kill()
    server.start()
    for path, uids in confirmed.items():
        assert len(uids) >= 10
        assert [game["uid"] for game in server.export(path)["games"]][: len(uids)] == uids
        unanswered = writers[path].result()
        assert server.request(f"{path}games", unanswered).status == 302
        assert [game["uid"] for game in server.export(path)["games"]] == [*uids, unanswered["uid"]]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="DATABASE_URL names no PostgreSQL")
def test_the_server_outlives_a_database_that_went_away(servers, database_url, postgres):
    server, name = servers(), database_url.rsplit("/", 1)[1]
    path = server.new()
    with stream(server, path) as watching:
        assert heard(watching) == "1"
        postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        postgres.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        line = {"uid": uuid4(), "no": 1, "points_1": 30}
        assert server.request(f"{path}games", line).status == 503
        postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert any(server.request(f"{path}games", line).status == 302 for _ in range(6))
        while heard(watching) != "2":
            pass
    assert server.points(path) == [[30, 0, 0]]
