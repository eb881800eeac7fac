"""The cast of the view tests: a writer with a Partie, a watcher of it, and strangers."""

from urllib.parse import urlencode
from uuid import uuid4

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tafel.models import Partie
from tafel.partie.progress import progress
from tests.evenings import NAMES

HERZ = {"game": "herz", "spitzen": 2, "outcome": "won"}
PASSED = {"game": "eingepasst"}


class Phone:
    """A browser without JavaScript that has opened one link."""

    def __init__(self, path, client=None):
        self.path, self.client = path, client or Client()

    @classmethod
    def start(cls, players=3, **fields):
        client = Client()
        names = NAMES[:players] if isinstance(players, int) else players
        response = client.post("/new", {"player": names, **fields})
        assert response.status_code == 302, reason(response)
        return cls(response["Location"], client)

    @classmethod
    def importing(cls, content, **fields):
        response = upload(content, **fields)
        assert response.status_code == 302, reason(response)
        return cls(response["Location"], response.client)

    @property
    def partie(self):
        return Partie.with_key(self.path.split("/")[2]).get()

    @property
    def now(self):
        return progress(self.partie)

    def watcher(self):
        return Phone(f"/t/{self.partie.watch_key}/")

    def get(self, route="", **query):
        return self.client.get(self.path + route, query)

    def text(self, route="", **query):
        return words(self.get(route, **query))

    def post(self, route, **fields):
        return self.client.post(self.path + route, fields)

    def do(self, route, **fields):
        response = self.post(route, **fields)
        assert response.status_code == 302, reason(response)
        return response

    def form(self, route, field, **query):
        """What the page's first form with that field would send, as a browser fills it in."""
        page = BeautifulSoup(self.get(route, **query).content.decode(), "html.parser")
        sent = {}
        for control in page.select_one(f"form:has([name={field}])").select("[name]:not(button)"):
            if control.get("type") in ("checkbox", "radio") and not control.has_attr("checked"):
                continue
            if control.name == "select":
                value = (control.select_one("[selected]") or control.option)["value"]
            else:
                value = control.get("value", control.text)
            sent.setdefault(control["name"], []).append(value)
        return sent

    def journal(self):
        """Its entries, oldest first: the title, and each change as (label, old, new)."""
        return [(str(each), each.differences()) for each in self.get("journal").context["page"]][
            ::-1
        ]

    def send(self, **line):
        no = self.partie.games.filter(struck=False).count() + 1
        return self.post("games", **{"uid": uuid4(), "no": no} | line)

    def enter(self, *lines):
        """Gives the last line's route."""
        uid = None
        for line in lines:
            uid = line.get("uid") or uuid4()
            response = self.send(**line | {"uid": uid})
            assert response.status_code == 302, reason(response)
        return f"games/{uid}"

    def step(self, name, fields=(), line="", **more):
        """Sends a step as the outbox does. `line` is the route of the line that it is about."""
        step = {"uid": uuid4(), "step": name, "fields": urlencode(dict(fields), doseq=True)}
        step["line"] = line.removeprefix("games/") or None
        return self.client.post(f"{self.path}sync", {"step": step | more}, "application/json")

    def export(self):
        return self.get("export.json").json()

    def games(self, field="points", default=None):
        return [game.get(field, default) for game in self.export()["games"]]

    def players(self, field="total"):
        return [player[field] for player in self.export()["players"]]


def upload(content, **fields):
    file = SimpleUploadedFile("list", content.encode() if isinstance(content, str) else content)
    return Client().post("/import", {"file": file, **fields})


def words(response):
    """The text of a page, without what is hidden until a script needs it."""
    page = BeautifulSoup(response.content.decode(), "html.parser")
    for unseen in page.select("script, [hidden]"):
        unseen.extract()
    return " ".join(page.get_text(" ").split())


def reason(response):
    return response.context.get("reason") if response.context else None
