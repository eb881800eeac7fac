"""Django on a few threads that last, for which requests queue in the order of their arrival.

Django's own ASGI handler gives each request a new thread, and with it a new database connection.
In a full hall those would all run at once, and each of them slowly.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix

from tafel.rules import limits


class QueuingHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Two pools, so that pages still load while all writers wait for the database.
        self.readers = ThreadPoolExecutor(limits.READING_THREADS)
        self.writers = ThreadPoolExecutor(limits.WRITING_THREADS)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)  # a slow phone holds no thread
        except RequestAborted:
            return
        threads = self.writers if scope["method"] == "POST" else self.readers
        with body:
            answering = threads.submit(self.answer, scope, body, monotonic())
            response = await asyncio.wrap_future(answering)
        await self.send_response(response, send)

    def answer(self, scope: dict[str, Any], body: IO[bytes], arrived: float) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, response = self.create_request(scope, body)
        if request:
            request.META["SECONDS_QUEUED"] = monotonic() - arrived
            response = self.get_response(request)
        assert response
        if isinstance(response, StreamingHttpResponse):  # a static file, which is closed next
            response.streaming_content = list(response)
        response.close()
        return response
