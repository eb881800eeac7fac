import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

# Seeded and quick: the same examples in every run.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _german():
    """A request leaves its language active in the thread."""
    with translation.override("de"):
        yield
