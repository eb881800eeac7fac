"""The data from which the browser draws the Tafel, and carries on without a connection.

The scripts contain no constants of the rules and no messages: all come from here. The matching
types are in `js/types.d.ts`.
"""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.utils.translation import gettext, gettext_noop

from tafel.files.names import needs_whole_width, short_names
from tafel.models import Partie
from tafel.partie.display import board, entry, notices, step
from tafel.partie.display.board import ShownLine
from tafel.partie.progress import Progress
from tafel.rules import bock, limits, lines, ramsch, values
from tafel.rules.counting import Result, Shares, counting
from tafel.rules.plain import to_plain
from tafel.rules.seating import Deal
from tafel.web import words
from tafel.web.line_fields import INCOMPLETE

PHRASES = {
    "plays": board.PLAYS,
    "leads": gettext_noop("leads"),
    "deleted": gettext_noop("deleted"),
    "saved": gettext_noop("saved"),
    "waiting": gettext_noop("%(n)s not saved"),
    "offline": gettext_noop("no connection"),
    "unsaved": gettext_noop("waiting"),
    "not_stored": gettext_noop("This phone cannot store waiting games. Keep the page open."),
    "needs_connection": gettext_noop("No connection for that just now. You can go on entering."),
    "save_first": gettext_noop("That has to wait until every game is saved."),
    "undone": gettext_noop("Game %(no)s is taken back: %(numbers)s."),
    "undo": gettext_noop("Take back game %(no)s"),
    "entered_at": gettext_noop("entered %(time)s"),
    "back": step.BACK,
    "theirs": gettext_noop("Another phone entered game %(no)s: %(numbers)s."),
    "undo_old_table": gettext_noop(
        "Game %(no)s (%(numbers)s) was played with other people at the table. "
        "To enter it anew with them, correct it."
    ),
    "other_link": gettext_noop("That is not the new link to write to this Partie."),
}

WAITING = {
    "sending": gettext_noop("Not saved yet, and being sent now: %(games)s."),
    "sent": gettext_noop("These games were waiting on this phone, and are saved now: %(games)s."),
    "held": gettext_noop("Not saved yet, because the Tafel has a question: %(games)s."),
    "no_link": gettext_noop(
        "Not saved yet: %(games)s. Open the Partie’s present link to write on this phone, "
        "and they will be."
    ),
    "take_back": gettext_noop("a game taken back"),
    "put_back": gettext_noop("a game brought back"),
    "to_tafel": gettext_noop("To the Tafel"),
    "result_eingepasst": words.RESULTS[Result.PASSED],
}


def waiting_book() -> dict[str, object]:
    """Returns the limit and the messages that the start page needs to send waiting games."""
    said = {name: gettext(word) for name, word in WAITING.items()}
    return {"linesAtOnce": limits.LINES_AT_ONCE, "words": said}


def book(deck: str) -> dict[str, object]:
    """Returns the rules' constants and the translated messages, which are the same for every
    Partie."""
    reasons = values.IMPOSSIBLE | ramsch.IMPOSSIBLE | lines.REASONS | INCOMPLETE
    said = PHRASES | entry.PHRASES | notices.PHRASES | words.COUNT | words.STAGES | words.NOTES
    said |= {f"result_{result}": word for result, word in words.RESULTS.items()}
    return {
        "bases": values.BASES,
        "mostSpitzen": values.MOST_SPITZEN,
        "fixed": {"-".join(("null", *stages)): n for stages, n in values.NULL_VALUES.items()}
        | {values.Kind.REVOLUTION: values.REVOLUTION_VALUE},
        "stages": values.STAGES,
        "bids": values.BIDS,
        "augen": {
            "schneider": values.SCHNEIDER_AUGEN,
            "toWin": values.AUGEN_TO_WIN,
            "all": values.ALL_AUGEN,
        },
        "durchmarsch": ramsch.DURCHMARSCH_VALUE,
        "mostPoints": lines.MAX_POINTS,
        "mostStacked": bock.MOST_STACKED,
        "mostWaiting": bock.MOST_WAITING,
        "linesAtOnce": limits.LINES_AT_ONCE,
        "reasons": {name: gettext(reason) for name, reason in reasons.items()},
        "words": {name: gettext(word) for name, word in said.items()}
        | {kind: words.kind_name(kind, deck) for kind in values.Kind},
    }


def table(deal: Deal, names: Mapping[int, str]) -> dict[str, object]:
    """Returns the names, deals and scoring, which change only with the line-up or the rules."""
    way, rules = counting(deal.rules), deal.rules
    deals = [deal.dealt_by(dealer) for dealer in deal.lineup]
    short = short_names(names, len(deal.lineup))
    return {
        "names": names,
        "shortNames": short,
        "wideColumns": needs_whole_width([short[seat] for seat in deal.lineup]),
        "lineup": deal.lineup,
        "rules": to_plain(rules),
        "deals": {each.dealer: {"out": each.out, "roles": board.roles(each)} for each in deals},
        "shares": {
            "won": _linear(way.won),
            "lost": _linear(lambda n: way.lost(n, lines.times_lost(False, rules), deal)),
            "lostHand": _linear(lambda n: way.lost(n, lines.times_lost(True, rules), deal)),
            "ramsch": _linear(way.ramsch),
            "durchmarsch": _linear(way.durchmarsch),
        },
        "shapes": way.shapes,
        "ramschShapes": sorted(way.ramsch_shapes),
        "equalNumbers": way.equal_numbers,
        "wrongShape": gettext(way.wrong_shape),
        "bonus": way.bonus,
    }


def dealt(deal: Deal) -> dict[str, object]:
    """Returns the deal for an entry form outside the Tafel: a correction, or the calculator."""
    return {
        "dealer": deal.dealer,
        "out": deal.out,
        "bock": deal.bock,
        "ramschRound": deal.ramsch_round,
    }


def tafel(partie: Partie, now: Progress, shown: list[ShownLine], phone: str) -> dict[str, object]:
    """Returns the Partie's current state, with the lines in `shown`."""
    note, bierlachs = step.step_note(partie, now, phone), notices.bierlachs(partie, now)
    return {
        "build": settings.BUILD,
        "version": partie.version,
        "closed": partie.closed,
        "revanche": partie.watch_next,
        "series": now.series._asdict(),
        "laterLength": partie.later_length,
        "step": note._asdict() if note else None,
        "table": table(now.deal, partie.names),
        "rulesSentence": words.rules_sentence(partie.rules),
        "dealer": now.deal.dealer,
        "rounds": now.course.schedule.rounds,
        "bockCalled": partie.bock_called,
        "beaten": bierlachs.beaten,
        "bierlachsFrom": bierlachs.anew_from,
        "paper": notices.paper_note(partie),
        "places": [each._asdict() for each in notices.places(partie, now)],
        "lines": [_compact(line) for line in shown],
    }


def _compact(line: ShownLine) -> dict[str, object]:
    """Returns the line as a dict, without the fields that have their default value."""
    defaults = ShownLine._field_defaults.items()
    return {name: value for name, value in line._asdict().items() if (name, value) not in defaults}


def _linear(shares: Callable[[int], Shares]) -> list[tuple[int, int]]:
    """Returns (factor, bonus) for each share; the browser computes factor × value + bonus."""
    return [(one - zero, zero) for zero, one in zip(shares(0), shares(1), strict=True)]
