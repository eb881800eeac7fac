"""The Partien that a phone has opened. Only the phone knows them: the list is a cookie."""

import re

from django.http import HttpRequest, HttpResponse

COOKIE = "partien"
MOST = 80
AGE = 400 * 24 * 60 * 60  # the longest that browsers allow


def known_keys(request: HttpRequest) -> list[str]:
    return re.findall(r"[-_0-9A-Za-z]{22}", request.COOKIES.get(COOKIE, ""))[:MOST]


def remember(request: HttpRequest, response: HttpResponse, key: str) -> HttpResponse:
    keys = ".".join(list(dict.fromkeys([key, *known_keys(request)]))[:MOST])
    if keys != request.COOKIES.get(COOKIE):
        secure = request.is_secure()
        response.set_cookie(COOKIE, keys, AGE, secure=secure, httponly=True, samesite="Lax")
    return response
