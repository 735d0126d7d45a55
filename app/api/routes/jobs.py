"""These routes list and cancel jobs. `started` answers for any route that starts one."""

import asyncio
import time
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from slotsmith.app.api.guarded_route import Context, Paging, new_router
from slotsmith.app.api.request_context import RequestContext
from slotsmith.app.errors import NotFoundError, StoreError
from slotsmith.app.jobs.queue import JobView
from slotsmith.app.store.domains import NAME
from slotsmith.app.store.tables import UNFINISHED
from slotsmith.models.errors import InvalidInputError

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


async def started(context: RequestContext, options: Waiting, job: JobView) -> Response:
    if options.wait:
        context.request.state.admission.step_aside()
        job = await context.while_connected(_waited_for(context, job))
    if job.status in ("failed", "cancelled"):
        raise InvalidInputError("job_failed", f"Job {job.job_id} ended as {job.status}. {job.error or ''}".strip())
    status = 201 if job.status == "succeeded" else 202
    if status == 201:
        await asyncio.sleep(context.service.seconds_to_spread)
    location = f"{context.service.settings.root_path}/jobs/{job.job_id}"
    return Response(job.model_dump_json(), status, {"Location": location}, "application/json")


async def _waited_for(context: RequestContext, job: JobView) -> JobView:
    service, start, waited = context.service, time.monotonic(), 0.0
    while job.status in UNFINISHED and waited < service.settings.wait_seconds and not service.draining.is_set():
        await asyncio.sleep(min(0.01 + waited / 50, 0.5))
        with suppress(StoreError):  # The job is stored, and a 503 would say that it is not.
            job = await run_in_threadpool(_now, context, job)
        waited = time.monotonic() - start
    return job


def _now(context: RequestContext, job: JobView) -> JobView:
    try:
        return context.service.job(context.caller, job.job_id)
    except NotFoundError:
        if context.service.editor.exists(job.domain):  # Later versions have pushed out the job's own version.
            raise
        return job.model_copy(update={"status": "cancelled", "error": "The domain was deleted."})


@router.get("/jobs")
def list_jobs(context: Context, query: Annotated[JobFilter, Query()]) -> JobList:
    """Lists the jobs, newest first."""
    jobs, total = context.service.jobs.page(context.caller, query.domain, query.limit, query.offset)
    return JobList(jobs=jobs, total=total)


@router.get("/jobs/{job_id}")
def get_job(context: Context, job_id: str) -> JobView:
    return context.service.job(context.caller, job_id)


@router.delete("/jobs/{job_id}")
def cancel_job(context: Context, job_id: str) -> JobView:
    """Cancels the job. Its examples stay stored, and the domain's next job trains on them."""
    return context.service.jobs.cancel(context.caller, job_id)
