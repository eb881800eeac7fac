"""What tells phones apart, and the Partien that one has opened, which only its cookie knows."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from tafel.models import Partie

COOKIE = "partien"
MOST = 80
AGE = 400 * 24 * 60 * 60  # the longest that browsers allow


def phone_of(request: HttpRequest, partie: Partie) -> str:
    """From the secret that each phone has for its forms. It differs from Partie to Partie, so the
    database cannot tell where else a phone has been."""
    secret = request.META.get("CSRF_COOKIE", "")
    return salted_hmac("phone", f"{partie.pk} {secret}", algorithm="sha256").hexdigest()[:16]


def known_keys(request: HttpRequest) -> list[str]:
    return re.findall(r"[-_0-9A-Za-z]{22}", request.COOKIES.get(COOKIE, ""))[:MOST]


def remember(request: HttpRequest, response: HttpResponse, key: str) -> HttpResponse:
    keys = ".".join(list(dict.fromkeys([key, *known_keys(request)]))[:MOST])
    if keys != request.COOKIES.get(COOKIE):
        secure = request.is_secure()
        response.set_cookie(COOKIE, keys, AGE, secure=secure, httponly=True, samesite="Lax")
    return response
