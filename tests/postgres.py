"""Databases on the PostgreSQL server that DATABASE_URL names."""

import os
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4


@contextmanager
def new_database(admin):
    """Yields the URL of an empty database, and drops it afterwards."""
    name = f"test_{uuid4().hex}"
    admin.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    finally:
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
