"""One written line: looking at it, correcting it, striking it, inserting beside it."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from tafel.models import Partie, Right, StoredLine
from tafel.partie import mending
from tafel.partie.display import scripts
from tafel.partie.display.consequences import both_ways
from tafel.partie.display.entry import entry
from tafel.partie.line_form import read_mender
from tafel.partie.mending import LaterLinesDiffer, Mender
from tafel.partie.views import table
from tafel.rules.seating import Deal
from tafel.web import words
from tafel.web.fields import Fields, as_query, choice, flag, sent_again, text, uuid
from tafel.web.line_fields import line_fields, read_submission
from tafel.web.phone import phone_of, preference
from tafel.web.visit import ACTION, FORM, Visit, opens

SIDES = ("before", "after")


@opens(Partie, FORM)
def game(visit: Visit[Partie]) -> HttpResponse:
    partie, game, sent = visit.subject, _game(visit), visit.sent
    if not visit.is_post:
        return _correcting(visit, game, _opened_with(visit.query, line_fields(game.line)))

    def correct(mender: Mender) -> None:
        mending.correct(partie, game, read_submission(sent), mender, flag(sent, "present_rules"))

    return _mended(visit, correct) or _correcting(visit, game, sent)


@opens(Partie, FORM, Right.WRITE)
def insert(visit: Visit[Partie]) -> HttpResponse:
    partie, anchor, sent = visit.subject, _game(visit), visit.sent
    if not visit.is_post:
        return _inserting(visit, anchor, _opened_with(visit.query, Fields()))

    def insert(mender: Mender) -> None:
        side = choice(sent, "where", SIDES)
        mending.insert(partie, anchor, uuid(sent, "uid"), read_submission(sent), mender, side)

    return _mended(visit, insert) or _inserting(visit, anchor, sent)


@opens(Partie, ACTION)
def strike(visit: Visit[Partie]) -> HttpResponse:
    partie, game, struck = visit.subject, _game(visit), visit.route["struck"]
    if response := _mended(visit, lambda by: mending.set_struck(partie, game, struck, by)):
        return response
    if "later" not in visit.sent:  # the arrow on the Tafel, not the line's own page
        return table.answer(visit)
    return _correcting(visit, game, line_fields(game.line))


@opens(Partie, ACTION)
def revert(visit: Visit[Partie]) -> HttpResponse:
    partie, game = visit.subject, _game(visit)
    response = _mended(visit, lambda by: mending.revert(partie, game, by))
    return response or _correcting(visit, game, line_fields(game.line))


def _game(visit: Visit[Partie]) -> StoredLine:
    return get_object_or_404(visit.subject.games, uid=visit.route["uid"])


def _mended(visit: Visit[Partie], mend: Callable[[Mender], None]) -> HttpResponse | None:
    """Leads back to the Tafel, or first asks about the later lines. None after a refusal."""
    with visit.trying():
        try:
            mend(read_mender(visit.sent, phone_of(visit.request, visit.subject)))
        except LaterLinesDiffer as differ:
            again = sent_again(visit.sent, "later", "asked_at")
            return visit.show("later", again=again, **both_ways(differ, visit.subject.names))
        return visit.redirect("tafel")
    return None


def _correcting(visit: Visit[Partie], game: StoredLine, values: Fields) -> HttpResponse:
    partie, line, deck = visit.subject, game.line, preference(visit.request, "deck")
    present_rules = "present_rules" in visit.query or "present_rules" in visit.sent
    own, offered = line.deal.rules, mending.deal_to_correct(partie, line, True).rules
    had = words.rule_phrases(own).values()
    told = [words.told(each, partie.names, deck) for each in [*game.earlier_lines, line]]
    return _page(
        visit,
        game,
        mending.deal_to_correct(partie, line, present_rules),
        values,
        editable=visit.is_writer and not (partie.closed or game.struck),
        told=told.pop(),
        earlier=told[::-1],
        present_rules=present_rules,
        newer_rules=[each for each in words.rule_phrases(offered).values() if each not in had],
        here="?present_rules=1&" if present_rules else "?",
    )


def _inserting(visit: Visit[Partie], anchor: StoredLine, values: Fields) -> HttpResponse:
    partie = visit.subject
    side = "after" if "after" in (visit.query.get("where"), values.get("where")) else "before"
    deal = mending.deal_to_insert(partie, anchor, side)
    values = values.copy()
    values.setdefault("dealer", str(deal.dealer))
    values.setdefault("bock", str(deal.bock))
    if deal.ramsch_round and not visit.refusal and "face" not in visit.query:
        values["game"] = "ramsch"
    return _page(
        visit,
        anchor,
        deal,
        values,
        editable=not partie.closed,
        inserting=side,
        here=f"?where={side}&",
    )


def _page(
    visit: Visit[Partie], game: StoredLine, deal: Deal, values: Fields, **context: object
) -> HttpResponse:
    request, partie = visit.request, visit.subject
    face, shown = preference(request, "face"), deal
    if (dealer := text(values, "dealer")) in [str(n) for n in deal.lineup if n != deal.dealer]:
        shown = deal.dealt_by(int(dealer))
    return visit.show(
        "line",
        game=game,
        no=partie.games.filter(struck=False, position__lt=game.position).count() + 1,
        book=scripts.book(preference(request, "deck")),
        data={
            "table": scripts.table(deal, partie.names),
            "deal": scripts.dealt(deal),
            "version": partie.version if "inserting" in context else game.version,
            "face": face,
            "fields": as_query(values),
            "reason": visit.reason,
        },
        **entry(shown, partie.names, values, face) | context,
    )


def _opened_with(query: Fields, values: Fields) -> Fields:
    """Without JavaScript another face is a link, and starts blank but for the deal."""
    if "face" in query or "game" in query:
        dealt = {name: values.getlist(name) for name in ("dealer", "bock") if name in values}
        return Fields(dealt | {"game": query.getlist("game")})
    return values
