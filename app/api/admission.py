"""Limits a request before its route sees it, by its body's size and pace, and by how many others are under way."""

import asyncio
from weakref import WeakValueDictionary

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive

from slotsmith.app.errors import BusyError, TooLargeError, TooSlowError
from slotsmith.app.keys.callers import Caller
from slotsmith.app.keys.shares import Shares
from slotsmith.app.settings import Settings

ARRIVED = "slotsmith.arrived"  # The connection sets this key of a scope once all of the request is in memory.
_SMALL_BODY = 16_000  # A body of this size is never refused for lack of room.
_SLOWEST_BYTES_A_SECOND = 4000
_AT_WORK_A_CUSTOMER = 4
_BUNDLES_AT_ONCE = 4  # Each bundle is in memory several times over.


class Lane:
    """Holds a group of requests to shared limits."""

    def __init__(self, places: int, max_bytes: int, *, bodies: int, read_seconds: int) -> None:
        """The lane has room for as many bytes as `bodies` bodies of the largest size."""
        self.places, self.room = Shares(places), Shares(bodies * max_bytes)
        self.max_bytes, self.read_seconds = max_bytes, read_seconds


class Admission:
    """Holds what one request has taken of a lane, until `release`.

    A request takes a place only once it has arrived, so a silent client holds none.
    """

    _room: tuple[Caller, int] | None = None
    _placed: Caller | None = None
    _at_work: asyncio.Semaphore | None = None

    def __init__(self, lane: Lane) -> None:
        self._lane = lane

    async def read(self, request: Request, caller: Caller) -> bytes:
        """Returns the whole body. Each byte earns a little more time, but no silence may pass the limit."""
        if request.scope.get(ARRIVED):
            return self._taken(await request.receive(), 0, caller)
        self._check_size(int(request.headers.get("content-length", 0)))
        clock, seconds, more = asyncio.get_running_loop(), self._lane.read_seconds, True
        chunks, size, deadline = [], 0, clock.time() + seconds
        while more:
            try:
                async with asyncio.timeout_at(deadline):
                    message = await request.receive()
            except TimeoutError:
                detail = f"The body came too slowly, or stopped for {seconds} seconds. Send it again."
                raise TooSlowError("request_timeout", detail) from None
            chunks.append(chunk := self._taken(message, size, caller))
            size, more = size + len(chunk), message.get("more_body", False)
            deadline = min(deadline + len(chunk) / _SLOWEST_BYTES_A_SECOND, clock.time() + seconds)
        return b"".join(chunks)

    def take_place(self, caller: Caller) -> None:
        if not self._lane.places.take(caller):
            raise BusyError("too_many_requests", "Too many requests are under way. Try again shortly.")
        self._placed = caller

    async def start_work(self, at_work: asyncio.Semaphore) -> None:
        await at_work.acquire()
        self._at_work = at_work

    def step_aside(self) -> None:
        """Lets the customer's next request start, while this one only waits."""
        if self._at_work:
            self._at_work.release()
            self._at_work = None

    def release(self) -> None:
        self.step_aside()
        if self._placed:
            self._lane.places.give_back(self._placed)
        if self._room:
            self._lane.room.give_back(*self._room)

    def _taken(self, message: Message, earlier: int, caller: Caller) -> bytes:
        """Takes room for a chunk that follows so many `earlier` bytes."""
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        chunk: bytes = message.get("body", b"")
        self._check_size(size := earlier + len(chunk))
        if size > _SMALL_BODY:
            if not self._lane.room.take(caller, len(chunk)):
                raise BusyError("too_many_requests", "Too many large requests are under way. Try again shortly.")
            self._room = caller, len(chunk) + (self._room[1] if self._room else 0)
        return chunk

    def _check_size(self, size: int) -> None:
        if size > (limit := self._lane.max_bytes):
            detail = f"The body has {size:,} bytes or more, and the limit is {limit:,}. Send it in parts."
            raise TooLargeError("body_too_large", detail)


class Lanes:
    """Keeps separate lanes, so that clients who upload, poll jobs or read mappings never crowd out those who tag."""

    def __init__(self, settings: Settings) -> None:
        places, seconds = settings.max_requests, settings.read_seconds
        self.tagging = Lane(places, settings.max_tag_bytes, bodies=16, read_seconds=seconds)
        self._domains = Lane(places, settings.max_upload_bytes, bodies=8, read_seconds=seconds)
        self._bundles = Lane(_BUNDLES_AT_ONCE, settings.max_bundle_bytes, bodies=4, read_seconds=seconds)
        self._at_work: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._others = Lane(places, settings.max_tag_bytes, bodies=4, read_seconds=seconds)

    def at_work(self, caller: Caller) -> asyncio.Semaphore:
        """Returns the semaphore on which a customer's requests wait, except those that tag.

        It bounds the customer's threads, connections and memory.
        """
        return self._at_work.setdefault(caller.key_id, asyncio.Semaphore(_AT_WORK_A_CUSTOMER))

    def of(self, path: str) -> Lane:
        if path.startswith(("/tag", "/rasa/")):
            return self.tagging
        if path.endswith("/bundle"):
            return self._bundles
        return self._domains if path.startswith("/domains") else self._others


def replaying(request: Request, body: bytes) -> Receive:
    unread = [body]

    async def replay() -> Message:
        return {"type": "http.request", "body": unread.pop()} if unread else await request.receive()

    # `curl -d` calls its body a form. Routes take JSON or raw bytes, whatever the header says.
    MutableHeaders(scope=request.scope)["content-type"] = "application/json"
    return replay
