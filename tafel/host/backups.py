"""Copies of the embedded database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone


def new_backup_path(label: str) -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{timezone.localtime():%Y%m%d-%H%M%S-%f}-{label}.sqlite3"


def has_data() -> bool:
    return "tafel_partie" in connection.introspection.table_names()


def backup(target: Path | None = None, label: str = "backup") -> Path:
    """Copies the database to a new file. The copy is consistent even while the server writes."""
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
