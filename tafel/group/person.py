"""One member's season, and a group's records. A figure that is not known is left out."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext

from tafel.group.models import Member, Score, Sitting
from tafel.rules.ranking import Tally, ranks
from tafel.rules.standings import percent
from tafel.rules.values import Kind
from tafel.web import words

RECORD_HOLDERS = 3


class Duel(NamedTuple):
    other: Member
    ahead: int
    behind: int


class Record(NamedTuple):
    score: Score
    figure: int
    detail: str


def person(member: Member, sittings: Sequence[Sitting]) -> dict[str, Any]:
    own = [score for each in sittings for score in each.scores.all() if score.member == member]
    counted = [each for each in own if each.won is not None and each.lost is not None]
    seated = [each for each in counted if each.games]
    kinds: Counter[Kind] = Counter()
    for each in own:
        kinds.update(each.feats.kinds if each.feats else {})
    return {
        "scores": [(each, _place(each)) for each in reversed(own)],
        "best": max(own, key=lambda each: each.total, default=None),
        "percent_played": percent(_declared(seated), sum(each.games or 0 for each in seated)),
        "percent_won": percent(sum(each.won or 0 for each in counted), _declared(counted)),
        "declared": _declared(counted),
        "kinds": kinds.most_common(),
        "duels": _duels(own),
    }


def records(sittings: Sequence[Sitting], deck: str) -> list[tuple[str, list[Record]]]:
    scores = [
        score for each in sittings for score in each.scores.all() if not score.member.is_guest
    ]
    feats = {score: score.feats for score in scores if score.feats}

    def top(
        among: Sequence[Score], figure: Callable[[Score], int], detail: Callable[[Score], str]
    ) -> list[Record]:
        best = sorted(among, key=lambda score: -figure(score))[:RECORD_HOLDERS]
        return [Record(score, figure(score), detail(score)) for score in best]

    def games(score: Score) -> str:
        return words.games(score.games) if score.games else ""

    def dearest(score: Score) -> str:
        game = feats[score].dearest_game
        return words.game_title(game, deck) if game else ""

    winners = [score for score in feats if feats[score].run]
    runners = [score for score in winners if feats[score].run > 1]
    found = [
        (gettext("Best series"), top(scores, lambda score: score.total, games)),
        (gettext("Dearest game"), top(winners, lambda score: feats[score].dearest, dearest)),
        (gettext("Most games won in a row"), top(runners, lambda score: feats[score].run, games)),
    ]
    return [(title, holders) for title, holders in found if holders]


def _declared(scores: Sequence[Score]) -> int:
    return sum((each.won or 0) + (each.lost or 0) for each in scores)


def _place(score: Score) -> int:
    results = {each: [Tally(each.total)] for each in score.sitting.scores.all()}
    return ranks(results, games_break_ties=False)[score]


def _duels(own: Sequence[Score]) -> list[Duel]:
    """Counts, for each opponent, the series in which this person finished ahead and behind."""
    met: Counter[Member] = Counter()
    ahead: Counter[Member] = Counter()
    behind: Counter[Member] = Counter()
    for score in own:
        for other in score.sitting.scores.all():
            if other != score:
                met[other.member] += 1
                ahead[other.member] += score.total > other.total
                behind[other.member] += score.total < other.total
    return [Duel(member, ahead[member], behind[member]) for member, _ in met.most_common()]
