import os
import shutil

import pytest

from tests.phones.simulation import GAMES, simulate


@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="needs Node")
def test_every_game_stands_once_and_in_order_on_every_phone(db):
    """`benchmarks/phones.py` plays a thousand of these."""
    outcomes = list(simulate(range(15)))
    for each in outcomes:
        assert each.lists == [list(range(GAMES))] * len(each.lists)
        assert not any(each.waiting)
    assert max(questions for each in outcomes for questions in each.outages) == 1
