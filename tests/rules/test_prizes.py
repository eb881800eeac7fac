from hypothesis import given
from hypothesis import strategies as st

from tafel.rules.prizes import prizes
from tafel.rules.ranking import Tally, ranks


def test_who_share_a_place_share_its_prizes():
    assert prizes(120_00, (3, 2, 1), {"a": 1, "b": 2, "c": 3, "d": 4}) == {
        "a": 60_00,
        "b": 40_00,
        "c": 20_00,
    }
    assert prizes(120_00, (3, 2, 1), {"a": 1, "b": 1, "c": 3, "d": 3}) == {
        "a": 50_00,
        "b": 50_00,
        "c": 10_00,
        "d": 10_00,
    }


@given(
    pot=st.integers(0, 10**7),
    shares=st.lists(st.integers(1, 50), min_size=1, max_size=8),
    totals=st.lists(st.integers(0, 5), min_size=1, max_size=12),
)
def test_the_prizes_add_up_to_the_cent(pot, shares, totals):
    places = ranks({who: [Tally(total)] for who, total in enumerate(totals)})
    assert sum(prizes(pot, shares, places).values()) == pot
