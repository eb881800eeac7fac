"""SQLite's errors, and the checkpoint that clears deleted rows from its write-ahead log."""

import sqlite3
from contextlib import closing
from threading import Timer

from django.db import connection, transaction

TRIES = 600  # of the checkpoint, one a second
DAMAGED = (
    "The database is damaged. Stop the server, and go back to a backup with "
    "`skat-tafel restore FILE`."
)


def is_damage(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def _code(error: Exception) -> int:
    """SQLite's primary error code, taken from the error that Django wraps."""
    return int(getattr(error.__cause__, "sqlite_errorcode", 0)) & 0xFF


def checkpoint_wal() -> None:
    """Keeps deleted names out of SQLite's -wal file, by a checkpoint after the commit."""
    if connection.vendor == "sqlite":
        file = str(connection.settings_dict["NAME"])
        transaction.on_commit(lambda: _checkpoint_wal(file, TRIES), robust=True)


def _checkpoint_wal(file: str, tries: int) -> None:
    """A checkpoint waits for readers and blocks writers, so it gives up soon and retries later."""
    with closing(sqlite3.connect(file, timeout=0.2, uri=True)) as own:
        is_in_use, _, _ = own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_in_use and tries:
        later = Timer(1, _checkpoint_wal, [file, tries - 1])
        later.daemon = True
        later.start()
