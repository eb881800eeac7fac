from random import Random

import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from tafel.web.messages import SmallCookie, warn_of


@pytest.mark.parametrize("first", ["中", "a"])
def test_a_hundred_notices_fit_a_small_cookie_and_their_number_is_said(first):
    letters = Random(1).choices([chr(ord(first) + n) for n in range(26)], k=100 * 300)
    request, response = RequestFactory().get("/"), HttpResponse()
    request._messages = SmallCookie(request)
    warn_of(request, ["".join(letters[n::100]) for n in range(100)])
    request._messages.update(response)
    assert len(response.cookies["messages"].OutputString()) < 1024

    request.COOKIES["messages"] = response.cookies["messages"].value
    assert "100 Hinweise" in list(SmallCookie(request))[-1].message
