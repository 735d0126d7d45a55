"""These routes give health checks and metrics."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import get_args

import psutil
from fastapi import Depends, Request, Security
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

from slotsmith.app.api.access import OPERATOR_KEY
from slotsmith.app.api.guarded_route import TheService, new_router
from slotsmith.app.errors import NotReadyError, StoreError
from slotsmith.app.service import Service
from slotsmith.app.store.tables import Status

router = new_router("health", key=None)


@router.get("/healthz")
async def alive() -> dict[str, str]:
    """Answers as long as the process lives."""
    return {"status": "ok"}


@router.get("/readyz")
async def ready(service: TheService, request: Request) -> dict[str, str]:
    """Says whether a short text would be tagged now.

    That holds while the store is down, since loaded domains still answer.
    """
    places = request.app.state.lanes.tagging.places
    if service.draining.is_set():
        raise NotReadyError("shutting_down", "The service is stopping.")
    if not service.keyring.is_loaded:
        raise NotReadyError("starting", "The service has not been able to read its store yet.")
    if places.total >= places.limit:
        raise NotReadyError("too_many_requests", "Every place for tagging is taken.")
    return {"status": "ready", "store": "ok" if service.store_answers else "unreachable"}


async def _count_waiting_requests(request: Request) -> None:
    request.app.state.request_log.write()


@router.get(
    "/metrics",
    response_class=PlainTextResponse,
    dependencies=[Security(OPERATOR_KEY), Depends(_count_waiting_requests)],
)
def metrics(service: TheService) -> PlainTextResponse:
    """Gives Prometheus the metrics of all of this server's processes."""
    registry = CollectorRegistry()
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        _forget_dead_processes(Path(folder))
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    registry.register(_StoreMetrics(service))
    return PlainTextResponse(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


def _forget_dead_processes(folder: Path) -> None:
    """Removes the gauges of dead processes. uvicorn replaces a process that died, and tells nobody."""
    for file in folder.glob("gauge_live*.db"):
        if not psutil.pid_exists(int(file.stem.rpartition("_")[2])):
            file.unlink(missing_ok=True)


class _StoreMetrics:
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("slotsmith_store_up", "1 if the store answers.", self._service.store_answers)
        with suppress(StoreError):
            counts = self._service.jobs.counts()
            jobs = GaugeMetricFamily("slotsmith_jobs", "Jobs in the store.", labels=["status"])
            for status in get_args(Status):
                jobs.add_metric([status], counts.get(status, 0))
            yield jobs
