import shutil

import pytest

from tests.phones.simulation import GAMES, simulate


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_every_game_stands_once_and_in_order_on_every_phone(db):
    """`benchmarks/phones.py` plays a thousand of these."""
    outcomes = list(simulate(range(15)))
    for each in outcomes:
        assert each.lists == [list(range(GAMES))] * len(each.lists)
        assert not any(each.waiting)
    # A second one comes only if the list changes, or an answer is lost, while the first is open.
    asked = [questions for each in outcomes for questions in each.outages]
    assert max(asked) <= 2
    assert asked.count(2) < 0.03 * len(asked)
