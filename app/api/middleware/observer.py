"""Gives each request an id and an answer, whatever fails, and notes it for the log."""

import asyncio
import logging
import re
import time
from random import getrandbits

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from slotsmith.app.api.problems import problem
from slotsmith.app.api.request_log import RequestLog, Served
from slotsmith.app.errors import NotReadyError
from slotsmith.app.logs import request_id
from slotsmith.models.errors import SlotsmithError

_UNANSWERED = 499  # Logs and metrics give this status when the client went away.
_LARGE_ANSWER = 2**16
_ID = re.compile(rb"[\w.:-]{1,128}")

log = logging.getLogger("slotsmith")


class Observer:
    def __init__(self, app: ASGIApp, request_log: RequestLog) -> None:
        self._app, self._request_log = app, request_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        given = dict(scope["headers"]).get(b"x-request-id")
        request_id.set(identity := given.decode() if given and _ID.fullmatch(given) else f"{getrandbits(64):016x}")
        start, status = time.perf_counter(), _UNANSWERED

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", identity.encode())]
            if len(message.get("body", b"")) > _LARGE_ANSWER and not message.get("more_body"):
                await send({**message, "more_body": True})
                message = {"type": "http.response.body"}  # uvicorn sends this only once the client has read the rest.
            await send(message)

        try:
            await self._app(scope, receive, sending)
        except ClientDisconnect:
            pass
        except asyncio.CancelledError:  # The server's time for shutting down is over.
            if status == _UNANSWERED:
                detail = "The service stopped before it had finished this request. Send it again."
                await problem(NotReadyError("shutting_down", detail))(scope, receive, sending)
        except Exception as error:
            log.exception("A request failed.")
            detail = f"The service met an unexpected {type(error).__name__}. Its log has more, under {identity}."
            if status == _UNANSWERED:
                await problem(SlotsmithError("internal_error", detail), 500)(scope, receive, sending)
        route, seconds = getattr(scope.get("route"), "path", "other"), time.perf_counter() - start
        self._request_log.add(Served(identity, scope["method"], scope["path"][:200], route, status, seconds))
