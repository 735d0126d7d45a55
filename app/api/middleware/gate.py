"""What every request passes before it is routed: its key, and the limits on load and on its body."""

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.api.access import Guard
from app.api.problems import problem
from app.api.routes import health
from app.errors import BusyError, TooLargeError
from app.settings import Settings
from models.errors import SlotsmithError


class Gate:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._guard = Guard(settings)
        # Requests that tag have a bound of their own, so that clients who wait for jobs never crowd them out.
        self.under_way = {True: 0, False: 0}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        uploads = scope["path"].startswith("/domains")
        self.under_way[uploads] += 1
        try:
            await self._serve(Request(scope, receive), uploads, send)
        finally:
            self.under_way[uploads] -= 1

    async def _serve(self, request: Request, uploads: bool, send: Send) -> None:
        scope, settings = request.scope, self._settings
        try:
            request.state.right, request.state.under_way = self._guard.admit(request), self.under_way
            if self.under_way[uploads] > settings.max_requests and scope["path"] not in health.PATHS:
                detail = f"{settings.max_requests:,} requests are under way, which is the limit. Try again shortly."
                raise BusyError("too_many_requests", detail)
            unread = [await _body(request, settings.max_upload_bytes if uploads else settings.max_tag_bytes)]
        except SlotsmithError as error:
            return await problem(error)(scope, request.receive, send)
        except ClientDisconnect:
            return None
        # `curl -d` calls its body a form. Routes take JSON or raw bytes, whatever the header says.
        MutableHeaders(scope=scope)["content-type"] = "application/json"

        async def replay() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await request.receive()

        return await self._app(scope, replay, send)


async def _body(request: Request, limit: int) -> bytes:
    size, chunks = int(request.headers.get("content-length", 0)), []
    if size <= limit:
        size = 0
        async for chunk in request.stream():
            chunks.append(chunk)
            if (size := size + len(chunk)) > limit:
                break
    if size > limit:
        detail = f"The body has {size:,} bytes or more, and the limit is {limit:,}. Send it in parts."
        raise TooLargeError("body_too_large", detail)
    return b"".join(chunks)
