import shutil

import pytest

from tests.phones.simulation import simulate


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_every_phone_ends_with_what_was_played(db):
    """`benchmarks/phones.py` plays a thousand of these."""
    reports = list(simulate(range(8)))
    assert {each.seed: each.faults for each in reports if each.faults} == {}
    assert {each.questions for each in reports if each.writers == 1} == {0}
    assert any(each.questions for each in reports)
