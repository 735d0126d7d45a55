"""Gives each request a line in the log and a place in the metrics. Neither sees a body or a query."""

import asyncio
import logging
import re
from functools import cache
from typing import NamedTuple

from prometheus_client import Counter, Gauge, Histogram

from slotsmith.app.api.guarded_route import PROBES
from slotsmith.app.service import Service

_BUCKETS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1, 5, 30)
_REQUESTS = Counter("slotsmith_requests", "Requests answered.", ["method", "route", "status"])
_SECONDS = Histogram("slotsmith_request_seconds", "Time to answer.", ["route"], buckets=_BUCKETS)
_HEAD_BYTES = Gauge("slotsmith_loaded_head_bytes", "In the fullest process.", multiprocess_mode="livemax")
_QUEUED = Gauge("slotsmith_queued_words", "Waiting to be tagged.", multiprocess_mode="livesum")
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_SECRET = re.compile(r"(?<=ssk_[0-9a-f]{12}_)\w+")  # This matches the secret of a key that was sent in place of its id.
_SECONDS_GATHERED = 0.05

log = logging.getLogger("slotsmith")


class Served(NamedTuple):
    request_id: str
    method: str
    path: str
    route: str
    status: int
    seconds: float


class RequestLog:
    """Writes several requests together. A trunk's pass empties the processor's cache, so the first costs the most."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._waiting: list[Served] = []

    def add(self, served: Served) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_later(_SECONDS_GATHERED, self.write)
        self._waiting.append(served)

    def write(self) -> None:
        waiting, self._waiting = self._waiting, []
        for request_id, method, path, route, status, seconds in waiting:
            count, times = _series(method if method in _METHODS else "other", route, status)
            count.inc()
            times.observe(seconds)
            fields = {
                "method": method,
                "path": _SECRET.sub("…", path),
                "status": status,
                "ms": round(1000 * seconds, 2),
            }
            log.log(
                logging.DEBUG if route in PROBES else logging.INFO, "request", extra={"request_id": request_id} | fields
            )
        _HEAD_BYTES.set(self._service.taggers.size)
        _QUEUED.set(self._service.scheduler.queued.total)


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _SECONDS.labels(route)
