"""Jobs, and how the routes that start one answer."""

import asyncio
import time
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from app.api.routing import Paging, TheService, new_router
from app.errors import StoreError
from app.jobs.queue import JobView
from app.service import Service
from app.store.domains import NAME
from app.store.tables import UNFINISHED
from models.errors import InvalidInputError

router = new_router("jobs")

STARTS_JOB: dict[str, Any] = {
    "status_code": 202,
    "response_model": JobView,
    "responses": {201: {"model": JobView, "description": "The finished job, with `?wait=true`"}},
}


class Waiting(BaseModel):
    wait: bool = Field(False, description="Answer once the job has finished.")


class JobFilter(Paging):
    domain: str | None = Field(None, pattern=f"^{NAME.pattern}$")


class JobList(BaseModel):
    jobs: list[JobView]
    total: int


async def started(service: Service, options: Waiting, job: JobView) -> Response:
    if options.wait:
        job = await _waited_for(service, job)
    if job.status in ("failed", "cancelled"):
        raise InvalidInputError("job_failed", f"Job {job.job_id} ended as {job.status}. {job.error or ''}".strip())
    status = 201 if job.status == "succeeded" else 202
    if status == 201:
        await asyncio.sleep(service.seconds_to_spread)
    return Response(job.model_dump_json(), status, {"Location": f"/jobs/{job.job_id}"}, "application/json")


async def _waited_for(service: Service, job: JobView) -> JobView:
    start, waited = time.monotonic(), 0.0
    while job.status in UNFINISHED and waited < service.settings.wait_seconds and not service.draining.is_set():
        await asyncio.sleep(min(0.025 + waited / 50, 0.5))
        with suppress(StoreError):  # The job is stored, and a 503 would say that it is not.
            job = await run_in_threadpool(service.job, job.job_id)
        waited = time.monotonic() - start
    return job


@router.get("/jobs")
def list_jobs(service: TheService, query: Annotated[JobFilter, Query()]) -> JobList:
    """Newest first."""
    jobs, total = service.jobs.page(query.domain, query.limit, query.offset)
    return JobList(jobs=jobs, total=total)


@router.get("/jobs/{job_id}")
def get_job(service: TheService, job_id: str) -> JobView:
    return service.job(job_id)


@router.delete("/jobs/{job_id}")
def cancel_job(service: TheService, job_id: str) -> JobView:
    """The job's examples stay stored, and the domain's next job trains on them."""
    return service.jobs.cancel(job_id)
