"""Looking after the database: migrations, backups, lost links, old Partien."""

import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, Q
from django.utils import timezone

from config.folder import setting_up
from tafel.group.models import Group
from tafel.host.backups import backup, has_data, new_backup_path
from tafel.host.embedded import checkpoint_wal, is_damage
from tafel.models import Partie
from tafel.partie.ending import forget_as_revanche
from tafel.tournament.models import Tournament

NEWER = "was written by a newer Skat-Tafel. Please upgrade first."


def migrate() -> None:
    with setting_up():
        executor = MigrationExecutor(connection)
        applied = set(executor.loader.applied_migrations or ())
        if applied - set(executor.loader.graph.nodes):
            sys.exit(f"The database {NEWER}")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


def save(target: Path | None) -> None:
    _require_sqlite()
    if not has_data():
        sys.exit(_nothing_there())
    print(f"Saved to {backup(target)}")


def _nothing_there() -> str:
    return f"There is no database in {settings.DATA} yet. Name the folder with --data."


def _migrate_what_is_there() -> bool:
    """Migrates the database, or returns False if there is none. An empty one, created in a wrong
    folder, would later be backed up without complaint."""
    if connection.vendor == "sqlite" and not has_data():
        print(_nothing_there())
        return False
    migrate()
    return True


def restore(file: Path) -> None:
    _require_sqlite()
    known = set(MigrationLoader(None).graph.nodes)
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as saved:
            saved.execute("SELECT id FROM tafel_partie")
            if saved.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                sys.exit(f"{file} is damaged. Nothing was changed.")
            if set(saved.execute("SELECT app, name FROM django_migrations")) - known:
                sys.exit(f"{file} {NEWER}")
            _keep_what_is_there()
            connection.ensure_connection()
            saved.backup(connection.connection)
    except sqlite3.Error as error:
        sys.exit(f"{file} cannot be restored: {error}.")
    migrate()
    # Jump past the versions that open pages have seen, so that they reload.
    Partie.objects.update(version=F("version") + 100_000, redrawn=F("version") + 100_000)
    Group.objects.update(version=F("version") + 100_000)
    Tournament.objects.update(version=F("version") + 100_000)
    print(f"Partien restored: {Partie.objects.count()}")


def _keep_what_is_there() -> None:
    if _is_damaged():
        connection.close()
        live, aside = connection.settings_dict["NAME"], new_backup_path("damaged")
        for suffix in ("", "-wal", "-shm"):
            if Path(f"{live}{suffix}").exists():
                shutil.move(f"{live}{suffix}", f"{aside}{suffix}")
        print(f"The damaged database is set aside as {aside}. Restart any server that runs on it.")
    elif has_data():
        print(f"What was there is kept in {backup(label='before-restore')}")


def _is_damaged() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            return bool(cursor.fetchall() != [("ok",)])
    except DatabaseError as error:
        if is_damage(error):
            return True
        raise


def _require_sqlite() -> None:
    if connection.vendor != "sqlite":
        sys.exit("This is for the embedded database. For PostgreSQL use pg_dump and pg_restore.")


def print_links(port: int) -> None:
    if not _migrate_what_is_there():
        return
    base = settings.PUBLIC_URL or f"http://localhost:{port}"
    partien = Partie.objects.filter(tournament=None).order_by("touched").prefetch_related("seats")
    for partie in partien.iterator(chunk_size=500):
        started = f"{timezone.localtime(partie.started):%Y-%m-%d %H:%M}"
        state = "closed" if partie.closed else "open  "
        print(f"{started}  {state}  {base}/t/{partie.write_key}/  {partie}")
    gatherings = [("group ", "g", each) for each in Group.objects.order_by("touched")]
    events = [("event ", "e", each) for each in Tournament.objects.order_by("touched")]
    for kind, letter, each in (*gatherings, *events):
        touched = f"{timezone.localtime(each.touched):%Y-%m-%d %H:%M}"
        print(f"{touched}  {kind}  {base}/{letter}/{each.write_key}/  {each}")
    if not (partien.exists() or gatherings or events):
        print(f"No Partie is stored yet. Data folder: {settings.DATA}")


def purge(days: int) -> None:
    if not _migrate_what_is_there():
        return
    before = timezone.now() - timedelta(days)
    # A group goes or stays as a whole, and so does a tournament: its old lists are its history.
    alive = Tournament.objects.filter(Q(touched__gte=before) | Q(partien__touched__gte=before))
    groups = Group.objects.filter(touched__lt=before).exclude(tournaments__in=alive)
    events = Tournament.objects.filter(group=None).exclude(pk__in=alive)
    partien = Partie.objects.filter(touched__lt=before, group=None, tournament=None)
    forget_as_revanche(partien | Partie.objects.filter(group__in=groups))
    deleted: Counter[str] = Counter()
    for old in (groups, events, partien):
        deleted.update(old.only("pk").delete()[1])  # also a row whose JSON is damaged
    checkpoint_wal()
    print(f"Partien deleted: {deleted['tafel.Partie']}")
    for kind in ("Group", "Tournament"):
        if count := deleted[f"tafel.{kind}"]:
            print(f"{kind}s deleted: {count}")
