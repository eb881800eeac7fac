"""The poster of a Skatrunde's season."""

from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext

from tafel.files.fonts import printable_names
from tafel.files.outcome import Verdict
from tafel.files.pictures.poster import Poster, PosterRow
from tafel.group.display import evenings_in_words, heading, how_it_ranks, season_chart, table_rows
from tafel.group.seasons import Season
from tafel.web import words

MOST_PLACES = 30


def poster_of(season: Season) -> Poster:
    rows = table_rows(season)
    printed = printable_names(member.name for member in season.members.values())
    verdict = Verdict(season.group.name)
    if leaders := [row for row in rows if row.rank == 1]:
        names = get_text_list([printed[row.member.name] for row in leaders], gettext("and"))
        said = ngettext("%(names)s is on top", "%(names)s are on top", len(leaders))
        verdict = Verdict(said % {"names": names}, figure=words.figure(leaders[0].score))
    return Poster(
        occasion=f"{heading(season)} · {evenings_in_words(len(set(season.days.values())))}",
        verdict=verdict,
        places=[
            PosterRow(
                row.member.colour,
                printed[row.member.name],
                row.rank,
                row.series,
                words.figure(row.score),
            )
            for row in rows[:MOST_PLACES]
        ],
        chart=season_chart(season, printed),
        small_print=how_it_ranks(season.rules),
    )
