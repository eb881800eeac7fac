import pytest
from bs4 import BeautifulSoup
from django.test import Client

from tafel.models import Partie
from tafel.rules import limits
from tests.cast import Phone, reason, words
from tests.tournament.cast import Organiser

pytestmark = pytest.mark.django_db


def seated(response):
    return response.context["name_fields"]


@pytest.mark.parametrize(("players", "length"), [(2, 24), (3, 36), (4, 48), (5, 60)])
def test_the_series_is_as_long_as_the_table_is_large(players, length):
    assert f"Spiel 1 von {length}" in Phone.start(players).text()


def test_names_are_tidied_and_empty_seats_ignored():
    phone = Phone.start(["  Anna  Lena ", "", "Jo\u0308rg\u200b", " ", "Cem"], length=0)
    assert phone.players("name") == ["Anna Lena", "Jörg", "Cem"]
    assert "von" not in phone.text().split("Runde")[0]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"player": ["Anna"]}, "gehören drei"),
        ({"player": list("ABCDEF")}, "höchstens fünf"),
        ({"player": ["Anna", "ANNA", "Cem"]}, "gibt es zweimal"),
        ({"player": ["A" * 31, "B", "C"]}, "höchstens 30 Zeichen"),
        ({"player": ["A\0", "B", "C"]}, "Steuerzeichen"),
        ({"player": ["A", "B"], "scoring": "tournament"}, "ab drei"),
        ({"scoring": "golf"}, "golf"),
        ({"scoring": ["tournament", "plus"]}, "nur eine Zählweise"),
        ({"length": "-1"}, "Eine Serie hat"),
        ({"second_out": "5"}, "1 bis 4"),
    ],
)
def test_bad_input_names_its_cause_and_keeps_the_names(client, fields, cause):
    response = client.post("/new", {"player": ["Anna", "Bernd", "Cem"]} | fields)
    assert response.status_code == 422
    assert cause in reason(response)
    assert seated(response)[0] == fields.get("player", ["Anna"])[0]
    assert not Partie.objects.exists()


def test_reordering_and_presets_work_without_javascript(client):
    names = {"player": ["Anna", "Bernd", "Cem"]}
    assert seated(client.post("/new", names | {"up": 2}))[:3] == ["Anna", "Cem", "Bernd"]
    assert seated(client.post("/new", names | {"up": 0}))[:3] == ["Anna", "Bernd", "Cem"]
    page = client.post("/new", names | {"preset": "stammtisch"}).content.decode()
    assert 'name="with_bock" value="1" checked' in page
    assert not Partie.objects.exists()


@pytest.mark.parametrize(
    ("chosen", "preset", "kept"),
    [
        ("bierlachs", "stammtisch", "bierlachs"),
        ("tournament", "official", "tournament"),
        ("", "stammtisch", "classic"),
        ("classic", "tournament", "tournament"),
    ],
)
def test_a_preset_leaves_the_way_of_counting_unless_it_names_one(client, chosen, preset, kept):
    page = client.post("/new", {"scoring": chosen, "preset": preset})
    assert page.context["chosen_scoring"] == kept


def test_the_way_of_counting_may_come_with_a_blank_beside_it():
    assert Phone.start(scoring=["tournament", ""]).partie.rules.scoring == "tournament"


def test_usual_people_come_first_and_the_last_table_is_one_tap(client):
    for names in (["Ute", "Cem", "Anna"], ["Bernd", "anna", "Cem"], ["Gast", "Dörte", "Anna"]):
        last = Phone(client.post("/new", {"player": names})["Location"], client)
    last.do("players", join="Emil", after=1)
    last.do("players", leave=1)
    usual = [person.name for person in client.get("/").context["usual_people"]]
    assert usual == ["Anna", "Cem", "Gast", "Dörte", "Emil", "Bernd", "Ute"]
    again = client.post("/new", {"player": list("ABCDE"), "again": 1})
    assert seated(again) == ["Emil", "Dörte", "Anna", "", ""]


def as_shown(response):
    """What a browser would send for the start form, as the page has filled it in."""
    form = BeautifulSoup(response.content, "html.parser").select_one("form.setup")
    sent = {}
    for field in form.select("input:not([type=radio], [type=checkbox]), input[checked]"):
        sent.setdefault(field["name"], []).append(field["value"])
    for field in form.select("select"):
        sent[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
    return sent


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({}, "Cem Klassische Wertung."),
        ({"scoring": "tournament", "no_bonus_when_out": 1, "length": 30}, ". 30 Spiele."),
        ({"scoring": "bierlachs", "bierlachs_limit": 333, "length": 0}, "Bierlachs bis −333."),
        ({"with_bock": 1, "bock_on_60": 1, "bock_from_value": 100, "second_out": 1}, "Bock ("),
        ({"stakes": "points", "per_point": "1/3"}, "0,3333 Cent"),
        ({"stakes": "losses", "per_loss": "0,20", "per_later_loss": "2"}, "0,20 €"),
    ],
)
def test_the_same_table_again_brings_rules_length_and_stakes(terms, said):
    last = Phone.start(**terms)
    assert said in words(last.client.get("/"))
    before = {"scoring": "plus", "with_ramsch": 1, "length": 24, "stakes": "gap", "per_gap": 2}
    form = as_shown(last.client.post("/new", before | {"again": 1}))
    old, new = last.partie, Phone(last.client.post("/new", form)["Location"]).partie
    for term in ("names", "rules", "length", "length_chosen", "stakes"):
        assert getattr(new, term) == getattr(old, term)
    assert bool(new.stakes) == ("stakes" in terms)


def test_the_same_table_is_never_one_that_was_only_watched(writer):
    watcher = Phone.start(["Xaver", "Yvonne", "Zora"], scoring="plus").watcher()
    watcher.get()
    assert "Wieder wie letztes Mal" not in words(watcher.client.get("/"))
    assert 'data-person="Zora"' in watcher.client.get("/").content.decode()
    writer.client.get(watcher.path)
    form = as_shown(writer.client.post("/new", {"again": 1}))
    assert (form["player"][0], form["scoring"]) == ("Anna", ["classic"])


def test_the_same_table_is_never_a_tournaments(writer):
    organiser = Organiser.set_up(4)
    organiser.draw()
    writer.client.get(organiser.tafel().path)
    assert "P01" in words(writer.client.get("/"))
    assert seated(writer.client.post("/new", {"again": 1}))[:3] == ["Anna", "Bernd", "Cem"]


@pytest.mark.parametrize(
    "message",
    [
        "http://testserver{path}",
        "Hier die Liste: http://testserver{path}standings. Gut Blatt!",
        "http://192.168.1.5:8000{path}",
        "https://elsewhere.example{bare}Bis Freitag",
        f"alt: /t/{'x' * 22}/ neu: {{path}}",
    ],
)
def test_a_pasted_link_leads_to_its_tafel_on_this_server(client, writer, message):
    for path in (writer.path, writer.watcher().path):
        link = message.format(path=path, bare=path.rstrip("/"))
        assert client.post("/open", {"link": link})["Location"] == path


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("Bis Freitag!", "kein Link"),
        ("https://elsewhere.example/", "kein Link"),
        ("http://testserver/t/abc", "fehlt das Ende"),
        (f"https://elsewhere.example/t/{'x' * 22}/", "gehört zu elsewhere.example"),
        (f"http://testserver/t/{'x' * 22}/", "gelöscht"),
    ],
)
def test_a_link_that_leads_nowhere_stays_in_its_field_with_the_cause(client, link, cause):
    response = client.post("/open", {"link": link})
    assert response.status_code == 422
    assert words(response).count(cause) == 1
    assert f'value="{link}"' in response.content.decode()


def test_the_start_page_lists_only_this_phones_partien(writer):
    writer.enter({"points_2": 48})
    Phone.start(["Xaver", "Yvonne", "Zora"])
    own = words(writer.client.get("/"))
    assert "Bernd 48 Anna 0 Cem 0" in own
    assert "Xaver" not in own
    assert "Anna" not in words(Client().get("/"))


def test_a_watcher_is_led_back_to_the_watch_link(writer):
    watcher = writer.watcher()
    watcher.get()
    page = watcher.client.get("/").content.decode()
    assert watcher.path in page
    assert writer.path not in page


@pytest.mark.parametrize(
    ("browser", "title"), [("", "Neue Partie"), ("fr", "Neue Partie"), ("en-GB", "New Partie")]
)
def test_german_unless_the_browser_asks_for_english(client, browser, title):
    assert title in words(client.get("/", headers={"Accept-Language": browser}))


def test_the_language_can_be_switched(client):
    assert "New Partie" in words(client.post("/language", {"language": "en"}, follow=True))


def test_one_address_starts_a_limited_number_an_hour(client, monkeypatch):
    monkeypatch.setattr(limits, "PARTIEN_AN_HOUR", 2)
    names = {"player": list("ABC")}
    answers = [client.post("/new", names) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [302, 302, 429]
    assert "höchstens 2 neue Partien" in reason(answers[-1])
    assert client.post("/new", names, REMOTE_ADDR="127.0.0.2").status_code == 302
