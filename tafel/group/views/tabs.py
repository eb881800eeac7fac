"""What the pages that show a season share."""

from typing import Any

from django.http import HttpResponse

from tafel.group.models import Group
from tafel.group.seasons import Season
from tafel.web.fields import text
from tafel.web.visit import Visit


def season_asked(visit: Visit[Group]) -> Season:
    """The season that the query names. If there can be no such, the latest, and a refusal."""
    with visit.trying():
        return Season(visit.subject, text(visit.query, "season"))
    return Season(visit.subject)


def show_season(visit: Visit[Group], tab: str, season: Season, **more: Any) -> HttpResponse:
    seasons = [(str(year), season.label_of(year)) for year in season.years]
    context = {"season": season, "seasons": seasons, "tab": tab, "query": f"?season={season.name}"}
    return visit.remembered(visit.show(f"group/{tab}", **context | more))
