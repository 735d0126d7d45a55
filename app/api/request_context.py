"""Gives a route its caller, and its way to the threads that tag."""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from typing import TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from slotsmith.app.keys.callers import Caller
from slotsmith.app.service import Service
from slotsmith.app.tagging.fair_pool import Ticket
from slotsmith.app.tagging.scheduler import Asked, Work, words_of
from slotsmith.app.tagging.taggers import LoadedTagger

Result = TypeVar("Result")
Domains = Mapping[str, LoadedTagger]

_WEIGHT_OF_A_FURTHER_DOMAIN = 0.1


class RequestContext:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.service: Service = request.app.state.service
        self.caller: Caller = request.scope["state"]["caller"]

    async def taggers(self, names: Sequence[str], version: int | None = None) -> Domains:
        self.caller.check_opens(*names)
        taggers, scheduler = self.service.taggers, self.service.scheduler
        loaded = {name: each for name in names if (each := taggers.loaded(name, version))}
        if len(loaded) == len(set(names)):
            return loaded
        load = scheduler.load(self.caller, names[0], lambda: {name: taggers.get(name, version) for name in names})
        return await self.while_connected(load)

    async def in_turn(self, domains: Domains, queries: Sequence[Asked], work: Work[Asked, Result]) -> list[Result]:
        """Runs `work`, which uses these domains, on pieces of the queries."""
        ticket = Ticket(self.caller.key_id, next(iter(domains)))
        weight = 1 + _WEIGHT_OF_A_FURTHER_DOMAIN * (len(domains) - 1) + sum(each.surcharge for each in domains.values())
        has_trunk = any(each.tagger.trunk for each in domains.values())
        return await self.while_connected(
            self.service.scheduler.run(ticket, queries, work, weight, has_trunk=has_trunk)
        )

    async def review(self, domains: Domains, queries: Sequence[Asked], work: Work[Asked, Result]) -> list[Result]:
        """Works like `in_turn`, for scores and suggestions.

        They count towards a quota, but take no room in tagging's queue.
        """
        self.service.scheduler.charge(self.caller, sum(map(words_of, queries)))
        return await self.in_turn(domains, queries, work)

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
