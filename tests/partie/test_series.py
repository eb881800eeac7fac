"""Series, and who sits at the table for them."""

from uuid import uuid4

import pytest

from tests.cast import PASSED, Phone, reason, words


def series_of(writer):
    games = writer.partie.games.filter(struck=False)
    return list(games.values_list("series", flat=True))


def lengths(writer):
    return list(writer.partie.series.values_list("length", flat=True))


def test_a_finished_series_stays_as_it_was():
    writer = Phone.start(length=2)
    writer.enter(PASSED, PASSED)
    writer.do("rules", length=3, with_kontra=1)
    writer.enter(*[PASSED] * 4)
    assert (series_of(writer), lengths(writer)) == ([1, 1, 2, 2, 2, 3], [2, 3, 3])
    assert [each.rules.with_kontra for each in writer.partie.series.all()] == [False, True, True]


def test_a_running_series_follows_a_new_length():
    writer = Phone.start(length=2)
    writer.enter(PASSED)
    writer.do("rules", length=3)
    writer.enter(PASSED, PASSED, PASSED)
    assert series_of(writer) == [1, 1, 1, 2]


def test_a_length_that_was_wrong_all_along_can_be_mended():
    writer = Phone.start(length=2)
    writer.enter(PASSED, PASSED, PASSED)
    writer.do("rules", length=4, extend=1)
    writer.enter(PASSED, PASSED)
    assert series_of(writer) == [1, 1, 1, 1, 2]


def test_36_then_48_with_a_fourth(writer):
    writer.enter(*[PASSED] * 36)
    writer.do("players", join="Dörte")
    writer.enter(PASSED)
    assert lengths(writer) == [36, 48]


def test_a_mend_moves_no_line_into_another_series():
    writer = Phone.start(length=2)
    first = writer.enter(PASSED)
    second = writer.enter(PASSED)
    writer.enter(PASSED)
    writer.do(f"{second}/insert", uid=uuid4(), where="after", **PASSED)
    assert series_of(writer) == [1, 1, 1, 2]
    writer.do(f"{first}/delete")
    writer.do(f"{second}/delete")
    assert series_of(writer) == [1, 2]


def test_lines_taken_back_and_brought_back_keep_the_series_in_order():
    writer = Phone.start(length=1)
    first, second = writer.enter(PASSED), writer.enter(PASSED)
    writer.do(f"{second}/delete")
    writer.do(f"{first}/delete")
    writer.enter(PASSED)
    writer.do(f"{second}/restore")
    assert series_of(writer) == [1, 1]


def test_the_next_series_begins_early_at_a_table_seated_anew():
    writer = Phone.start(4)
    writer.enter(PASSED, PASSED)
    writer.do("close")
    for _ in range(2):
        assert writer.do("series", number=1)["Location"].endswith("players")
    writer.do("players", leave=2)
    writer.do("players", order="3,1,4")
    writer.enter(PASSED, PASSED)
    assert (series_of(writer), lengths(writer)) == ([1, 1, 2, 2], [48, 36])
    assert writer.games("dealer") == [1, 2, 3, 1]


def test_a_series_that_was_ended_by_mistake_goes_on(writer):
    assert "noch kein Spiel" in reason(writer.post("series", number=1))
    writer.enter(PASSED)
    writer.do("series", number=1)
    writer.do("players", resume=1)
    writer.enter(PASSED)
    assert (series_of(writer), writer.games("dealer")) == ([1, 1], [1, 2])


def test_a_game_inserted_beside_a_struck_one_joins_the_series_around_it(writer):
    writer.enter(PASSED)
    writer.do("series", number=1)
    struck = writer.enter(PASSED)
    writer.do(f"{struck}/delete")
    writer.do("players", resume=1)
    writer.enter(PASSED)
    writer.do(f"{struck}/insert", uid=uuid4(), where="after", **PASSED)
    assert series_of(writer) == [1, 1, 1]


def test_a_forgotten_game_does_not_move_the_deal_of_a_series_seated_anew(writer):
    first = writer.enter(PASSED)
    writer.enter(PASSED, PASSED)
    writer.do("series", number=1)
    writer.enter(PASSED)
    writer.do(f"{first}/insert", uid=uuid4(), where="before", later="follow", **PASSED)
    assert writer.games("dealer") == [1, 2, 3, 1, 1]


@pytest.mark.parametrize(("length", "then"), [("", 48), (36, 36)])
def test_a_length_that_nobody_chose_follows_the_table(length, then):
    writer = Phone.start(length=length)
    writer.enter(PASSED)
    writer.do("close")
    revanche = Phone(writer.do("revanche")["Location"])
    revanche.do("players", join="Dörte")
    revanche.enter(PASSED)
    revanche.do("players", leave=1)
    assert f"Spiel 2 von {then}" in revanche.text()


def test_a_revanche_that_was_begun_too_early_has_the_present_people_and_rules(writer):
    writer.do("close")
    writer.do("revanche")
    writer.do("reopen")
    writer.do("players", join="Dirk")
    writer.do("rules", with_ramsch=1)
    writer.enter(PASSED)
    writer.do("close")
    revanche = Phone(writer.do("revanche")["Location"])
    assert revanche.players("name") == ["Anna", "Bernd", "Cem", "Dirk"]
    assert (revanche.partie.rules.with_ramsch, revanche.partie.length) == (True, 48)


def test_other_seats_keep_the_dealer_and_send_the_deal_round_the_new_way():
    writer = Phone.start(4)
    writer.enter(PASSED)
    writer.do("players", order="1,3,2,4")
    writer.enter(PASSED, PASSED, PASSED, PASSED)
    assert writer.games("dealer") == [1, 2, 4, 1, 3]
    assert writer.post("players", order="1,2,3").status_code == 409


def test_who_never_sat_through_a_game_can_be_removed():
    writer = Phone.start(4)
    writer.do(f"{writer.enter(PASSED)}/delete")
    writer.do("players", leave=2)
    writer.enter({"points_4": -48})
    assert "war bei einem Spiel dabei" in reason(writer.post("players", remove=3))
    writer.do("players", remove=2)
    assert "Bernd" not in writer.text() + writer.text("players") + writer.text("export.json")
    writer.do("players", join="Emil")
    assert writer.partie.names == {1: "Anna", 2: "Emil", 3: "Cem", 4: "Dörte"}


def test_a_fifth_is_seated_once_the_table_has_said_who_sits_out():
    writer = Phone.start(4)
    assert 'name="second_out" value="ask"' in writer.get("players").content.decode()
    question = writer.post("players", join="Emil", after=1, second_out="ask")
    assert "Anna gibt das nächste Spiel: Wer setzt noch aus?" in words(question)
    assert "Emil Bernd Cem (wie üblich) Dörte" in words(question)
    assert len(writer.partie.lineup) == 4
    writer.do("players", **dict(question.context["again"]), second_out=1)
    writer.enter(PASSED)
    assert writer.games("out") == [[1, 5]]


def test_rules_set_just_before_the_next_series_are_not_those_of_the_last(writer):
    writer.enter(PASSED)
    writer.do("rules", with_ramsch=1, length=36)
    writer.do("series", number=1)
    writer.enter(PASSED)
    assert [each["rules"].get("with_ramsch") for each in writer.export()["series"]] == [None, True]


@pytest.mark.parametrize(("from_the_page", "length"), [(False, 36), (True, 48)])
def test_a_length_is_chosen_unless_the_page_only_showed_it(writer, from_the_page, length):
    writer.do("rules", **writer.form("rules", "length") if from_the_page else {"length": 36})
    writer.do("players", join="Dörte")
    assert writer.export()["length"] == length


def test_a_series_stays_ended_when_its_last_line_is_struck_and_brought_back(writer):
    line = writer.enter(PASSED)
    writer.do("series", number=1)
    writer.do(f"{line}/delete")
    writer.do(f"{line}/restore")
    writer.enter(PASSED)
    assert (writer.games("series", 1), writer.games("dealer")) == ([1, 2], [1, 1])


def test_a_revanche_is_never_reseated_behind_its_phones(writer):
    writer.do("close")
    first = Phone(writer.do("revanche")["Location"])
    writer.do("reopen")
    writer.do("close")
    assert writer.do("revanche")["Location"] == first.path
    writer.do("reopen")
    writer.do("players", order="1,3,2")
    writer.do("close")
    assert Phone(writer.do("revanche")["Location"]).players("name") == ["Anna", "Cem", "Bernd"]
    assert first.players("name") == ["Anna", "Bernd", "Cem"]
