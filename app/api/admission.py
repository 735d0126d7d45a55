"""The limits on a request before it is read: how many are under way, and the size of its body."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import Message

from app.errors import BusyError, TooLargeError


@dataclass
class Lane:
    """Requests that share these limits."""

    max_requests: int
    max_bytes: int
    under_way: int = 0

    @asynccontextmanager
    async def admit(self, request: Request) -> AsyncIterator[Request]:
        """The request, with its whole body read."""
        if self.under_way >= self.max_requests:
            detail = f"{self.max_requests:,} requests are under way, which is the limit. Try again shortly."
            raise BusyError("too_many_requests", detail)
        self.under_way += 1
        try:
            yield _with_body(request, await self._body(request))
        finally:
            self.under_way -= 1

    async def _body(self, request: Request) -> bytes:
        self._check_size(int(request.headers.get("content-length", 0)))
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            self._check_size(len(body))
        return bytes(body)

    def _check_size(self, size: int) -> None:
        if size > self.max_bytes:
            detail = f"The body has {size:,} bytes or more, and the limit is {self.max_bytes:,}. Send it in parts."
            raise TooLargeError("body_too_large", detail)


@dataclass(frozen=True)
class Lanes:
    """Clients who upload or wait for jobs never crowd out those who tag."""

    domains: Lane
    tagging: Lane
    bundles: Lane

    def of(self, path: str) -> Lane:
        if path.endswith("/bundle"):
            return self.bundles
        return self.domains if path.startswith("/domains") else self.tagging


def _with_body(request: Request, body: bytes) -> Request:
    unread = [body]

    async def replay() -> Message:
        return {"type": "http.request", "body": unread.pop()} if unread else await request.receive()

    # `curl -d` calls its body a form. Routes take JSON or raw bytes, whatever the header says.
    MutableHeaders(scope=request.scope)["content-type"] = "application/json"
    return Request(request.scope, replay)
