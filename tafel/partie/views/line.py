"""One written line: looking at it, correcting it, striking it, inserting beside it."""

from collections.abc import Callable
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from tafel.models import Partie, StoredLine
from tafel.partie import mending
from tafel.partie.display import scripts
from tafel.partie.display.consequences import both_ways
from tafel.partie.display.entry import entry
from tafel.partie.line_form import read_mender
from tafel.partie.mending import LaterLinesDiffer, Mender
from tafel.partie.views import table
from tafel.rules.refusal import Refusal
from tafel.rules.seating import Deal
from tafel.web import words
from tafel.web.access import is_writer, key_of, readable, writable
from tafel.web.answers import form_page, show
from tafel.web.fields import Fields, as_query, choice, flag, sent_again, text, uuid
from tafel.web.line_fields import line_fields, read_submission
from tafel.web.phone import phone_of
from tafel.web.preferences import preference

SIDES = ("before", "after")


@form_page
def game(request: HttpRequest, key: str, uid: UUID) -> HttpResponse:
    partie = writable(key) if request.method == "POST" else readable(key)
    game = get_object_or_404(partie.games, uid=uid)
    if request.method != "POST":
        return _correcting(request, partie, game, _opened_with(request, line_fields(game.line)))

    def correct(mender: Mender) -> None:
        present_rules = flag(request.POST, "present_rules")
        mending.correct(partie, game, read_submission(request.POST), mender, present_rules)

    try:
        return _mended(request, partie, correct)
    except Refusal as refusal:
        return _correcting(request, partie, game, request.POST, refusal)


@form_page
def insert(request: HttpRequest, key: str, uid: UUID) -> HttpResponse:
    partie = writable(key)
    anchor = get_object_or_404(partie.games, uid=uid)
    if request.method != "POST":
        return _inserting(request, partie, anchor, _opened_with(request, Fields()))
    sent = request.POST

    def insert(mender: Mender) -> None:
        side = choice(sent, "where", SIDES)
        mending.insert(partie, anchor, uuid(sent, "uid"), read_submission(sent), mender, side)

    try:
        return _mended(request, partie, insert)
    except Refusal as refusal:
        return _inserting(request, partie, anchor, sent, refusal)


@require_POST
def strike(request: HttpRequest, key: str, uid: UUID, struck: bool) -> HttpResponse:
    partie = writable(key)
    game = get_object_or_404(partie.games, uid=uid)
    try:
        return _mended(request, partie, lambda by: mending.set_struck(partie, game, struck, by))
    except Refusal as refusal:
        if "later" not in request.POST:  # the arrow on the Tafel, not the line's own page
            return table.answer(request, partie, key, refusal)
        return _correcting(request, partie, game, line_fields(game.line), refusal)


@require_POST
def revert(request: HttpRequest, key: str, uid: UUID) -> HttpResponse:
    partie = writable(key)
    game = get_object_or_404(partie.games, uid=uid)
    try:
        return _mended(request, partie, lambda by: mending.revert(partie, game, by))
    except Refusal as refusal:
        return _correcting(request, partie, game, line_fields(game.line), refusal)


def _mended(request: HttpRequest, partie: Partie, mend: Callable[[Mender], None]) -> HttpResponse:
    """Back to the Tafel, or first the question about the later lines."""
    try:
        mend(read_mender(request.POST, phone_of(request, partie)))
    except LaterLinesDiffer as differ:
        again = sent_again(request.POST, "later", "asked_at")
        return show(request, "later", partie, again=again, **both_ways(differ, partie.names))
    return table.answer(request, partie, key_of(request))


def _correcting(
    request: HttpRequest,
    partie: Partie,
    game: StoredLine,
    values: Fields,
    refusal: Refusal | None = None,
) -> HttpResponse:
    line, deck = game.line, preference(request, "deck")
    present_rules = "present_rules" in request.GET or "present_rules" in request.POST
    own, offered = line.deal.rules, mending.deal_to_correct(partie, line, True).rules
    had = words.rule_phrases(own).values()
    told = [words.told(each, partie.names, deck) for each in [*game.earlier_lines, line]]
    return _page(
        request,
        partie,
        game,
        mending.deal_to_correct(partie, line, present_rules),
        values,
        refusal,
        editable=is_writer(request, partie) and not (partie.closed or game.struck),
        told=told.pop(),
        earlier=told[::-1],
        present_rules=present_rules,
        newer_rules=[each for each in words.rule_phrases(offered).values() if each not in had],
        here="?present_rules=1&" if present_rules else "?",
    )


def _inserting(
    request: HttpRequest,
    partie: Partie,
    anchor: StoredLine,
    values: Fields,
    refusal: Refusal | None = None,
) -> HttpResponse:
    side = "after" if "after" in (request.GET.get("where"), values.get("where")) else "before"
    deal = mending.deal_to_insert(partie, anchor, side)
    values = values.copy()
    values.setdefault("dealer", str(deal.dealer))
    values.setdefault("bock", str(deal.bock))
    if deal.ramsch_round and not refusal and "face" not in request.GET:
        values["game"] = "ramsch"
    return _page(
        request,
        partie,
        anchor,
        deal,
        values,
        refusal,
        editable=not partie.closed,
        inserting=side,
        uid=uuid4(),
        here=f"?where={side}&",
    )


def _page(
    request: HttpRequest,
    partie: Partie,
    game: StoredLine,
    deal: Deal,
    values: Fields,
    refusal: Refusal | None,
    **context: object,
) -> HttpResponse:
    face, shown = preference(request, "face"), deal
    if (dealer := text(values, "dealer")) in [str(n) for n in deal.lineup if n != deal.dealer]:
        shown = deal.dealt_by(int(dealer))
    return show(
        request,
        "line",
        partie,
        refusal,
        game=game,
        no=partie.games.filter(struck=False, position__lt=game.position).count() + 1,
        book=scripts.book(preference(request, "deck")),
        data={
            "table": scripts.table(deal, partie.names),
            "deal": scripts.dealt(deal),
            "version": partie.version if "inserting" in context else game.version,
            "face": face,
            "fields": as_query(values),
            "reason": words.reason(refusal, partie.names) if refusal else "",
        },
        **entry(shown, partie.names, values, face) | context,
    )


def _opened_with(request: HttpRequest, values: Fields) -> Fields:
    """Without JavaScript another face is a link, and starts blank but for the deal."""
    if "face" in request.GET or "game" in request.GET:
        dealt = {name: values.getlist(name) for name in ("dealer", "bock") if name in values}
        return Fields(dealt | {"game": request.GET.getlist("game")})
    return values
