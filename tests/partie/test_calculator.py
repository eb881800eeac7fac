import pytest

from tests.cast import words


def ask(client, query):
    return client.get(f"/calculator?{query}", headers={"Accept": "application/json"})


@pytest.mark.parametrize(
    ("query", "points", "spoken"),
    [
        (
            "game=karo&spitzen=3&side=mit&schneider=on&outcome=won",
            45,
            "mit 3, Spiel 4, Schneider 5, mal Karo 9 = 45",
        ),
        ("game=herz&spitzen=1&augen=60&re=1&bock=2", -320, "= 20, Kontra 40, Re 80, Bock 160"),
        (
            "game=herz&spitzen=1&bid=24&outcome=won",
            -60,
            "Überreizt bei 24: verloren, gewertet 3 × 10",
        ),
        ("game=null&hand=1&ouvert=1&outcome=won", 59, "Null ouvert Hand = 59"),
        ("game=ramsch&augen=70&jungfrau=1", -140, "Ramsch, 70 Augen, Jungfrau 140"),
        ("cell=pik-4&spitzen=6&outcome=won", 77, "6 Spitzen, Spiel 7, mal Pik 11 = 77"),
    ],
)
def test_a_game_and_its_count(client, query, points, spoken):
    answer = ask(client, query).json()
    assert (answer["points"], answer["won"]) == (points, points > 0)
    assert answer["overbid"] == ("bid" in query)
    assert spoken in answer["spoken"]
    assert spoken in words(client.get(f"/calculator?{query}"))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("game=grand&spitzen=5&outcome=won", "1 bis 4 Spitzen"),
        ("game=null&schneider=1&outcome=won", "kein Schneider"),
        ("game=herz&spitzen=1&augen=60&outcome=won", "verloren, nicht gewonnen"),
        ("game=herz&spitzen=1&bid=19&outcome=won", "19 kann man nicht reizen"),
        ("game=herz&spitzen=1", "Gewonnen oder verloren?"),
        ("", "Was wurde gespielt?"),
    ],
)
def test_an_impossible_game(client, query, cause):
    response = ask(client, query)
    assert response.status_code == 422
    assert cause in response.json()["reason"]


def test_cards_tell_the_spitzen_and_the_highest_bid(client):
    page = words(client.get("/calculator", {"card": ["CJ", "SJ", "HJ", "DJ", "HA"]}))
    assert "Karo mit 4 45 54 Herz mit 5 60 70" in page


@pytest.mark.parametrize("query", ["", "card=CJ", "game=herz&spitzen=2", "game=herz&spitzen=12"])
def test_no_python_shows_through_before_the_script_loads(client, query):
    assert b"None" not in client.get(f"/calculator?{query}").content


def test_nobody_holds_a_thirteenth_card(client):
    cards = [suit + rank for suit in "CS" for rank in "JATKQ987"]
    assert client.get("/calculator", {"card": cards[:12]}).status_code == 200
    refused = client.get("/calculator", {"card": cards[:13]})
    assert refused.status_code == 422
    assert "zwölf Karten" in words(refused)


def test_the_help_lists_the_bids(client):
    assert "18 20 22 23 24 27 30 33 35 36 40" in words(client.get("/help"))
