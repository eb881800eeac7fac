import subprocess
import sys
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tafel.rules.house import Scoring
from tafel.rules.lines import Entry, score
from tafel.rules.money import Stakes, payments, settle
from tafel.rules.refusal import Refusal
from tafel.rules.standings import standings
from tafel.rules.values import BASES, BIDS, MOST_SPITZEN, STAGES, DeclaredGame
from tests.rules.talk import table
from tests.server import ROOT

trump_games = st.sampled_from(list(BASES)).flatmap(
    lambda kind: st.builds(
        DeclaredGame,
        st.just(kind),
        st.integers(1, MOST_SPITZEN[kind]),
        outcome=st.sampled_from(["won", "lost"]),
        **dict.fromkeys(STAGES, st.sampled_from([False, False, False, True])),
    )
)


def written(play):
    return score(Entry((2,), play), table()).points[2]


@given(trump_games)
def test_a_value_is_a_legal_bid_and_a_loss_costs_double(play):
    won = written(replace(play, outcome="won"))
    assert won in BIDS
    assert written(replace(play, outcome="lost")) == -2 * won


@given(trump_games)
def test_saying_the_side_or_what_is_implied_changes_nothing(play):
    spelled_out = replace(play, side="ohne", **dict.fromkeys(play.stages, True))
    assert written(spelled_out) == written(play)


@given(trump_games, st.sampled_from(BIDS))
def test_an_overbid_game_costs_the_first_multiple_that_reaches_the_bid(play, bid):
    number, base = written(replace(play, bid=bid)), BASES[play.game]
    if bid <= play.value:
        assert number == written(play)
    else:
        assert number % (2 * base) == 0
        assert bid <= -number // 2 < bid + base


@given(trump_games, st.integers(1, 119))
def test_no_game_is_won_below_61_augen(play, augen):
    plain = DeclaredGame(play.game, play.spitzen, hand=play.hand, augen=augen)
    assert (written(plain) > 0) == (augen >= 61)
    if augen < 61:
        with pytest.raises(Refusal, match="lost, not won"):
            written(replace(plain, outcome="won"))


@settings(max_examples=40)
@given(st.integers(3, 5), st.lists(st.tuples(trump_games, st.integers(0, 2)), max_size=12))
def test_seeger_fabian_totals_follow_the_formula_and_money_is_settled(size, games):
    def evening(scoring):
        deals = [table(size, index % size + 1, scoring=scoring) for index in range(len(games))]
        entries = zip(games, deals, strict=True)
        lines = [score(Entry((deal.playing[who],), play), deal) for (play, who), deal in entries]
        return lines, standings(range(1, size + 1), lines, table(scoring=scoring).rules)

    (lines, classic), (_, tournament) = evening(Scoring.CLASSIC), evening(Scoring.TOURNAMENT)
    losses, bonus = sum(each.lost for each in classic), {3: 40, 4: 30, 5: 24}[size]
    for plain, official in zip(classic, tournament, strict=True):
        expected = plain.total + 50 * (plain.won - plain.lost) + bonus * (losses - plain.lost)
        assert (official.total, official.game_points, official.difference) == (
            expected,
            plain.total,
            0,
        )

    balance = settle([(lines, Stakes(per_point=Decimal("0.25")))]).balances
    for payer, payee, cents in payments(balance):
        balance[payer] += cents
        balance[payee] -= cents
    assert not any(balance.values())


def test_the_rules_import_no_django():
    modules = ", ".join(f"tafel.rules.{file.stem}" for file in ROOT.glob("tafel/rules/[a-z]*.py"))
    program = f"import sys, {modules}; print([name for name in sys.modules if 'django' in name])"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"[]"
