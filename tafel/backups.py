"""The embedded database as a file: its copies, its log, and what can be wrong with it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

DAMAGED = (
    "The database is damaged. Stop the server, and go back to a backup with "
    "`skat-tafel restore FILE`."
)


def is_damage(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def _code(error: Exception) -> int:
    """SQLite's own, from behind Django's error. The higher bits only add detail."""
    return int(getattr(error.__cause__, "sqlite_errorcode", 0)) & 0xFF


def empty_the_log() -> None:
    """SQLite overwrites what is deleted, but its log still holds those pages as they were."""
    if connection.vendor == "sqlite":
        transaction.on_commit(
            lambda: connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)"), robust=True
        )


def new_backup_path(label: str) -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{label}.sqlite3"


def has_data() -> bool:
    return "tafel_partie" in connection.introspection.table_names()


def backup(target: Path | None = None, label: str = "backup") -> Path:
    """SQLite's online backup: consistent even while the server writes. It overwrites nothing."""
    target = target or new_backup_path(label)
    connection.ensure_connection()
    target.touch(mode=0o600, exist_ok=False)
    try:
        with connection.wrap_database_errors, closing(sqlite3.connect(target)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, readable anywhere
    except BaseException:
        target.unlink()  # half a backup would pass for a whole one
        raise
    return target
