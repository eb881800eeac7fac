"""What tells phones apart, and what only their cookies know: opened links, and preferences."""

import re

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from tafel.models import KEY_BYTES, Partie, new_key

COOKIE = "partien"
SECRET = "phone"
MOST = 80
AGE = 400 * 24 * 60 * 60  # the longest that browsers allow
# How a phone likes the Tafel, each in a cookie of its name. The default comes first.
PREFERENCES = {
    "face": ("calculator", "pad"),
    "deck": ("french", "german"),
    "size": ("normal", "large"),
}


def phone_of(request: HttpRequest, partie: Partie) -> str:
    """The phone's id, made from its CSRF secret. It differs from Partie to Partie, so the
    database cannot tell where else a phone has been."""
    secret = request.META.get("CSRF_COOKIE", "")
    return salted_hmac("phone", f"{partie.pk} {secret}", algorithm="sha256").hexdigest()[:16]


def replacement_for(request: HttpRequest, key: str) -> str:
    """The key that this phone gets when it replaces that one. It is the same each time that it
    asks, so an answer may be lost; and nobody can work it out without the phone's secret."""
    return _derived_key(key, request.COOKIES.get(SECRET) or new_key())


def key_from(request: HttpRequest, form: str) -> str:
    """The key for what this form makes. It is the same each time that this phone sends the form."""
    return _derived_key(form, request.META.get("CSRF_COOKIE", ""))


def _derived_key(seed: str, secret: str) -> str:
    digest = salted_hmac("link", f"{seed} {secret}", algorithm="sha256").digest()
    return urlsafe_base64_encode(digest[:KEY_BYTES])


def known_keys(request: HttpRequest) -> list[str]:
    """The keys in the phone's cookie, and their replacements in case an answer was lost."""
    keys = _remembered(request)
    return keys + [replacement_for(request, key) for key in keys]


def remember(request: HttpRequest, response: HttpResponse, *keys: str) -> HttpResponse:
    """Adds keys to the phone's cookie. It is set anew each time, as browsers let it run out."""
    kept = list(dict.fromkeys([*keys, *_remembered(request)]))[:MOST]
    if not kept:
        return response
    cookies = {COOKIE: ".".join(kept), SECRET: request.COOKIES.get(SECRET) or new_key()}
    for name, value in cookies.items():
        secure = request.is_secure()
        response.set_cookie(name, value, AGE, secure=secure, httponly=True, samesite="Lax")
    return response


def _remembered(request: HttpRequest) -> list[str]:
    return re.findall(r"[-_0-9A-Za-z]{22}", request.COOKIES.get(COOKIE, ""))[:MOST]


def preference(request: HttpRequest, name: str) -> str:
    value = request.COOKIES.get(name, "")
    return value if value in PREFERENCES[name] else PREFERENCES[name][0]


def pointer(partie: Partie, key: str) -> dict[str, object]:
    """Enough for a phone to tell whether its copy of the Partie is up to date."""
    return {
        "id": partie.permanent_id,
        "url": reverse("tafel", args=[key]),
        "writer": key == partie.write_key,
        "version": partie.version,
        "at": partie.touched,
    }
