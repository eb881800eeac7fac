"""A tournament, through its organiser's laptop."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tafel.tournament.models import Tournament
from tests.cast import Phone, reason


def numbered(count):
    return [f"P{n:02}" for n in range(1, count + 1)]


def restore(content):
    return Client().post("/tournaments/restore", {"file": SimpleUploadedFile("event", content)})


class Organiser(Phone):
    @classmethod
    def set_up(cls, players=8, at="/tournaments/new", **fields):
        client, names = Client(), numbered(players) if isinstance(players, int) else players
        response = client.post(at, {"name": "Preisskat", "players": "\n".join(names), **fields})
        assert response.status_code == 302, reason(response)
        return cls(response["Location"], client)

    @property
    def tournament(self):
        return Tournament.with_key(self.path.split("/")[2]).get()

    def watcher(self):
        return Organiser(f"/e/{self.tournament.watch_key}/")

    def draw(self, series=1, **fields):
        self.do(f"series/{series}/draw", **fields)
        return self.seating(series)

    def seating(self, series=1):
        return [table["players"] for table in self.export()["series"][series - 1]["tables"]]

    def tafel(self, table=1, series=1):
        """The phone that has scanned that table's card."""
        return Phone(self.get(f"series/{series}/tables/{table}")["Location"])

    def paper(self, table=1, series=1, **fields):
        return self.post(f"series/{series}/tables/{table}/result", **fields)

    def totals(self, series, totals):
        """Every table hands in final results, given by name."""
        for number, names in enumerate(self.seating(series), 1):
            response = self.paper(number, series, total=[totals[name] for name in names])
            assert response.status_code == 302, reason(response)

    def entrant(self, name):
        return f"entrants/{self.tournament.entrants.get(name=name).number}"

    def swap(self, one, other, series=1):
        one, other = (self.tournament.entrants.get(name=name).number for name in (one, other))
        version = self.tournament.version
        return self.post(f"series/{series}/seats", one=one, other=other, version=version)

    def ranking(self, *columns):
        rows = self.export()["ranking"]
        return {row["name"]: tuple(row[column] for column in columns) for row in rows}
