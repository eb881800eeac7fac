"""The browser's preview against the server's rules."""

import json
from itertools import combinations, product
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from playwright.sync_api import expect

from tafel import words
from tafel.forms.line import CELLS, read_said
from tafel.rules.house import Scoring
from tafel.rules.refusal import Refusal
from tafel.rules.values import BIDS, STAGES
from tests.evenings import NAMES
from tests.rules.talk import table

HOUSE = dict.fromkeys(("with_kontra", "with_bock", "with_ramsch", "with_revolution"), True)
PREVIEW_ALL = """async (forms) => {
  const folder = new URL(".", document.querySelector("script[src$='tafel.js']").src);
  const { attempt, preview } = await import(`${folder}preview.js`);
  const { data } = await import(`${folder}dom.js`);
  const [table, turn] = [data("table"), data("state")];
  return JSON.stringify(forms.split(" ").map((form) => {
    const [line, refusal] = attempt(() => preview(new URLSearchParams(form), table, turn));
    return line ? [line.points, line.said ?? ""] : refusal.message;
  }));
}"""
GAMES = [{"cell": cell} for cell in CELLS]
GAMES += [
    {"cell": f"{suit}-4", "spitzen": n}
    for suit in ("karo", "herz", "pik", "kreuz", "grand")
    for n in range(5, 12)
]
ALL_STAGES = [dict.fromkeys(some, 1) for n in range(7) for some in combinations(STAGES, n)]
CHAIN = [{}, *({stage: 1} for stage in STAGES)]
OUTCOMES = [{"outcome": "won"}, {"outcome": "lost"}]
AUGEN = [{"augen": n} for n in (0, 1, 30, 31, 60, 61, 89, 90, 119, 120, 121)]
SOME_GAMES = [{"cell": cell} for cell in ("herz-2", "grand-1", "null", "null-hand", "revolution")]


def forms(*choices):
    return [
        urlencode({"declarer": 2} | {k: v for part in parts for k, v in part.items()}, doseq=True)
        for parts in product(*choices)
    ]


def disagreements(phone, server, sent, size=3, **rules):
    def by_server(form):
        try:
            line = read_said(QueryDict(form)).line(deal, {})
        except Refusal as refusal:
            return words.reason(refusal, dict(enumerate(NAMES, 1)))
        return [{str(seat): n for seat, n in line.points.items()}, words.spoken(line)]

    deal = table(size, **HOUSE | rules)
    path = server.new(
        NAMES[:size], **{k: 1 if v is True else v for k, v in (HOUSE | rules).items()}
    )
    previews = json.loads(phone(path).page.evaluate(PREVIEW_ALL, " ".join(sent)))
    assert sum(isinstance(each, list) for each in previews) > len(sent) / 20
    compared = zip(sent, previews, map(by_server, sent), strict=True)
    return [(form, shown, stored) for form, shown, stored in compared if shown != stored][:5]


def test_every_game_with_every_set_of_stages(phone, server):
    assert disagreements(phone, server, forms(GAMES, ALL_STAGES, OUTCOMES)) == []


def test_every_game_at_every_bid(phone, server):
    sent = forms(
        GAMES, [{"bid": bid} for bid in BIDS], [{}, {"hand": 1, "side": "ohne"}], OUTCOMES[:1]
    )
    assert disagreements(phone, server, sent) == []


def test_augen_and_what_they_rule_out(phone, server):
    bids = [{}, {"bid": 40}]
    assert (
        disagreements(
            phone, server, forms(SOME_GAMES, ALL_STAGES[:22], AUGEN, bids, [{}, *OUTCOMES])
        )
        == []
    )


@pytest.mark.parametrize("scoring", Scoring)
@pytest.mark.parametrize(
    ("size", "rules"),
    [(3, {}), (4, {"no_bonus_when_out": True, "hand_lost_single": True}), (5, {})],
)
def test_every_way_of_counting(phone, server, scoring, size, rules):
    bock = [{}, {"bock": 4}]
    sent = forms(SOME_GAMES, CHAIN, [{}, {"kontra": 1}, {"re": 1}], bock, OUTCOMES)
    losers = [{"game": "ramsch", "declarer": seats} for seats in ([], [1], [2], [2, 3], [1, 2, 3])]
    extras = [{}, {"jungfrau": 1}, {"durchmarsch": 1}, {"geschoben": 2, "jungfrau": 1}]
    sent += forms(losers, [{}, {"augen": 40}, {"augen": 60}, {"augen": 120}], extras, bock)
    typed = [[{f"points_{seat}": n} for n in ("", "0", "30", "−60")] for seat in (1, 2, 3)]
    sent += forms([{"declarer": []}], *typed, [{}, {"ramsch": 1}])
    assert disagreements(phone, server, sent, size, scoring=scoring, **rules) == []


def test_the_value_appears_without_asking_the_server(phone, server):
    hands = phone(server.new(scoring="tournament"))
    hands.saved()
    asked = []
    hands.page.on(
        "request", lambda request: request.resource_type == "fetch" and asked.append(request)
    )
    for name, value in [("declarer", 2), ("cell", "herz-2"), ("side", "mit"), ("schneider", 1)]:
        hands.key(name, value)
    hands.expect_text(".said", "mit 2, Spiel 3, Schneider 4, mal Herz 10 = 40")
    hands.expect_text(".seat:visible >> nth=1", "+90")
    hands.tap(".unfold")
    hands.choose("bid", 44)
    expect(hands.page.locator(".seat b")).to_have_text(["+40", "−150", "+40"])
    assert asked == []


def test_the_calculator_keeps_its_game_in_the_address(phone):
    hands = phone("/calculator")
    hands.key("hand")
    hands.key("cell", "null-ouvert")
    hands.key("outcome", "lost")
    hands.key("card", "SJ")
    assert hands.page.url.endswith("?game=null&hand=1&ouvert=1&outcome=lost&card=SJ")
    for each in (hands, phone(hands.page.url)):
        each.expect_text(".worth", "Verloren, doppelt: −118")
        expect(each.page.locator("[data-game=herz] td")).to_have_text(["ohne 1", "20", "30"])
