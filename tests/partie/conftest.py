import pytest

from tests.cast import Phone


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def writer():
    return Phone.start()
