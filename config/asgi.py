"""Django, with the stream of live updates beside it."""

import gc
import os

import django
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config import process  # noqa: E402
from config.handler import QueuingHandler  # noqa: E402 (the models need Django set up)
from tafel.rules import limits  # noqa: E402
from tafel.web import live  # noqa: E402

process.end_with_the_parent()
live.watcher.room = process.room_for_streams()
django_application = QueuingHandler()
get_resolver().check()  # load the views now, so that the first request is not slow
gc.freeze()  # keeps Django's own objects out of full collections, which stall requests


async def application(scope: live.Message, receive: live.Receive, send: live.Send) -> None:
    if scope["type"] != "http":
        return
    if scope["method"] == "GET" and (match := live.ROUTE.fullmatch(scope["path"])):
        await live.stream(match["kind"], match["key"], receive, send)
    else:
        await django_application(scope, capped(receive, scope["path"]), send)


def capped(receive: live.Receive, path: str) -> live.Receive:
    """Stops reading a request's body at the size limit, before Django spools all of it to disk."""
    size, most = 0, max(limits.of_request(path)[0], limits.UPLOAD_BYTES)

    async def receive_capped() -> live.Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        return {**message, "more_body": False} if size > most else message

    return receive_capped
