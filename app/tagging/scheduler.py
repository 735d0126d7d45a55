"""Schedules tagging by its cost. Short requests, pieces of batches and long texts each have their own threads."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from slotsmith.app.errors import BusyError
from slotsmith.app.keys.callers import Caller
from slotsmith.app.keys.quotas import WordMeter
from slotsmith.app.keys.shares import Shares
from slotsmith.app.tagging.fair_pool import FairPool, Ticket
from slotsmith.models.encoded_text import Query

Asked = TypeVar("Asked", bound=Query)
Result = TypeVar("Result")
Work = Callable[[Sequence[Asked]], list[Result]]  # This gives a result for each query of a piece.

SHORT_WORDS = 60
PIECE_WORDS = 500  # A longer text is a piece of its own.
_MOST_PIECE_WORDS = 2000  # A piece of this size fills a trunk's passes, and is tagged in a fraction of a second.
_BYTES_A_WORD = 5
_SHORT_THREADS_A_CORE = 8  # Threads that find no free core share a pass of the trunk.
_LOADING_THREADS = 4
_WORDS_OVERTAKEN_A_SECOND = 1000  # A smaller request goes before a larger one, unless that has waited for long.


def words_of(query: Query) -> int:
    """Estimates the words from the text's size, which is instant, and is fair to scripts without spaces."""
    return len(query.text.encode()) // _BYTES_A_WORD + 1


class Scheduler:
    def __init__(self, cores: int, max_queued_words: int) -> None:
        self.queued, self._meter = Shares(max_queued_words), WordMeter()
        short = _SHORT_THREADS_A_CORE * cores
        self._short = FairPool("short", threads=2 * short, threads_per_key=short)
        self._pieces = FairPool("piece", threads=2 * cores, threads_per_key=cores)
        # Without a trunk, tagging holds the GIL most of the time, and a second thread would only slow it down.
        self._trunkless = FairPool("trunkless", threads=2, threads_per_key=1)
        # A text cannot be cut, and its memory grows with its length.
        self._long = FairPool("long", threads=1, threads_per_key=1)
        self._loading = FairPool("load", threads=2 * _LOADING_THREADS, threads_per_key=_LOADING_THREADS)

    def charge(self, caller: Caller, words: int) -> None:
        self._meter.charge(caller, words)

    @contextmanager
    def queueing(self, caller: Caller, words: int) -> Iterator[None]:
        """Holds room in the queue.

        A short request always has room. No request counts as over half of the queue, so any can run in an empty one.
        """
        held = min(words, self.queued.limit // 2) if words > SHORT_WORDS else 0
        if held and not self.queued.take(caller, held):
            detail = f"Too many words are waiting to be tagged, and these {words:,} have no room. Try again shortly."
            raise BusyError("too_many_requests", detail)
        try:
            self.charge(caller, words)
            yield
        finally:
            self.queued.give_back(caller, held)

    async def load(self, caller: Caller, domain: str, read: Callable[[], Result]) -> Result:
        """Runs, on threads of their own, the reads that tagging needs from the store."""
        return await self._loading.submit(Ticket(caller.key_id, domain), read)

    async def run(
        self, ticket: Ticket, queries: Sequence[Asked], work: Work[Asked, Result], weight: float, *, has_trunk: bool
    ) -> list[Result]:
        """Runs the work on the queries, where a word costs `weight` times the usual.

        If this is cancelled, the pieces that wait are dropped.
        """
        words = list(map(words_of, queries))
        costs = [weight * each for each in words]
        ticket = ticket._replace(due=time.monotonic() + sum(costs) / _WORDS_OVERTAKEN_A_SECOND)
        if sum(costs) <= SHORT_WORDS:
            return await self._short.submit(ticket, partial(work, queries))
        pieces, futures, usual = cut(costs), [], self._pieces if has_trunk else self._trunkless
        for piece in pieces:
            pool = self._long if words[piece[0]] > PIECE_WORDS else usual
            futures.append(pool.submit(ticket, partial(work, [queries[index] for index in piece])))
        try:
            done = await asyncio.gather(*futures)
        finally:
            for future in futures:
                future.cancel()
        results = {
            i: each for piece, part in zip(pieces, done, strict=True) for i, each in zip(piece, part, strict=True)
        }
        return [results[index] for index in range(len(queries))]

    def close(self) -> None:
        for pool in (self._short, self._pieces, self._trunkless, self._long, self._loading):
            pool.close()


def cut(costs: Sequence[float]) -> list[list[int]]:
    """Returns the indices of each piece. Texts of like length go together, since only those share a pass.

    Large pieces fill the passes best. The last ones are smaller, so that all threads finish together.
    """
    pieces: list[list[int]] = []
    room, left = 0.0, sum(costs)
    for index in sorted(range(len(costs)), key=costs.__getitem__):
        if costs[index] > min(room, PIECE_WORDS):
            pieces.append([])
            room = min(max(left / 4, PIECE_WORDS), _MOST_PIECE_WORDS)
        pieces[-1].append(index)
        room -= costs[index]
        left -= costs[index]
    return pieces
