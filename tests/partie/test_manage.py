import re

from tafel.models import Seat, StoredLine
from tests.cast import HERZ, PASSED, Phone, reason

LOST_HAND = {"declarer": 1, **HERZ, "hand": 1, "outcome": "lost"}
GRAND_HAND = {"declarer": 1, "game": "grand", "spitzen": 1, "hand": 1, "outcome": "won"}
PLAIN = {"declarer": 1, **HERZ}


def test_people_come_go_and_return_with_earlier_lines_untouched(writer):
    writer.enter({"points_1": 30})
    writer.do("players", join="Dörte", after=2)
    writer.enter({"points_4": 48}, PASSED)
    writer.do("players", leave=3)  # Cem would have dealt
    assert "Cem sitzt nicht am Tisch" in reason(writer.send(points_3=18))
    writer.enter(PASSED)
    writer.do("players", join="cem")
    writer.enter({"points_3": 18})
    assert writer.players() == [30, 0, 18, 48]
    assert writer.games("dealer") == [1, 2, 4, 1, 2]
    assert writer.games("out") == [[], [2], [4], [], [2]]


def test_the_usual_length_follows_the_size_of_the_table(writer):
    writer.enter(PASSED)
    assert "Serie auf 48 Spiele verlängern" in writer.text("players")
    writer.do("players", join="Dörte", longer=1)
    assert "von 48" in writer.text()
    writer.do("players", leave=1)
    assert "von 36" in Phone(writer.do("revanche")["Location"]).text()


def test_the_table_has_its_limits():
    five = Phone.start(5)
    assert "höchstens fünf" in reason(five.post("players", join="Fritz"))
    assert "schon am Tisch" in reason(five.post("players", join="Anna"))
    assert "ab drei" in reason(Phone.start(scoring="tournament").post("players", leave=1))


def test_names_can_be_corrected_and_swapped(writer):
    writer.do("players", name_1="Bernd", name_2="Anna")
    assert writer.players("name") == ["Bernd", "Anna", "Cem"]
    assert "zweimal" in reason(writer.post("players", name_1="Cem"))
    assert "leer" in reason(writer.post("players", name_1=" "))


def test_a_rule_holds_for_later_lines_only_also_in_a_correction(writer):
    first = writer.enter(LOST_HAND)
    writer.do("rules", hand_lost_single=1)
    writer.enter(LOST_HAND)
    writer.do(first, **LOST_HAND | {"spitzen": 1})
    assert writer.games() == [[-60, 0, 0], [-40, 0, 0]]
    assert "Klassische Wertung, verlorene Handspiele zählen einfach." in writer.text()


def test_the_way_of_counting_is_fixed_by_the_first_line(writer):
    writer.do("rules", scoring="tournament")
    writer.enter(PLAIN)
    assert "steht fest" in reason(writer.post("rules", scoring="plus"))


def test_a_table_without_house_rules_sees_none(writer):
    writer.enter(PLAIN)
    for route in ("", "standings", "export.csv"):
        assert not re.findall("Bock|Kontra|Ramsch|Revolution", writer.text(route))
    with_them = Phone.start(with_bock=1, with_kontra=1)
    with_them.enter(PLAIN | {"kontra": 1})
    assert "Kontra" in with_them.text("export.csv")


def test_a_bock_round_called_by_hand():
    writer = Phone.start(with_bock=1)
    writer.do("bock", rounds=1)
    assert "Bock ×2: noch 3 Spiele" in writer.text()
    writer.enter(PLAIN, PASSED, {"points_1": 30}, PLAIN, PLAIN)
    assert [points[0] for points in writer.games()] == [60, 0, 30, 60, 30]


def test_the_tafel_says_what_is_to_come_and_a_round_can_be_called_off():
    writer = Phone.start(with_bock=1, ramsch_rounds=1, bock_on_re=1)
    writer.do("bock", rounds=2)
    writer.enter(PLAIN)
    assert "Bock ×2: noch 2 Spiele, dann 3× Ramsch, 3× Bock, 3× Ramsch" in writer.text()
    assert "Bock (nach Re, danach eine Ramschrunde)." in writer.text()
    writer.do("bock", rounds=-1)
    writer.enter(PLAIN, PLAIN)
    assert [points[0] for points in writer.games()] == [60, 30, 30]


def test_correcting_the_game_that_started_bock_leaves_written_lines_alone():
    writer = Phone.start(with_bock=1, bock_on_grand_hand=1)
    trigger = writer.enter(GRAND_HAND)
    writer.enter(PLAIN)
    writer.do(trigger, **GRAND_HAND | {"hand": 0})
    writer.enter(PLAIN)
    assert [points[0] for points in writer.games()] == [48, 60, 30]


def test_in_a_ramsch_round_a_grand_hand_is_dealt_again():
    writer = Phone.start(with_bock=1, ramsch_rounds=1)
    writer.do("bock", rounds=1)
    writer.enter(PLAIN, PLAIN, PLAIN, GRAND_HAND)
    assert "Ramschrunde: noch 3 Spiele" in writer.text()
    writer.enter({"game": "ramsch", "declarer": [2, 3], "augen": 60, "jungfrau": 1})
    assert writer.games("dealer")[3:] == [1, 1]
    assert writer.games()[3:] == [[72, 0, 0], [0, -120, -120]]


def test_the_tafel_says_who_pays_the_bierlachs():
    writer = Phone.start(scoring="bierlachs", bierlachs_limit=301)
    writer.enter({"points_2": -302})
    assert "Bierlachs bis −301." in writer.text()
    assert "Bernd hat den Bierlachs verloren und zahlt die Runde." in writer.text()


def test_a_deleted_partie_leaves_nothing(writer):
    writer.enter(PLAIN)
    watcher = writer.watcher()
    assert "endgültig" in writer.text("delete")
    writer.do("delete")
    for phone in (writer, watcher):
        assert phone.get().status_code == 404
        assert "Anna" not in phone.text()
    assert not StoredLine.objects.exists()
    assert not Seat.objects.exists()
