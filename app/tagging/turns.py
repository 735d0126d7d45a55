"""Threads whose work takes turns."""

import asyncio
import heapq
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")


class Turn(NamedTuple):
    """Keys take turns, and a key's domains take turns. Within a domain, the work that is `due` first goes first."""

    key_id: str
    domain: str
    due: float = 0.0


class _Waiting(NamedTuple):
    due: float
    arrival: int
    work: Callable[[], Any]
    future: Future[Any]


class FairPool:
    def __init__(self, threads: int, name: str) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._waiting: dict[str, dict[str, list[_Waiting]]] = {}  # The next in turn comes first in each.
        self._arrivals, self._lock = count(), threading.Lock()

    def submit(self, turn: Turn, work: Callable[[], Result]) -> asyncio.Future[Result]:
        """Work whose future is cancelled is dropped, unless it has begun."""
        future: Future[Result] = Future()
        with self._lock:
            queue = self._waiting.setdefault(turn.key_id, {}).setdefault(turn.domain, [])
            heapq.heappush(queue, _Waiting(turn.due, next(self._arrivals), work, future))
        self._threads.submit(self._run_next)
        return asyncio.wrap_future(future)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _run_next(self) -> None:
        with self._lock:
            domains = self._waiting.pop(key_id := next(iter(self._waiting)))
            queue = domains.pop(domain := next(iter(domains)))
            _, _, work, future = heapq.heappop(queue)
            if queue:
                domains[domain] = queue
            if domains:
                self._waiting[key_id] = domains
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
