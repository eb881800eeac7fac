import os

import psycopg
import pytest
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.postgres import new_database

# Seeded and quick: the same examples in every run.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# CI runs on each database in turn, and the real games cannot be published.
MAY_SKIP_IN_CI = ("DATABASE_URL names", "SKAT_REFERENCE_DATA does not name")
SLOW = ("browser/", "formats/", "host/", "phones/", "scripts/")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(SLOW):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        why = report.longrepr[2].removeprefix("Skipped: ")
        if not why.startswith(MAY_SKIP_IN_CI):
            report.outcome, report.longrepr = "failed", f"CI may not skip this test: {why}"
    return report


@pytest.fixture(autouse=True)
def _german():
    """A request leaves its language active in the thread."""
    with translation.override("de"):
        yield


@pytest.fixture(scope="session")
def postgres():
    """A connection to the PostgreSQL that DATABASE_URL names, if it names one."""
    if connection.vendor != "postgresql":
        yield None
        return
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
        yield admin


@pytest.fixture(scope="module")
def database_url(postgres):
    """For servers that a test starts: a database of their own, or "" for the embedded one."""
    if postgres is None:
        yield ""
        return
    with new_database(postgres) as url:
        yield url
