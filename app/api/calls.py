"""One request as a route sees it: who asks, and the threads that are theirs to use."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import ParamSpec, TypeVar

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from app.keys.callers import Caller
from app.service import Service
from app.tagging.scheduler import Asked, words_of
from app.tagging.taggers import LoadedTagger

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_THREADS_A_CUSTOMER = 4  # Of the 40 that all routes but tagging's share.


class Call:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.service: Service = request.app.state.service
        self.caller: Caller = request.state.caller

    def thread(self) -> AbstractAsyncContextManager[None]:
        """The right to one of the common threads."""
        if not self.caller.is_customer:
            return nullcontext()
        threads: dict[str, asyncio.Semaphore] = self.request.app.state.customers_threads
        return threads.setdefault(self.caller.key_id, asyncio.Semaphore(_THREADS_A_CUSTOMER))

    async def in_thread(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        async with self.thread():
            return await run_in_threadpool(work, *args, **kwargs)

    async def taggers(self, names: Sequence[str], version: int | None = None) -> dict[str, LoadedTagger]:
        self.caller.check_opens(*names)
        taggers, scheduler = self.service.taggers, self.service.scheduler
        loaded = {name: each for name in names if (each := taggers.loaded(name, version))}
        if len(loaded) == len(set(names)):
            return loaded
        load = scheduler.load(self.caller, names[0], lambda: {name: taggers.get(name, version) for name in names})
        return await self.while_connected(load)

    async def in_turn(
        self, domain: str, queries: Sequence[Asked], work: Callable[[Sequence[Asked]], list[Result]]
    ) -> list[Result]:
        """Runs `work` on pieces of the queries."""
        return await self.while_connected(self.service.scheduler.run(self.caller, domain, queries, work))

    async def review(
        self, domain: str, queries: Sequence[Asked], work: Callable[[Sequence[Asked]], list[Result]]
    ) -> list[Result]:
        """As `in_turn`, for scores and suggestions. They count towards a quota, but take no room in tagging's queue."""
        self.service.scheduler.charge(self.caller, sum(map(words_of, queries)))
        return await self.in_turn(domain, queries, work)

    async def while_connected(self, work: Awaitable[Result]) -> Result:
        """Cancels the work if the client goes away."""
        working, gone = asyncio.ensure_future(work), asyncio.ensure_future(self._disconnection())
        try:
            await asyncio.wait((working, gone), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise ClientDisconnect
            return working.result()
        finally:
            working.cancel()
            gone.cancel()

    async def _disconnection(self) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass
