"""The start page and the pages around the Tafel, also on a slow line and on none."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.hands import control
from tests.evenings import NAMES


class SlowLine:
    """Holds back what htmx sends, until the test lets it through."""

    def __init__(self, page):
        self.held, self.slow, self.posts = [], True, 0
        page.route("**/*", self.take)

    def take(self, route):
        self.posts += route.request.method == "POST"
        if self.slow and route.request.headers.get("hx-request"):
            self.held.append(route)
        else:
            route.continue_()

    def let_through(self):
        assert self.held
        self.slow = False
        for route in self.held:
            route.continue_()


def seat(hands, number):
    return hands.page.get_by_label(f"Platz {number}", exact=True)


def type_names(hands, *names):
    for number, name in enumerate(names, 1):
        seat(hands, number).fill(name)


def expect_names(hands, *names):
    for number, name in enumerate([*names, "", "", "", "", ""][:5], 1):
        expect(seat(hands, number)).to_have_value(name)


def started(hands, server):
    hands.page.wait_for_url("**/t/*/")
    return server.export(urlsplit(hands.page.url).path)


def names(partie):
    return [player["name"] for player in partie["players"]]


@pytest.fixture
def returning(phone, server):
    """On the start page, after an evening of Anna, Bernd, Cem and Dörte."""
    hands = phone(server.new(NAMES[:4]))
    hands.page.goto("/")
    return hands


def test_the_last_table_starts_again_in_two_taps(returning, server):
    for part in ("#play-on a", "[name=again]"):
        expect(returning.page.locator(part)).to_be_in_viewport(ratio=1)
    returning.tap("[name=again]")
    returning.tap("text=Partie beginnen")
    assert names(started(returning, server)) == list(NAMES[:4])


@pytest.mark.parametrize("scripts", [True, False])
def test_the_last_table_brings_its_terms_into_sight_and_into_the_partie(phone, server, scripts):
    terms = {"scoring": "bierlachs", "bierlachs_limit": 333, "with_kontra": 1, "length": 30}
    path = server.new(**terms, stakes="points", per_point="1/4")
    hands = phone(path, java_script_enabled=scripts)
    hands.page.goto("/")
    hands.page.locator("[name=again]").press("Enter")
    for chosen in ("[value=bierlachs]", "[name=with_kontra]", "[value=points]"):
        expect(hands.find(chosen)).to_be_checked()
    expect(hands.find("[name=length]")).to_have_value("30")
    expect(hands.find("[name=per_point]")).to_have_value("0,25")
    hands.page.locator(".setup .go").press("Enter")
    new, old = started(hands, server), server.export(path)
    for term in ("rules", "length", "stakes"):
        assert new[term] == old[term]


def test_a_name_chip_takes_the_first_free_seat_and_gives_it_up_again(returning):
    seat(returning, 2).fill("anna")
    expect(returning.page.locator("[aria-pressed=true]")).to_have_text(["Anna"])
    for name in ("Cem", "Bernd", "Cem", "Dörte"):
        returning.tap(f"[data-person={name}]")
    expect_names(returning, "Dörte", "anna", "Bernd")


def test_enter_goes_to_the_next_name_and_starts_from_an_empty_one(phone, server):
    hands = phone("/")
    seat(hands, 1).focus()
    hands.page.keyboard.type("Anna\nBernd\nCem\n\n")
    assert names(started(hands, server)) == ["Anna", "Bernd", "Cem"]


def test_reordering_does_not_wait_for_a_slow_line(phone):
    hands = phone("/")
    type_names(hands, "Anna", "Bernd", "Cem")
    line = SlowLine(hands.page)
    hands.key("up", 2)
    hands.key("up", 1)
    seat(hands, 4).press_sequentially("Dörte")
    expect_names(hands, "Cem", "Anna", "Bernd", "Dörte")
    assert line.posts == 0


def test_on_a_slow_line_the_start_has_all_earlier_taps_and_happens_once(phone, server):
    hands = phone("/")
    type_names(hands, "Anna", "Bernd", "Cem")
    hands.tap("text=Länge und Hausregeln")
    line = SlowLine(hands.page)
    hands.key("preset", "stammtisch")
    hands.key("scoring", "bierlachs")
    hands.key("up", 1)
    hands.tap("text=Partie beginnen")
    hands.find("text=Partie beginnen").tap(force=True)
    hands.find("text=Partie beginnen").press("Enter")
    line.let_through()
    partie = started(hands, server)
    assert names(partie) == ["Bernd", "Anna", "Cem"]
    assert (partie["rules"]["scoring"], partie["rules"]["with_bock"]) == ("bierlachs", True)
    assert line.posts == 1


def test_a_preset_keeps_the_way_of_counting(phone):
    hands = phone("/")
    hands.key("scoring", "bierlachs")
    hands.tap("text=Länge und Hausregeln")
    hands.key("preset", "stammtisch")
    expect(hands.page.locator("[name=with_bock]")).to_be_checked()
    hands.key("preset", "official")
    expect(hands.page.locator("[name=with_bock]")).not_to_be_checked()
    expect(hands.page.locator("[value=bierlachs]")).to_be_checked()


def test_on_plain_http_with_no_connection_the_start_says_so_and_works_later(phone, server):
    hands = phone("/")
    type_names(hands, "Anna", "Bernd", "Cem")
    hands.go_offline()
    hands.key("up", 1)
    hands.tap("text=Partie beginnen")
    hands.expect_text("#trouble", "keine Verbindung")
    hands.reconnect()
    hands.tap("text=Partie beginnen")
    assert names(started(hands, server)) == ["Bernd", "Anna", "Cem"]


def test_after_a_refusal_the_form_works_as_before(returning, server):
    type_names(returning, "Anna")
    returning.tap("text=Partie beginnen")
    returning.expect_text("main [role=alert]", "gehören drei")
    returning.tap("[data-person=Cem]")
    returning.key("up", 1)
    returning.tap("text=Partie beginnen")
    assert names(started(returning, server)) == ["Cem", "Anna"]


def test_a_pasted_message_opens_its_partie_and_a_wrong_one_costs_no_names(phone, server):
    hands, path = phone("/"), server.new()
    type_names(hands, "Ute")
    hands.page.fill("#link", "Bis Freitag")
    hands.tap("text=Öffnen")
    hands.expect_text("#paste [role=alert]", "kein Link")
    expect_names(hands, "Ute")
    hands.page.fill("#link", f"Unsere Liste:\n{server.url}{path}\nGut Blatt")
    hands.tap("text=Öffnen")
    hands.page.wait_for_url(f"**{path}")


def test_without_javascript_the_keys_ask_the_server(phone, server):
    hands = phone(server.new(), java_script_enabled=False)
    hands.page.goto("/")
    for key in ("[name=again]", control("up", 2), control("up", 1), ".setup .go"):
        hands.page.locator(key).press("Enter")
        hands.page.wait_for_load_state()
    assert names(started(hands, server)) == ["Cem", "Anna", "Bernd"]


def test_a_link_is_copied_on_plain_http(phone, server):
    path = server.new()
    hands = phone(f"{path}share")
    expect(hands.page.locator("[data-send=watch]")).to_be_hidden()
    hands.tap("[data-copy=watch]")
    expect(hands.page.get_by_text("Kopiert").first).to_be_visible()
    hands.page.goto("/")
    hands.page.locator("#link").press("Control+V")
    assert hands.page.input_value("#link").endswith(server.watch(path))


def test_a_link_is_sent_where_there_is_a_share_sheet_also_after_a_swap(phone, server):
    hands, path = phone("/"), server.new()
    hands.page.add_init_script("navigator.share = async (what) => { window.sent = what.text }")
    hands.page.goto(f"{path}share")
    hands.page.evaluate("htmx.ajax('get', location.href, { source: 'main' })")
    hands.tap("[data-send=watch]")
    assert hands.page.evaluate("sent").endswith(server.watch(path))


@pytest.mark.parametrize("by_key", [False, True])
def test_back_from_the_help_returns_to_where_one_came_from(phone, by_key):
    hands = phone("/calculator")
    hands.tap("a[href='/help']")
    hands.tap(".contents >> text=Offiziersskat")
    expect(hands.page.locator("h2#two")).to_be_in_viewport()
    if by_key:
        hands.page.keyboard.press("Escape")
    else:
        hands.tap("[data-back]")
    hands.page.wait_for_url("**/calculator")


def test_back_from_a_help_that_was_opened_by_its_address_leads_to_the_start(phone):
    hands = phone("/help")
    hands.tap("[data-back]")
    hands.expect_text("h1", "Skat-Tafel")
