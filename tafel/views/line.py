"""One written line: looking at it, correcting it, striking it, inserting before it."""

from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from tafel import words
from tafel.display import scripts
from tafel.display.entry import entry
from tafel.forms.fields import Fields, as_query, number, text, uuid
from tafel.forms.line import line_fields, read_said
from tafel.middleware import preference
from tafel.models import Game, Partie, writing
from tafel.rules.refusal import Refusal
from tafel.views import table
from tafel.views.access import is_writer, readable, writable
from tafel.views.answers import form_page, show


@form_page
def game(request: HttpRequest, key: str, uid: UUID) -> HttpResponse:
    partie = writable(key) if request.method == "POST" else readable(key)
    game = get_object_or_404(partie.games, uid=uid)
    if request.method != "POST":
        return page(request, partie, game, _opened_with(request, line_fields(game.line)))
    try:
        writing.correct(partie, game, read_said(request.POST), number(request.POST, "version"))
    except Refusal as refusal:
        return page(request, partie, game, request.POST, refusal)
    return redirect("tafel", key)


@form_page
def insert(request: HttpRequest, key: str, uid: UUID) -> HttpResponse:
    partie = writable(key)
    before = get_object_or_404(partie.games, uid=uid)
    if request.method != "POST":
        dealer, bock = writing.forgotten_dealer(before), before.bock
        dealt = Fields({"dealer": [str(dealer)], "bock": [str(bock)]})
        return page(request, partie, before, _opened_with(request, dealt), inserting=True)
    try:
        writing.insert(partie, before, uuid(request.POST, "uid"), read_said(request.POST))
    except Refusal as refusal:
        return page(request, partie, before, request.POST, refusal, inserting=True)
    return redirect("tafel", key)


@require_POST
def strike(request: HttpRequest, key: str, uid: UUID, struck: bool) -> HttpResponse:
    partie = writable(key)
    game = get_object_or_404(partie.games, uid=uid)
    try:
        writing.set_struck(partie, game, struck, number(request.POST, "version"))
    except Refusal as refusal:
        return table.answer(request, partie, key, refusal)
    return table.answer(request, partie, key)


@require_POST
def revert(request: HttpRequest, key: str, uid: UUID) -> HttpResponse:
    partie = writable(key)
    game = get_object_or_404(partie.games, uid=uid)
    try:
        writing.revert(partie, game, number(request.POST, "version"))
    except Refusal as refusal:
        return page(request, partie, game, line_fields(game.line), refusal)
    return redirect("tafel", key)


def page(
    request: HttpRequest,
    partie: Partie,
    game: Game,
    values: Fields,
    refusal: Refusal | None = None,
    inserting: bool = False,
) -> HttpResponse:
    deck, deal = preference(request, "deck"), game.line.deal
    shown = deal
    if (dealer := text(values, "dealer")) in [str(n) for n in deal.lineup if n != deal.dealer]:
        shown = deal.dealt_by(int(dealer))
    told = [words.told(line, partie.names, deck) for line in [*game.earlier_lines, game.line]]
    return show(
        request,
        "line",
        partie,
        refusal,
        game=game,
        no=partie.games.filter(struck=False, position__lt=game.position).count() + 1,
        told=told.pop(),
        earlier=told[::-1],
        inserting=inserting,
        uid=uuid4(),
        editable=not partie.closed
        and (inserting or not game.struck)
        and is_writer(request, partie),
        book=scripts.book(deck),
        data={
            "table": scripts.table(deal, partie.names),
            "deal": scripts.dealt(deal),
            "version": game.version,
            "face": preference(request, "face"),
            "fields": as_query(values),
            "reason": words.reason(refusal, partie.names) if refusal else "",
        },
        **entry(shown, partie.names, values, preference(request, "face")),
    )


def _opened_with(request: HttpRequest, values: Fields) -> Fields:
    """Without JavaScript another face is a link, and starts blank but for the deal."""
    if "face" in request.GET or "game" in request.GET:
        dealt = {name: values.getlist(name) for name in ("dealer", "bock")}
        return Fields(dealt | {"game": request.GET.getlist("game")})
    return values
