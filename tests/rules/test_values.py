import pytest

from tafel.rules.refusal import Refusal
from tafel.rules.spitzen import spitzen
from tafel.rules.values import BIDS, IMPOSSIBLE, Kind
from tests.rules.talk import played, table


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("Herz mit 2", 30),
        ("Herz mit 2, verloren", -60),
        ("Karo mit 3, Schneider", 45),
        ("Grand ohne 1, Hand, Schneider", 96),
        ("Kreuz mit 2, ouvert", 108),
        ("Grand mit 4, ouvert", 264),
        ("Grand mit 4, Schneider angesagt, 89 Augen", -384),
        ("Grand mit 4, Schneider angesagt, 90 Augen", 192),
        ("Pik ohne 11", 132),
        ("Karo mit 1, Schwarz", 36),
        ("Null", 23),
        ("Null, Hand", 35),
        ("Null, ouvert", 46),
        ("Null, ouvert, Hand, verloren", -118),
        ("Herz mit 1, gereizt 24", -60),
        ("Herz mit 1, gereizt 24, 61 Augen", -60),
        ("Pik mit 1, gereizt 50", -110),
        ("Kreuz mit 1, Hand, gereizt 40", -96),
        ("Herz mit 1, Hand, gereizt 40, Schneider", 40),
        ("Herz mit 2, Hand, 93 Augen", 50),
        ("Herz mit 2, 61 Augen", 30),
        ("Herz mit 2, 60 Augen", -60),
        ("Herz mit 2, 31 Augen", -60),
        ("Herz mit 2, 30 Augen", -80),
        ("Herz mit 2, 120 Augen", 40),  # a trick can be worth nothing
        ("Herz mit 2, Schwarz, 120 Augen", 50),
        ("Herz mit 2, Schwarz angesagt, 119 Augen", -160),
        ("Herz mit 2, Schwarz angesagt, 120 Augen, verloren", -160),
    ],
)
def test_written_number(said, written):
    assert played(said).points == {2: written}


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("Grand mit 5", "spitzen"),
        ("Herz mit 12", "spitzen"),
        ("Herz", "spitzen"),
        ("Null, Schneider", "null_stages"),
        ("Null mit 1", "null_stages"),
        ("Null, gereizt 24", "null_bid"),
        ("Null, 10 Augen, gewonnen", "not_won"),
        ("Herz mit 2, 60 Augen, gewonnen", "not_won"),
        ("Herz mit 2, 61 Augen, verloren", "not_lost"),
        ("Herz mit 2, gereizt 19", "bid"),
        ("Herz mit 2, 121 Augen", "augen"),
        ("Herz mit 2, Schneider, 89 Augen", "schneider"),
        ("Herz mit 2, Schwarz, 110 Augen", "schwarz"),
        ("Herz mit 2, Schwarz angesagt, 120 Augen", "outcome"),
    ],
)
def test_impossible_game(said, reason):
    with pytest.raises(Refusal) as refusal:
        played(said)
    assert refusal.value.reason == IMPOSSIBLE[reason]


@pytest.mark.parametrize(
    ("said", "bock", "written"),
    [
        ("Herz mit 2, Kontra", 1, 60),
        ("Herz mit 2, Re, verloren", 1, -240),
        ("Herz mit 2, Kontra", 2, 120),
        ("Herz mit 1, Kontra, gereizt 24", 2, -240),  # no doubling helps to reach a bid
        ("Herz mit 2, Hand, verloren", 1, -40),
        ("Herz mit 2, Schneider angesagt, verloren", 1, -60),
        ("Null, Hand, verloren", 1, -35),
        ("Null, ouvert, verloren", 1, -92),
        ("Revolution", 1, 92),
    ],
)
def test_house_rules(said, bock, written):
    rules = {"with_kontra", "with_bock", "hand_lost_single", "with_revolution"}
    assert played(said, table(bock=bock, **dict.fromkeys(rules, True))).points == {2: written}


@pytest.mark.parametrize("said", ["Herz mit 2, Kontra", "Revolution"])
def test_a_house_rule_is_off_until_turned_on(said):
    with pytest.raises(Refusal, match="switched off"):
        played(said)


def test_the_legal_bids():
    assert len(BIDS) == 63
    assert BIDS[:10] == [18, 20, 22, 23, 24, 27, 30, 33, 35, 36]
    assert BIDS[-3:] == [216, 240, 264]


@pytest.mark.parametrize(
    ("kind", "cards", "expected"),
    [
        (Kind.HERZ, "CJ SJ DJ HA", ("mit", 2)),
        (Kind.HERZ, "CJ SJ HJ DJ HA HT HQ", ("mit", 6)),
        (Kind.GRAND, "CJ SJ HJ DJ HA HT", ("mit", 4)),
        (Kind.PIK, "HJ SA", ("ohne", 2)),
        (Kind.PIK, "HA CA", ("ohne", 11)),
    ],
)
def test_spitzen_from_cards(kind, cards, expected):
    assert spitzen(kind, cards.split()) == expected
