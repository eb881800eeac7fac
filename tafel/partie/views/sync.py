"""The Tafel's script and the server: the outbox goes up, and what is new comes down."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from tafel.models import Partie
from tafel.partie.batch import Withdrawal, read_parcel
from tafel.partie.display import board, scripts
from tafel.partie.display.question import worded
from tafel.partie.progress import shared_progress
from tafel.partie.reconciling import Unusable, bring_back, receive, withdraw
from tafel.rules.limits import TooMany
from tafel.rules.refusal import Refusal
from tafel.web import words
from tafel.web.phone import phone_of, preference
from tafel.web.visit import ACTION, FORM, Visit, opens


@require_http_methods(FORM)
def sync(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        return _receive(request, key)
    if partie := Partie.find(key):
        return JsonResponse(_news(request, partie, key))
    # Asked with the permanent id, this tells a replaced link from a deleted Partie.
    return JsonResponse({"exists": Partie.with_permanent_id(key).exists()}, status=404)


@opens(Partie, ACTION)
def _receive(visit: Visit[Partie]) -> HttpResponse:
    request, partie = visit.request, visit.subject
    with visit.trying():
        parcel = read_parcel(request.body)
        if parcel.withdrawn:
            _withdraw(partie, parcel.withdrawn)
        if question := receive(partie, parcel.batch(phone_of(request, partie))):
            # No news goes with it: until it is answered, the phone goes on with its own list.
            return JsonResponse({"question": worded(question, partie, preference(request, "deck"))})
    content = _news(request, partie, visit.key)
    if visit.refusal:
        content["reason"] = visit.reason
    if isinstance(visit.refusal, Unusable):
        content["unusable"] = visit.refusal.uid
    return JsonResponse(content, status=visit.status)


def _withdraw(partie: Partie, withdrawal: Withdrawal) -> None:
    try:
        if withdrawal.back:
            bring_back(partie, withdrawal.uid)
        else:
            withdraw(partie, withdrawal.uid, withdrawal.version)
    except TooMany:
        raise
    except Refusal as refusal:
        cause = words.reason(refusal, partie.names)
        said = gettext("The game could not be taken back. %(cause)s")
        if withdrawal.back:
            said = gettext("The game could not be brought back. %(cause)s")
        raise Refusal(said, cause=cause) from refusal


def _news(request: HttpRequest, partie: Partie, key: str) -> dict[str, object]:
    """What a page lacks that shows version `since`: nothing, the newest lines, or all of them."""
    since = request.GET.get("since", "")
    seen = int(since) if since.isdecimal() and len(since) < 10 else 0
    content: dict[str, object] = {"id": partie.permanent_id, "writer": key == partie.write_key}
    if seen != partie.version:
        seen = seen if partie.redrawn <= seen < partie.version else 0
        now, deck = shared_progress(partie), preference(request, "deck")
        phone = phone_of(request, partie)
        lines = board.shown_lines(now, partie.names, deck, phone, seen)
        content |= {"tafel": scripts.tafel(partie, now, lines, phone), "since": seen}
    return content
