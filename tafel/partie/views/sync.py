"""The Tafel's script and the server: the outbox goes up, and what is new comes down."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext

from tafel.models import Partie
from tafel.partie.batch import Withdrawal, read_parcel
from tafel.partie.display import board, scripts
from tafel.partie.display.question import worded
from tafel.partie.progress import shared_progress
from tafel.partie.reconciling import Unusable, bring_back, receive, withdraw
from tafel.rules.refusal import Refusal
from tafel.web import words
from tafel.web.access import writable
from tafel.web.answers import form_page, status
from tafel.web.phone import phone_of
from tafel.web.preferences import preference


@form_page
def sync(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        if partie := Partie.find(key):
            return JsonResponse(_news(request, partie, key))
        # Asked with the permanent id, this tells a replaced link from a deleted Partie.
        return JsonResponse({"exists": Partie.with_permanent_id(key).exists()}, status=404)
    partie = writable(key)
    try:
        parcel = read_parcel(request.body)
        if parcel.withdrawn:
            _withdraw(partie, parcel.withdrawn)
        question = receive(partie, parcel.batch(phone_of(request, partie)))
    except Refusal as refusal:
        partie = writable(key)  # as it is stored, not as the refused change left it
        content = _news(request, partie, key) | {"reason": words.reason(refusal, partie.names)}
        if isinstance(refusal, Unusable):
            content["unusable"] = refusal.uid
        return JsonResponse(content, status=status(refusal))
    if question:  # and no news: until it is answered, the phone goes on with its own list
        return JsonResponse({"question": worded(question, partie, preference(request, "deck"))})
    return JsonResponse(_news(request, partie, key))


def _withdraw(partie: Partie, withdrawal: Withdrawal) -> None:
    try:
        if withdrawal.back:
            bring_back(partie, withdrawal.uid)
        else:
            withdraw(partie, withdrawal.uid, withdrawal.version)
    except Refusal as refusal:
        if status(refusal) == 429:
            raise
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
        lines = board.shown_lines(now, deck, phone, seen)
        content |= {"tafel": scripts.tafel(partie, now, lines, phone), "since": seen}
    return content
