"""Private values are planted, and every link is followed from each lesser link to look for them."""

import io
import re
from urllib.parse import urljoin, urlsplit
from uuid import uuid4

import openpyxl
import pytest
from bs4 import BeautifulSoup
from django.test import Client
from pypdf import PdfReader

from tafel.group.models import Group
from tafel.models import Partie
from tafel.tournament.models import Tournament
from tests.cast import Phone
from tests.group.cast import Keeper
from tests.routes import WRITERS, paths_under
from tests.tournament.cast import Organiser

pytestmark = pytest.mark.django_db

FILES = ["export.xlsx", "export.csv"]
PREFERENCE = re.compile("(deck|size)=")  # links to the same page in another look
LOT = 1_987_650_000
LOST = {"game": "herz", "spitzen": 1, "outcome": "lost"}


def text_of(response):
    kind = response["Content-Type"]
    if "pdf" in kind:
        return " ".join(
            page.extract_text() for page in PdfReader(io.BytesIO(response.content)).pages
        )
    if "spreadsheet" in kind:
        book = openpyxl.load_workbook(io.BytesIO(response.content))
        return " ".join(str(cell) for sheet in book for row in sheet.values for cell in row)
    return "" if "image" in kind else response.content.decode()


def everything_from(path):
    """All that a new phone can read: under each key that it meets it tries every route as well."""
    client, waiting, read = Client(), {path}, {}
    while waiting:
        url = waiting.pop()
        response = client.get(url)
        read[url] = text = text_of(response) + response.get("Location", "")
        for letter, key in set(re.findall(r"/([tge])/([-\w]{22})", text + url)):
            waiting |= {f"/{letter}/{key}/{route}" for route in [*paths_under(letter), *FILES]}
        if "html" in response["Content-Type"]:
            for link in BeautifulSoup(text, "html.parser").select("a[href]"):
                target = urlsplit(urljoin(url, link["href"]))
                if re.match("/[tge]/", target.path):
                    waiting.add(target.path)
                    if not PREFERENCE.match(target.query):
                        waiting.add(f"{target.path}?{target.query}".rstrip("?"))
        waiting -= read.keys()
    return " ".join(read.values())


@pytest.fixture
def club():
    """Each link, and each private value as the pages and files would write it."""
    keeper = Keeper.found(stakes="losses", per_loss="7,13", per_later_loss="7,13")
    tafel = keeper.play({"points_1": 30})
    keeper.do("settings", per_loss="8,17", per_later_loss="8,17", stakes="losses")
    other = keeper.play({"declarer": 2, **LOST})
    keeper.do("kasse", uid=uuid4(), payer=1, amount="43,21", note="Deckel von Pfingsten")
    paper = uuid4()
    keeper.result(Anna=10, Cem=20, more={"uid": paper})
    form = keeper.form(f"results/{paper}", "why")
    keeper.do(f"results/{paper}", **form | {"total": [100, 20], "why": "Null vergessen"})

    organiser = Organiser.set_up(3, f"{keeper.path}tournament", fee="11", counts=1)
    organiser.do("entrants/1", name="P01", team="", keeps_table=1)
    organiser.tournament.entrants.update(lot=LOT)
    organiser.draw()
    table = organiser.tafel()
    table.enter({"declarer": 2, **LOST})
    table.do("close")
    organiser.paper(total=[810, 500, 400], replaces=table.partie.version, why="Zahlendreher")

    links = {
        "keeper": keeper,
        "members": keeper.watcher(),
        "public": keeper.public(),
        "tafel": tafel,
        "tafel watcher": tafel.watcher(),
        "other tafel": other,
        "other tafel watcher": other.watcher(),
        "organiser": organiser,
        "hall": organiser.watcher(),
        "table": table,
        "table watcher": table.watcher(),
    }
    private = {name: re.escape(phone.path.split("/")[2]) for name, phone in links.items()} | {
        "payment": "43,21|43\\.21|4321\\b|Pfingsten",
        "other table’s money": "8,17|8\\.17|: ?817\\b",
        "group’s backup": '"payments"',
        "who has paid": "has_paid|[nN]icht bezahlt|Noch offen",
        "who cannot move": "keeps_table|Bleibt an Tisch",
        "lot": str(LOT),
        "keeper’s reason": "Null vergessen",
        "organiser’s reason": "Zahlendreher",
    }
    return links, private


HALL = {"hall", "table watcher", "public"}
ORGANISER = {
    *HALL,
    "organiser",
    "table",
    "who has paid",
    "who cannot move",
    "lot",
    "organiser’s reason",
}
MEMBERS = {
    *HALL,
    "members",
    "tafel watcher",
    "other tafel watcher",
    "payment",
    "other table’s money",
}
SEES = {
    "public": {"public"},
    "tafel watcher": {"tafel watcher", "public"},
    "tafel": {"tafel", "tafel watcher", "public"},
    "table watcher": HALL,
    "table": {"table", *HALL},
    "hall": HALL,
    "organiser": ORGANISER,
    "members": MEMBERS,
    "keeper": {
        *MEMBERS,
        *ORGANISER,
        "keeper",
        "tafel",
        "other tafel",
        "group’s backup",
        "keeper’s reason",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("link", SEES)
def test_a_link_leads_to_what_it_may_see_and_to_nothing_else(club, link):
    links, private = club
    seen = everything_from(links[link].path) + links[link].path
    assert {name for name, value in private.items() if re.search(value, seen)} == SEES[link]


def test_a_watchers_copy_of_a_groups_partie_has_no_key_to_write_and_nothing_private():
    keeper = Keeper.found()
    tafel = Phone(keeper.do("play", player=["Anna", "Jörg", "Cem"])["Location"], keeper.client)
    tafel.step("correct", {"points_1": 48}, tafel.enter({"points_1": 30}))
    own, watched = (phone.get("sync").json()["tafel"] for phone in (tafel, tafel.watcher()))
    assert ("Ute" in own["members"], own["up"], own["lastMend"]["no"]) == (True, keeper.path, 1)
    assert (watched["members"], watched["lastMend"]) == ([], None)
    assert watched["up"] == keeper.public().path
    assert not any(watched[right] for right in ("manages", "amends", "removes"))

    tafel.do("close")
    revanche = Phone(tafel.do("revanche")["Location"]).partie
    group, said = keeper.group, tafel.watcher().get("sync").text
    assert revanche.watch_key in said
    private = [tafel.partie.write_key, revanche.write_key, group.write_key, group.watch_key]
    assert not [each for each in [*private, "Ute", tafel.partie.games.get().phone] if each in said]


def test_only_the_keepers_phone_gets_what_it_takes_to_begin_the_groups_table():
    keeper = Keeper.found()
    member = keeper.watcher()
    member.get()
    assert keeper.client.get("/").context["home"]["groups"][0]["key"] == keeper.group.write_key
    assert member.client.get("/").context["home"]["groups"] == []


def test_the_public_page_of_a_group_has_no_money(club):
    assert "€" not in everything_from(club[0]["public"].path)


def test_the_hall_sees_the_prizes(club):
    hall = club[0]["hall"]
    assert "5,50" in hall.text("result")  # the third prize: a sixth of three fees of 11 €
    assert "5,50" in text_of(hall.get("export.pdf"))
    assert "5.5" in text_of(hall.get("export.xlsx"))


KINDS = {"t": Partie, "g": Group, "e": Tournament}


@pytest.mark.parametrize(
    ("letter", "right"),
    [(letter, right) for letter, kind in KINDS.items() for right in kind.RIGHTS],
)
def test_every_link_is_replaced_once_and_the_others_stay(letter, right):
    writer = WRITERS[letter]()
    writer.get()
    shared = KINDS[letter].with_key(writer.path.split("/")[2]).get()
    old = {each: shared.key_for(each) for each in shared.RIGHTS}

    onward = writer.do("replace-link", link=right.link, old=old[right])["Location"]
    shared.refresh_from_db()
    new = shared.key_for(right)
    writer.do("replace-link", link=right.link, old=old[right])
    shared.refresh_from_db()

    assert {each: shared.key_for(each) for each in shared.RIGHTS} == old | {right: new}
    assert new in writer.client.get(onward).content.decode()
    assert Phone(f"/{letter}/{old[right]}/").get().status_code == 404
    assert Phone(f"/{letter}/{new}/").get().status_code == 200


def test_the_halls_old_link_does_not_lead_to_the_new_one_by_a_table():
    organiser = WRITERS["e"]()
    card, watched = organiser.tafel(), organiser.watcher().tafel()
    organiser.do("replace-link", link="watch")
    assert [card.get().status_code, watched.get().status_code] == [200, 404]


def test_a_phone_finds_its_outbox_and_its_revanche_after_both_links_are_replaced():
    first = Phone.start()
    first.do("close")
    tafel = Phone(first.do("revanche")["Location"])
    outbox_id = tafel.get("sync").json()["id"]
    tafel.do("replace-link", link="watch")
    tafel = Phone(tafel.do("replace-link")["Location"].partition("share")[0])

    assert tafel.get("sync").json()["id"] == outbox_id
    assert Phone(f"/t/{outbox_id}/").get("sync").json() == {"exists": True}
    assert tafel.partie.watch_key not in first.watcher().get("standings").content.decode()
    assert first.post("revanche").status_code == 409
    tafel.do("delete")
    assert Phone(f"/t/{outbox_id}/").get("sync").json() == {"exists": False}
