"""The data from which the browser previews a line and carries on without a connection.

The scripts hold no figure and no word of their own: all of them come from here.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import combinations, takewhile

from django.conf import settings
from django.utils.translation import gettext, gettext_noop, ngettext

from tafel import words
from tafel.display.board import roles
from tafel.forms.fields import NOT_A_NUMBER
from tafel.forms.line import INCOMPLETE
from tafel.models import Partie
from tafel.models.progress import Progress
from tafel.models.writing import TAKEN
from tafel.plain import from_plain, to_plain
from tafel.rules import lines, ramsch, seating, values
from tafel.rules.bock import FACTORS, Ahead
from tafel.rules.counting import Shares, counting
from tafel.rules.seating import Deal

# All that a suit game or a Grand can count.
STAGE_SETS = sorted(
    {
        from_plain({"game": "grand"} | dict.fromkeys(said, True), values.Play).stages
        for count in range(3)
        for said in combinations(values.STAGES, count)
    }
)
PHRASES = {
    "not_a_number": NOT_A_NUMBER,
    "sits_out": seating.SITS_OUT,
    "deals_and_sits_out": seating.DEALS_AND_SITS_OUT,
    "taken": TAKEN,
    "passed": gettext_noop("all passed"),
    "won": gettext_noop("Won"),
    "lost": gettext_noop("Lost"),
    "overbid_key": gettext_noop("Overbid"),
    "each": gettext_noop("%(n)s each"),
    "no_such_game": gettext_noop("No tournament game gives %(n)s."),
    "saved": gettext_noop("saved"),
    "waiting": gettext_noop("%(n)s not saved"),
    "offline": gettext_noop("no connection"),
    "unsaved": gettext_noop("waiting"),
    "not_stored": gettext_noop("This phone cannot store waiting games. Keep the page open."),
    "needs_connection": gettext_noop("That needs a connection. You can go on entering games."),
    "save_first": gettext_noop("That has to wait until every game is saved."),
    "stands_there": gettext_noop("It says: %(points)s."),
    "your_entry": gettext_noop("Your entry: %(points)s."),
    "doubtful": gettext_noop("Another phone may have entered this already, as game %(no)s."),
    "not_undone": gettext_noop("The game could not be taken back. %(cause)s"),
    "just_changed": gettext_noop("Another phone has just changed the list. Look, then tap again."),
    "lost_double": gettext_noop("Lost, double:"),
    "as_next": gettext_noop("Enter as game %(no)s: %(points)s"),
    "as_counted": gettext_noop("Enter it unchanged: %(points)s"),
    "as_seated": gettext_noop("Enter it with the old line-up: %(points)s"),
}


def book(deck: str) -> dict[str, object]:
    """What is the same at every table."""
    reasons = values.IMPOSSIBLE | ramsch.IMPOSSIBLE | lines.REASONS | INCOMPLETE
    return {
        "bases": values.BASES,
        "mostSpitzen": values.MOST_SPITZEN,
        "fixed": {"-".join(("null", *stages)): n for stages, n in values.NULL_VALUES.items()}
        | {values.Kind.REVOLUTION: values.REVOLUTION_VALUE},
        "stages": values.STAGES,
        "bids": values.BIDS,
        "augen": [values.SCHNEIDER_AUGEN, values.AUGEN_TO_WIN, values.ALL_AUGEN],
        "durchmarsch": ramsch.DURCHMARSCH_VALUE,
        "mostPoints": lines.MAX_POINTS,
        "initials": {",".join(stages): words.initials(stages) for stages in STAGE_SETS},
        "bockTags": {factor: words.bock_tag(factor) for factor in FACTORS},
        "reasons": {name: gettext(reason) for name, reason in reasons.items()},
        "words": {
            name: gettext(word) for name, word in (PHRASES | words.COUNT | words.STAGES).items()
        }
        | {kind: words.kind_name(kind, deck) for kind in values.Kind},
    }


def table(deal: Deal, names: Mapping[int, str]) -> dict[str, object]:
    """What holds until the line-up or the rules change."""
    way, rules = counting(deal.rules), deal.rules
    deals = [deal.dealt_by(dealer) for dealer in deal.lineup]
    return {
        "names": names,
        "lineup": deal.lineup,
        "deals": {each.dealer: _dealt(each) for each in deals},
        "shares": {
            "won": _linear(way.won),
            "lost": _linear(lambda n: way.lost(n, lines.times_lost(False, rules), deal)),
            "lostHand": _linear(lambda n: way.lost(n, lines.times_lost(True, rules), deal)),
            "ramsch": _linear(way.ramsch),
            "durchmarsch": _linear(way.durchmarsch),
        },
        "shapes": list(way.shapes),
        "ramschShapes": sorted(way.ramsch_shapes),
        "equalNumbers": way.equal_numbers,
        "wrongShape": gettext(way.wrong_shape),
        "bonus": way.bonus,
        "doublings": [1, 2, 4] if rules.with_kontra else [1],
        "rules": to_plain(rules),  # a waiting line keeps them
    }


def single_turn(deal: Deal) -> dict[str, object]:
    """For an entry that stands alone: a correction, or the calculator."""
    ahead = [Ahead(deal.bock, deal.ramsch_round)._asdict()]
    return {"dealer": deal.dealer, "out": deal.out, "ahead": ahead}


def state(partie: Partie, now: Progress) -> dict[str, object]:
    """What changes with every line."""
    this_round = zip(now.dealers[:-1], now.rounds, strict=False)
    return {
        "build": settings.BUILD,
        "version": partie.version,
        "closed": partie.closed,
        "length": partie.length,
        "no": now.no,
        "after": now.after,
        "afterVersion": now.last and now.last.version,
        "dealer": now.deal.dealer,
        "round": now.rounds[-1],
        "dealt": [dealer for dealer, number in this_round if number == now.rounds[-1]],
        "totals": now.totals,
        "ahead": [
            game._asdict() | {"note": ahead_note(now.ahead[index:])}
            for index, game in enumerate(now.ahead)
        ],
        "beaten": words.beaten(now.beaten, partie.names),
    }


def ahead_note(ahead: list[Ahead]) -> str:
    """Such as "Bock ×2: noch 3 Spiele, dann 3× Ramsch"."""
    first, left = ahead[0], len(list(takewhile(ahead[0].__eq__, ahead)))
    what = gettext("Ramsch round") if first.ramsch_round else f"Bock ×{first.bock}"
    note = ngettext("%(what)s: last game", "%(what)s: %(n)s games to go", left)
    note %= {"what": what, "n": left}
    later = Counter("Ramsch" if game.ramsch_round else "Bock" for game in ahead[left:])
    then = ", ".join(f"{count}× {kind}" for kind, count in later.items())
    return gettext("%(now)s, then %(later)s") % {"now": note, "later": then} if later else note


def _dealt(deal: Deal) -> dict[str, object]:
    return {"out": deal.out, "next": deal.clockwise[0], "roles": roles(deal)}


def _linear(shares: Callable[[int], Shares]) -> list[tuple[int, int]]:
    """Each share is `factor × value + bonus`, so two samples tell the browser all of it."""
    return [(one - zero, zero) for zero, one in zip(shares(0), shares(1), strict=True)]
