"""The databases that released versions wrote, in a folder for each format.

The `.sql` files are what `sqlite3 .dump` and `pg_dump --inserts --no-owner --no-privileges` gave,
the latter from PostgreSQL 15 and without its comments and psql commands. The `.json` files hold
links, some of the POSTs as they were sent, and what that version answered, with the host taken off
`watch_url`. None of these files is ever written anew: they stand for what users have.

The PostgreSQL dump is tested where DATABASE_URL names a server, and else the SQLite one.
"""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

from tests.postgres import new_database
from tests.server import Server

HERE = Path(__file__).parent


def recorded(format, postgres=None):
    """What the server of that format was sent, and what it answered."""
    file = "sqlite.json" if postgres is None else "postgresql.json"
    return json.loads((HERE / str(format) / file).read_bytes())


@contextmanager
def upgraded(format, postgres, data):
    """Today's server on the old database. It migrates as it starts."""
    folder = HERE / str(format)
    data.mkdir()
    if postgres is None:
        with closing(sqlite3.connect(data / "tafel.sqlite3")) as database:
            database.executescript((folder / "sqlite.sql").read_text("utf-8"))
        with Server(data) as server:
            yield server
        return
    with new_database(postgres) as url:
        with psycopg.connect(url) as database:
            database.execute((folder / "postgresql.sql").read_bytes())
        with Server(data, DATABASE_URL=url) as server:
            yield server


def export(server, path, query=""):
    """Today's `export.json`, with the host taken off its links as in the recorded ones."""
    answer = server.request(f"{path}export.json{query}")
    assert answer.status == 200
    return json.loads(answer.body.replace(f"http://127.0.0.1:{server.port}".encode(), b""))
