"""Every rule that the browser repeats, held against the Python."""

from collections import defaultdict
from dataclasses import fields
from itertools import combinations, product
from random import Random
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from django.utils import translation

from tafel.partie.display import scripts
from tafel.rules.course import Course
from tafel.rules.house import Rules, Scoring
from tafel.rules.refusal import Refusal
from tafel.rules.spitzen import RANKS, SUITS, spitzen, trumps
from tafel.rules.values import BASES, BIDS, NULL_VALUES, STAGES
from tafel.web import words
from tafel.web.fields import as_query
from tafel.web.line_fields import line_fields, read_submission
from tests.evenings import NAMES
from tests.rules.talk import table
from tests.scripts.asking import as_json

SEATED = dict(enumerate(NAMES, 1))
HOUSE = dict.fromkeys(("with_kontra", "with_bock", "with_ramsch", "with_revolution"), True)
TRIGGERS = [each.name for each in fields(Rules) if each.name.startswith("bock_on_")]

GAMES = [{"game": kind, "spitzen": n} for kind in BASES for n in range(1, 12)]
GAMES += [{"game": "null"} | dict.fromkeys(stages, 1) for stages in NULL_VALUES]
GAMES += [{"game": "revolution"}]
SOME_GAMES = [
    {"game": "herz", "spitzen": 2},
    {"game": "grand", "spitzen": 1},
    {"game": "null"},
    {"game": "null", "hand": 1},
    {"game": "revolution"},
]
ALL_STAGES = [dict.fromkeys(some, 1) for n in range(7) for some in combinations(STAGES, n)]
CHAIN = [{}, *({stage: 1} for stage in STAGES)]
OUTCOMES = [{"outcome": "won"}, {"outcome": "lost"}]
AUGEN = [{"augen": n} for n in (0, 1, 30, 31, 60, 61, 89, 90, 119, 120, 121)]
DOUBLINGS = [{}, {"kontra": 1}, {"re": 1}]
SIDES = [{}, {"side": "mit"}, {"side": "ohne"}]


def forms(*choices):
    """Every combination, as seat 2's game."""
    return [
        urlencode({"declarer": 2} | {k: v for part in parts for k, v in part.items()}, doseq=True)
        for parts in product(*choices)
    ]


def ramsch_forms():
    losers = [{"game": "ramsch", "declarer": seats} for seats in ([], [1], [2], [2, 3], [1, 2, 3])]
    augen = [{}, {"augen": 40}, {"augen": 60}, {"augen": 120}]
    extras = [{}, {"jungfrau": 1}, {"durchmarsch": 1}]
    return forms(losers, augen, extras, [{}, {"geschoben": 1}, {"geschoben": 2}])


def typed_forms(size):
    numbers = ("", "0", "30", "−60")
    typed = [[{f"points_{seat}": n} for n in numbers] for seat in range(1, min(size, 3) + 1)]
    return forms([{"declarer": []}], *typed, [{}, {"ramsch": 1}])


def scored(form, deal):
    return read_submission(QueryDict(form)).line(deal, Course())


def legal_lines(sent, deal):
    for form in sent:
        try:
            yield scored(form, deal)
        except Refusal:
            continue


@pytest.fixture
def disagreements(ask):
    """The first few forms for which the browser shows something else than the server stores."""

    def compare(sent, deal=None, deck="french"):
        def by_server(form):
            try:
                line = scored(form, deal)
            except Refusal as refusal:
                return words.reason(refusal, SEATED)
            told = [words.spoken(line, deck), words.described(line, deck)]
            return as_json([line.points, line.result, line.declarers, *told, line.starts_bock])

        deal = deal or table(**HOUSE)
        at = {"seating": scripts.seating(deal, SEATED), "deal": scripts.dealt(deal)}
        previews = ask("lines", deck, forms=sent, **at)
        assert sum(isinstance(each, list) for each in previews) > len(sent) / 20
        compared = zip(sent, previews, map(by_server, sent), strict=True)
        return [(form, shown, stored) for form, shown, stored in compared if shown != stored][:5]

    return compare


def test_every_game_with_every_set_of_stages(disagreements):
    assert disagreements(forms(GAMES, ALL_STAGES, OUTCOMES)) == []


def test_every_game_at_every_bid(disagreements):
    bids = [{"bid": bid} for bid in [*BIDS, 19]]
    assert disagreements(forms(GAMES, bids, [{}, {"hand": 1, "side": "ohne"}], OUTCOMES[:1])) == []


def test_augen_and_what_they_rule_out(disagreements):
    sent = forms(SOME_GAMES, ALL_STAGES[:22], AUGEN, [{}, {"bid": 40}], [{}, *OUTCOMES])
    assert disagreements(sent) == []


@pytest.mark.parametrize(("language", "deck"), [("de", "german"), ("en", "french")])
def test_the_words_of_either_language_and_deck(disagreements, language, deck):
    with translation.override(language):
        sent = forms(GAMES[::4], CHAIN, SIDES, [{}, {"bid": 59}], OUTCOMES[:1]) + ramsch_forms()
        assert disagreements(sent, deck=deck) == []


@pytest.mark.parametrize("scoring", Scoring)
@pytest.mark.parametrize("bock", [1, 4])
@pytest.mark.parametrize(
    ("size", "rules"),
    [(3, {}), (4, {"no_bonus_when_out": True, "hand_lost_single": True}), (5, {})],
)
def test_every_way_of_counting(disagreements, scoring, bock, size, rules):
    sent = forms(SOME_GAMES, CHAIN, DOUBLINGS, OUTCOMES) + ramsch_forms() + typed_forms(size)
    assert disagreements(sent, table(size, bock=bock, scoring=scoring, **HOUSE | rules)) == []


@pytest.mark.parametrize("scoring", [Scoring.CLASSIC, Scoring.PLUS, Scoring.BIERLACHS])
def test_offiziersskat(disagreements, scoring):
    sent = forms(SOME_GAMES, OUTCOMES) + typed_forms(2)
    sent += [form for form in ramsch_forms() if "declarer=3" not in form]
    assert disagreements(sent, table(2, scoring=scoring, **HOUSE)) == []


def test_a_ramsch_where_none_is_played(disagreements):
    sent = ramsch_forms()[36:108] + typed_forms(3)
    assert disagreements(sent, table(with_bock=True, ramsch_rounds=True)) == []


def test_numbers_as_people_type_them(disagreements):
    typed = ["+30", " 30 ", "− 60", "60-", "030", "-0", "\u200b18", "99999", "-", "+", "3,5", "x"]
    typed += ["100000", "−100000"]
    assert disagreements([urlencode({"points_2": text}) for text in typed]) == []


@pytest.mark.parametrize("trigger", [*({name: True} for name in TRIGGERS), {"bock_from_value": 72}])
def test_what_starts_bock(disagreements, trigger):
    ends = [*OUTCOMES, {"augen": 60}, {"bid": 72, "outcome": "won"}]
    sent = forms(SOME_GAMES, CHAIN, DOUBLINGS, ends) + ramsch_forms()
    sent += [f"points_2={n}" for n in (99, 110, 111, -222, 1111, 1112)]
    deal = table(**HOUSE | trigger)
    assert {line.starts_bock for line in legal_lines(sent, deal)} == {True, False}
    assert disagreements(sent, deal) == []


def test_no_two_games_of_different_value_are_described_alike():
    """An overbid game's value lies in the bid, which only the line's own page tells."""
    sent = forms(GAMES, ALL_STAGES, OUTCOMES[:1]) + ramsch_forms()
    sent += forms(SOME_GAMES, CHAIN, DOUBLINGS, [{}, *AUGEN], [{"bock": n} for n in (1, 2, 4)])
    sent += forms(SOME_GAMES, CHAIN, DOUBLINGS, OUTCOMES, [{"bock": n} for n in (1, 2, 4)])
    values = defaultdict(set)
    for line in legal_lines(sent, table(**HOUSE)):
        _, title, notes = words.described(line)
        values[title, *notes, line.result].add(line.points[line.declarers[0]])
    assert len(values) > 500
    assert {said: numbers for said, numbers in values.items() if len(numbers) > 1} == {}


@pytest.mark.parametrize("scoring", Scoring)
def test_a_line_that_is_opened_and_saved_again_stays_as_it_is(ask, scoring):
    deal = table(4, scoring=scoring, **HOUSE)
    sent = forms(GAMES[::3], CHAIN, [{"side": "ohne", "re": 1}, {"bid": 36}], OUTCOMES)
    sent += forms(SOME_GAMES, AUGEN) + ramsch_forms() + typed_forms(4)
    written = [line for line in legal_lines(sent, deal) if line.points]
    at = {"seating": scripts.seating(deal, SEATED), "deal": scripts.dealt(deal)}
    again = ask("reopened", forms=[as_query(line_fields(line)) for line in written], **at)
    assert len(written) > 300
    for line, form in zip(written, again, strict=True):
        assert scored(form, deal) == line


def test_spitzen_from_cards(ask):
    random, deck = Random(1), [suit + rank for suit in SUITS.values() for rank in "J" + RANKS]
    hands = [(kind, random.sample(deck, 12)) for kind in BASES for _ in range(100)]
    for kind in BASES:
        for n in range(len(trumps(kind)) + 1):
            hands += [(kind, trumps(kind)[:n]), (kind, trumps(kind)[n:])]
    counted = ask("spitzen", hands=[(trumps(kind), cards) for kind, cards in hands])
    assert counted == [list(spitzen(kind, cards)) for kind, cards in hands]
