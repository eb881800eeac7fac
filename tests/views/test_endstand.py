from itertools import pairwise

import pytest

from tests import reference
from tests.cast import PASSED, Phone, reason


def test_werten_closes_until_it_is_reopened(writer):
    game = writer.enter({"points_2": 48})
    assert "Partie jetzt werten?" in writer.text("close")
    assert writer.post("close", version=1).status_code == 409  # confirmed before the game came
    assert writer.export()["closed"] is False
    writer.do("close")
    assert "1 Bernd 1 0 48" in writer.watcher().text()
    for refused in [
        writer.send(**PASSED),
        writer.post(game, points_2=1),
        writer.post(f"{game}/delete"),
        writer.post("players", join="Dörte"),
        writer.post("rules"),
    ]:
        assert refused.status_code == 409
        assert "schon gewertet" in refused.content.decode()
    writer.do("reopen")
    writer.enter(PASSED)


def test_revanche_keeps_people_and_rules_and_starts_once():
    writer = Phone.start(4, scoring="tournament", with_kontra=1, length=24)
    writer.enter({"points_2": 80})
    writer.do("close")
    revanche = Phone(writer.do("revanche")["Location"])
    assert writer.do("revanche")["Location"] == revanche.path != writer.path
    assert revanche.games() == []
    assert revanche.players("name") == writer.players("name")
    assert (revanche.partie.rules, revanche.partie.length) == (writer.partie.rules, 24)


def test_the_endstand_of_the_paper_list():
    writer = Phone.start(4, scoring="tournament")
    writer.enter(*map(reference.fields, reference.rows("paper_list_40.csv")))
    writer.do("stakes", stakes="losses", per_loss="50 Cent", per_later_loss="1")
    page = writer.get("standings").context
    assert page["breakdown"][0].by_seat == [421, 9, 275, 595]
    assert writer.players() == [1071, 239, 755, 1175]
    assert [cents for _, cents in page["balances"]] == [-50, -350, 0, 0]
    assert page["text"].splitlines()[2].startswith("1. Dörte 1175")


@pytest.mark.parametrize("tariff", ["1/10", "0,1", "0.10 Cent", ",1", "0,001 €"])
def test_who_pays_whom(writer, tariff):
    writer.enter({"points_1": 332}, {"points_2": 490}, {"points_3": -280})
    writer.do("close")
    writer.do("stakes", stakes="points", per_point=tariff)
    assert "Cem zahlt 0,93 € an Bernd Cem zahlt 0,45 € an Anna" in writer.text("standings")


@pytest.mark.parametrize("tariff", ["", "viel", "-1", "1/0", "NaN", "101"])
def test_a_bad_tariff_is_refused(writer, tariff):
    assert "kein Betrag" in reason(writer.post("stakes", stakes="points", per_point=tariff))


def test_statistics(writer):
    grand = {"declarer": 1, "game": "grand", "spitzen": 2, "side": "mit", "outcome": "won"}
    writer.enter(grand, {"points_1": 18}, {"points_1": -40})
    page = writer.text("standings")
    assert "3 Spiele: 2 gewonnen (67 %), 1 verloren Bestes Spiel: 72 , Grand mit 2 1× Grand" in page


def test_a_typed_ramsch_counts_as_one():
    writer = Phone.start(with_ramsch=1)
    writer.enter({"points_1": -70, "ramsch": 1}, {"game": "ramsch", "declarer": 1, "augen": 50})
    writer.enter({"points_2": 120, "ramsch": 1})
    counted = [
        (each.ramsch, each.durchmarsch) for each in writer.get("standings").context["places"]
    ]
    assert counted == [(0, 1), (0, 0), (2, 0)]


def test_no_label_of_the_chart_covers_another():
    writer = Phone.start(5)
    writer.enter({"points_2": 240})
    labels = sorted(curve.label_y for curve in writer.get("standings").context["chart"].curves)
    assert all(below - above >= 16 for above, below in pairwise(labels))


def test_one_series_of_several():
    writer = Phone.start(length=2)
    writer.enter({"points_1": 18}, {"points_1": 20}, {"points_3": 22})
    assert "1 Cem 1 0 22" in writer.text("standings", series=2)
    assert writer.get("export.json", series=1).json()["players"][0]["total"] == 38
    assert "Serie 3 gibt es nicht" in reason(writer.get("export.pdf", series=3))
