"""One written line: looking at it, correcting it, striking it, inserting beside it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from tafel.models import Partie, Right, StoredLine
from tafel.partie import mending
from tafel.partie.display import scripts
from tafel.partie.display.book import book
from tafel.partie.display.consequences import both_ways
from tafel.partie.display.entry import entry
from tafel.partie.line_form import mend, read_mender
from tafel.partie.mending import LaterLinesDiffer
from tafel.partie.views import table
from tafel.rules.seating import Deal
from tafel.web import words
from tafel.web.fields import Fields, as_query, sent_again, text
from tafel.web.line_fields import line_fields
from tafel.web.phone import phone_of, preference
from tafel.web.visit import ACTION, FORM, Visit, opens


@opens(Partie, FORM)
def game(visit: Visit[Partie]) -> HttpResponse:
    game = _game(visit)
    if not visit.is_post:
        return _correcting(visit, game, _opened_with(visit.query, line_fields(game.line)))
    return _mended(visit, "correct", game) or _correcting(visit, game, visit.sent)


@opens(Partie, FORM, Right.WRITE)
def insert(visit: Visit[Partie]) -> HttpResponse:
    anchor = _game(visit)
    if not visit.is_post:
        return _inserting(visit, anchor, _opened_with(visit.query, Fields()))
    return _mended(visit, "insert", anchor) or _inserting(visit, anchor, visit.sent)


@opens(Partie, ACTION)
def change(visit: Visit[Partie]) -> HttpResponse:
    """Strikes a line, restores it, or takes back its correction."""
    game, kind = _game(visit), visit.route["mend"]
    if response := _mended(visit, kind, game):
        return response
    if kind != "revert" and "later" not in visit.sent:  # the Tafel's arrow, not the line's page
        return table.answer(visit)
    return _correcting(visit, game, line_fields(game.line))


def _game(visit: Visit[Partie]) -> StoredLine:
    return get_object_or_404(visit.subject.games, uid=visit.route["uid"])


def _mended(visit: Visit[Partie], kind: str, game: StoredLine) -> HttpResponse | None:
    """Leads back to the Tafel, or first asks about the later lines. None after a refusal."""
    with visit.trying():
        try:
            mender = read_mender(visit.sent, phone_of(visit.request, visit.subject))
            mend(visit.subject, kind, game, visit.sent, mender)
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
        book=book(preference(request, "deck")),
        data={
            "seating": scripts.seating(deal, partie.names),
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
