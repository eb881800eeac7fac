"""Every route, as writer, watcher and stranger. A new route fails here until it is listed."""

import re
from contextlib import suppress
from copy import deepcopy
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import get_resolver
from hypothesis import given, settings
from hypothesis import strategies as st

from tafel.forms.line import CELLS, GAMES
from tafel.forms.setup import RULE_FLAGS, RULE_NUMBERS
from tafel.models import Partie
from tafel.rules.values import STAGES
from tests.cast import HERZ, Phone, words

ALL, WRITER, NOBODY = "all", "writer", "nobody"
# Who may read it, and a form that the writer may send to it.
ROUTES = {
    "": (ALL, None),
    "games": (WRITER, {"uid": uuid4(), "no": 2, "points_1": 18}),
    "sync": (ALL, {}),
    "undo": (NOBODY, {}),
    "bock": (NOBODY, {"rounds": 1}),
    "games/<uuid:uid>": (ALL, {"points_1": 18}),
    "games/<uuid:uid>/insert": (WRITER, {"uid": uuid4(), "points_1": 18}),
    "games/<uuid:uid>/delete": (NOBODY, {}),
    "games/<uuid:uid>/restore": (NOBODY, {}),
    "games/<uuid:uid>/revert": (NOBODY, {}),
    "players": (WRITER, {"join": "Dörte"}),
    "series": (WRITER, {"number": 1}),
    "rules": (WRITER, {"with_kontra": 1}),
    "details": (WRITER, {"title": "Freitag", "date": "14.03.2025", "note": "Tisch 3"}),
    "delete": (WRITER, {}),
    "share": (ALL, None),
    "replace-link": (WRITER, {}),
    "standings": (ALL, None),
    "result.png": (ALL, None),
    "stakes": (NOBODY, {"stakes": "none"}),
    "close": (WRITER, {}),
    "reopen": (NOBODY, {}),
    "revanche": (NOBODY, {}),
    "export.<slug:suffix>": (ALL, None),
    "group": (WRITER, {"name": "Linde"}),
}
PUBLIC = [
    "",
    "new",
    "import",
    "import/preview",
    "groups/new",
    "groups/restore",
    "open",
    "calculator",
    "help",
    "language",
    "healthz",
]
PUBLIC += ["manifest.webmanifest", "service-worker.js"]
BUNDLES = ["bundles/<slug:build>/tafel.js", "bundles/<slug:build>/tafel.css"]


def cast(route="", **rules):
    writer = Phone.start(with_bock=1, **rules)
    game = writer.enter({"declarer": 1, **HERZ})
    writer.do(game, points_2=40)
    path = route.replace("games/<uuid:uid>", game).replace("<slug:suffix>", "json")
    return writer, writer.watcher(), Phone(f"/t/{'x' * 22}/"), path


def test_every_route_is_listed():
    *public, _group, partie = get_resolver().url_patterns
    assert [str(route.pattern) for route in public] == PUBLIC + BUNDLES
    assert [str(route.pattern) for route in partie.url_patterns] == list(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_who_may_read(route):
    writer, watcher, stranger, path = cast(route)
    before = writer.export()
    statuses = [phone.get(path).status_code for phone in (writer, watcher, stranger)]
    read = 302 if route == "games" else 200
    expected = {ALL: [200, 200, 404], WRITER: [read, 403, 404], NOBODY: [405, 405, 405]}
    assert statuses == expected[ROUTES[route][0]]
    assert writer.export() == before
    seen = watcher.get(path)
    assert writer.partie.write_key not in f"{seen.content}{seen.headers}{seen.cookies}"
    assert seen["X-Robots-Tag"] == "noindex, nofollow"
    assert seen["Referrer-Policy"] == "same-origin"
    assert "no-store" in seen["Cache-Control"]
    assert "default-src 'self'" in seen["Content-Security-Policy"]
    assert "unsafe" not in seen["Content-Security-Policy"]


@pytest.mark.parametrize("route", ROUTES)
def test_who_may_write(route):
    writer, watcher, stranger, path = cast(route)
    before, form = writer.export(), ROUTES[route][1]
    no_token = Phone(writer.path, Client(enforce_csrf_checks=True))
    statuses = [
        phone.post(path, **form or {}).status_code for phone in (watcher, stranger, no_token)
    ]
    assert statuses == ([405, 405, 403] if form is None else [403, 404, 403])
    assert (writer.export(), Partie.objects.count()) == (before, 1)
    if route == "sync":  # it takes JSON, not a form
        assert writer.client.post(writer.path + path, form, "application/json").status_code == 200
    else:
        assert writer.post(path, **form or {}).status_code == (405 if form is None else 302)


@pytest.mark.parametrize("route", PUBLIC + BUNDLES)
def test_a_public_page_tells_a_stranger_nothing_and_names_no_other_host(client, settings, route):
    writer, *_ = cast()
    response = client.get("/" + route.replace("<slug:build>", settings.BUILD), follow=True)
    page = response.content.decode()
    assert response.status_code == 200
    assert "Anna" not in page
    assert writer.partie.watch_key not in page
    assert not re.search(r'(src|href|action)="(https?:)?//', page)


@pytest.mark.parametrize(("route", "kind"), list(zip(BUNDLES, ["javascript", "css"], strict=True)))
def test_a_bundle_is_kept_for_good_and_only_under_its_own_build(client, settings, route, kind):
    response = client.get("/" + route.replace("<slug:build>", settings.BUILD))
    assert response["Content-Type"] == f"text/{kind}; charset=utf-8"
    assert "immutable" in response["Cache-Control"]
    assert client.get("/" + route.replace("<slug:build>", "older")).status_code == 404


def test_a_game_is_reached_only_through_its_own_partie(writer):
    other, *_, game = cast("games/<uuid:uid>")
    assert writer.post(game, points_1=1).status_code == 404
    assert other.games() == [[0, 40, 0]]


def test_replacing_the_write_link(writer):
    watcher = writer.watcher()
    new = Phone(writer.do("replace-link")["Location"].removesuffix("share"))
    assert [phone.get().status_code for phone in (writer, watcher, new)] == [404, 200, 200]


def test_the_phone_that_replaced_the_link_gets_it_however_often_it_asks(writer):
    thief = Phone(writer.path)
    thief.get("replace-link")
    before = deepcopy(writer.client.cookies)
    first = writer.do("replace-link")["Location"]
    writer.client.cookies = before  # the answer was lost
    assert first.removesuffix("share") in writer.client.get("/").content.decode()
    assert writer.do("replace-link")["Location"] == first

    assert thief.post("replace-link").status_code == 404
    assert Phone(writer.path).post("replace-link").status_code == 404
    assert "Anna" not in thief.client.get("/").content.decode()
    page = words(writer.client.get(first))
    assert "Der alte geht nicht mehr. Zum Mitschreiben" in page


def test_of_two_phones_that_replace_the_link_at_once_only_the_first_has_it(writer):
    slow = writer.partie
    old = slow.write_key
    writer.partie.replace_write_key(old, "a" * 22)
    with pytest.raises(Partie.DoesNotExist):
        slow.replace_write_key(old, "b" * 22)
    assert Partie.objects.get().write_key == "a" * 22


def test_watchers_are_led_to_the_revanche_to_watch(writer):
    watcher = writer.watcher()
    writer.do("close")
    assert "Revanche" not in watcher.text()
    revanche = Phone(writer.do("revanche")["Location"])
    revanche = Phone(revanche.do("replace-link")["Location"].removesuffix("share"))
    for route in ("", "standings"):
        page = watcher.get(route).content.decode()
        assert f'href="{revanche.watcher().path}"' in page
        assert revanche.partie.write_key not in page


@pytest.mark.parametrize(
    ("host", "lan", "public", "shared"),
    [
        ("localhost:8000", True, "", "http://192.168.1.5:8000"),
        ("localhost:8000", False, "", "http://localhost:8000"),
        ("laptop.local:8000", True, "", "http://laptop.local:8000"),
        ("localhost:8000", True, "https://skat.example", "https://skat.example"),
    ],
)
def test_the_shared_address_works_on_another_phone(
    writer, settings, monkeypatch, host, lan, public, shared
):
    monkeypatch.setattr("tafel.addresses.lan_addresses", lambda: ["192.168.1.5"])
    settings.LOOPBACK_ONLY, settings.PUBLIC_URL = not lan, public
    page = writer.client.get(f"{writer.path}share", HTTP_HOST=host, SERVER_PORT="8000").context
    assert page["watch"].url == shared + writer.watcher().path
    assert page["write"].url == shared + writer.path
    assert page["unreachable"] is not lan


def test_a_host_can_link_an_imprint(client, settings):
    settings.IMPRINT_URL, settings.PRIVACY_URL = "/impressum.html", "/datenschutz.html"
    page = client.get("/").content.decode()
    assert 'href="/impressum.html">Impressum' in page
    assert 'href="/datenschutz.html">Datenschutz' in page


NAMES = """points_1 points_2 points_99 minus uid no after declarer game cell spitzen side outcome
augen bid kontra re jungfrau durchmarsch geschoben bock ramsch dealer version seen_dealer seen_bock
player scoring length preset up join leave name_1 rounds series since card next stakes per_point
per_loss per_later_loss language face running played later asked_at where present_rules
bonuses order remove resume stay number extend order again link"""
FIELDS = [*STAGES, *RULE_FLAGS, *RULE_NUMBERS, *NAMES.split()]
ODD = ["", "0", "1", "2", "3", "-1", "61", "70000", "999999999", "9" * 30]
ODD += ["1e3", "²", "٣", "\0", "%s"]
odd_values = st.sampled_from([*ODD, *GAMES, *list(CELLS)[::6], "won", "points"]) | st.text(
    max_size=8
)


@pytest.mark.parametrize("route", [*ROUTES, *(f"/{each}" for each in PUBLIC[1:5])])
@settings(max_examples=25)
@given(
    odd=st.dictionaries(st.sampled_from(FIELDS), st.lists(odd_values, max_size=2), max_size=5),
    data=st.data(),
)
def test_odd_values_never_cause_a_server_error(route, odd, data):
    writer, *_, path = cast(route, with_ramsch=1, with_kontra=1)
    form = ROUTES.get(route, (ALL, {"player": list("ABC"), **HERZ}))[1] or {}
    if form:  # spoil a field that matters, too
        odd = odd | {data.draw(st.sampled_from(sorted(form))): data.draw(odd_values)}
    url = path if route.startswith("/") else writer.path + path
    for send in (writer.client.get, writer.client.post):
        assert send(url, form | odd).status_code < 500
    with suppress(Partie.DoesNotExist):
        assert writer.watcher().get().status_code == 200
