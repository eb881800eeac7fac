"""What the page after a redirect has to say. It travels in a cookie."""

from collections.abc import Sequence

from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext

MOST_NOTICES, NOTICE_LENGTH = 3, 200


class SmallCookie(CookieStorage):
    """nginx gives all headers of an answer 4 kB, and a phone's links take nearly half of that."""

    max_cookie_size = 900


def warn_of(request: HttpRequest, notices: Sequence[str]) -> None:
    for notice in notices[:MOST_NOTICES]:
        messages.warning(request, Truncator(notice).chars(NOTICE_LENGTH))
    if len(notices) > MOST_NOTICES:
        said = gettext("There are %(n)s notices in all. A new preview of the file shows them.")
        messages.warning(request, said % {"n": len(notices)})
