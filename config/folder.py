"""The data folder: the database, its backups and the secret key."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("SKAT_TAFEL_DATA") or user_data_path("skat-tafel", appauthor=False)
    return Path(chosen).expanduser().absolute()


def make_data_folder() -> Path:
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def setting_up() -> FileLock:
    """The lock that lets only one of two starting servers prepare the data folder at a time."""
    return FileLock(make_data_folder() / "setup.lock")


def secret_key() -> str:
    """Reads the secret key from the data folder, and creates it at the first start."""
    file = data_folder() / "secret-key"
    with setting_up():
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text()
