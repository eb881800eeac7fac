"""Games that other people played and scored, read as the form fields that they are named after."""

from tafel.rules.course import Course
from tafel.rules.house import Scoring
from tafel.rules.spitzen import spitzen
from tafel.rules.standings import standings
from tafel.rules.values import Kind
from tafel.web.fields import Fields
from tafel.web.line_fields import read_submission
from tests import reference
from tests.rules.talk import table


def line(row, deal):
    sent = {"declarer": "1"} | reference.fields(row)
    return read_submission(Fields({name: [value] for name, value in sent.items()})).line(
        deal, Course()
    )


def wrong(rows):
    deal = table(with_kontra=True, with_bock=True, with_ramsch=True)
    return [row for row in rows if sum(line(row, deal).points.values()) != int(row["value"])]


def test_every_game_of_the_international_skat_server():
    rows = reference.rows("iss_games.csv")
    assert len(rows) == 298
    assert wrong(rows) == []
    for row in rows:
        assert line(row, table()).play.overbid == (row["overbid"] == "1")
        if row["game"] != "null":
            counted = spitzen(Kind(row["game"]), row["cards"].split("."))
            assert counted == (row["side"], int(row["spitzen"]))


def test_every_game_of_the_club_with_its_doublings_and_ramsch():
    rows = [row for row in reference.rows("club_games.csv") if row["consistent"] == "1"]
    assert len(rows) == 8889
    assert wrong(rows) == []


def test_the_plain_club_lists_end_at_their_totals():
    deal = table(scoring=Scoring.TOURNAMENT)
    lists = reference.plain_club_lists()
    assert len(lists) == 11
    for rows, totals in lists:
        result = standings((1, 2, 3), [line(row, deal) for row in rows], deal.rules)
        assert [each.total for each in result] == totals
