"""What a phone keeps: the blank pages, the cookie with its links, and links that have died."""

import pytest
from bs4 import BeautifulSoup

from tafel.web.phone import AGE, COOKIE, SECRET
from tests.cast import Phone, words
from tests.group.cast import Keeper

pytestmark = pytest.mark.django_db

KEPT_PAGES = ["/blank/start", "/blank/tafel", "/help", "/calculator"]


@pytest.mark.parametrize("path", KEPT_PAGES)
def test_a_page_that_the_phone_keeps_holds_no_names_and_no_keys(path):
    keeper = Keeper.found(["Xaver", "Yvonne", "Zora"])
    partie = Phone(keeper.do("play", player=["Xaver", "Yvonne", "Zora"])["Location"]).partie
    private = ["Xaver", "Linde", partie.write_key, partie.watch_key, keeper.group.write_key]
    start, kept = keeper.client.get("/").text, keeper.client.get(path)
    assert all(each in start for each in private)
    assert (kept.status_code, [each for each in private if each in kept.text]) == (200, [])


@pytest.mark.parametrize("path", KEPT_PAGES)
def test_a_page_that_the_phone_keeps_swallows_no_message(writer, path):
    writer.do("delete")
    assert "Die Partie ist gelöscht." not in writer.client.get(path).text
    assert "Die Partie ist gelöscht." in words(writer.client.get("/"))


def test_a_visit_renews_the_cookies(writer):
    before = {name: writer.client.cookies[name].value for name in (COOKIE, SECRET)}
    for response in (writer.get(), writer.client.get("/")):
        for name, value in before.items():
            assert (response.cookies[name].value, response.cookies[name]["max-age"]) == (value, AGE)


def test_a_phone_that_has_opened_no_link_gets_no_cookie_for_links(client):
    assert not {COOKIE, SECRET} & set(client.get("/").cookies)


def test_a_dead_link_offers_the_field_for_the_new_one(writer):
    other = Phone(writer.path)
    other.get()
    new = writer.do("replace-link")["Location"].partition("share")[0]
    for route in ("", "players", "standings"):
        response = other.get(route)
        assert (response.status_code, new in response.text) == (404, False)
        form = BeautifulSoup(response.text, "html.parser").select_one("form:has([name=link])")
        assert other.client.post(form["action"], {"link": new})["Location"] == new


def test_a_dead_link_leads_on_for_the_phone_that_replaced_it(writer):
    new = writer.do("replace-link")["Location"].partition("share")[0]
    assert f'href="{new}"' in writer.get().text
