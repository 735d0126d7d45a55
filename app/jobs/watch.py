"""Watching over running jobs: their heartbeat, their limits, taking over from a dead worker, and clearing up."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

import psutil
from dbos import DBOS
from sqlalchemy import select, update

from app.errors import StoreError
from app.jobs.group import JobGroup
from app.jobs.queue import QUEUE
from app.settings import MEGABYTE, Settings
from app.store.database import Database
from app.store.tables import JobRow

_ENDED = ["SUCCESS", "ERROR", "CANCELLED"]
_CLEARED_AT_ONCE = 200

log = logging.getLogger("slotsmith")


def beating(database: Database, job_id: str) -> AbstractContextManager[None]:
    def beat() -> None:
        with database.writing() as session:
            session.execute(update(JobRow).where(JobRow.id == job_id).values(beats=JobRow.beats + 1))

    return _every(1.0, beat)


def limited(group: JobGroup, settings: Settings) -> AbstractContextManager[None]:
    """Past a limit the job fails and the process ends, which alone stops compiled code and frees its memory."""
    deadline, process = time.monotonic() + settings.job_seconds, psutil.Process()

    def check() -> None:
        if process.memory_info().rss > settings.job_memory_bytes:
            cause = f"{settings.job_memory_bytes // MEGABYTE:,} MB of memory (SLOTSMITH_JOB_MEMORY_BYTES)"
        elif time.monotonic() > deadline:
            cause = f"{settings.job_seconds:,} seconds (SLOTSMITH_JOB_SECONDS)"
        else:
            return
        with suppress(StoreError):  # Then the job starts again, and fails once the store is back.
            group.fail(f"The job took over {cause}. Raise that limit, or train on fewer examples.")
        os._exit(1)

    return _every(0.1, check)


def take_over_forever(database: Database, patience: int) -> None:
    """Queues again each job whose heartbeat has stopped, which DBOS does only with its hosted Conductor.

    Beats and looks are counted, so no two clocks need agree.
    """
    silences: dict[tuple[str, int, str | None], int] = {}
    while True:
        time.sleep(1)
        try:
            claimed = DBOS.list_workflows(status="PENDING", queue_name=QUEUE, load_input=False, load_output=False)
            owners = {workflow.workflow_id: workflow.executor_id for workflow in claimed}
            with database.writing() as session:  # A long write to SQLite holds up the beats, and so must hold up this.
                beats = dict(session.execute(select(JobRow.id, JobRow.beats).where(JobRow.id.in_(owners))).all())
            states = [(job, beats.get(job, 0), owner) for job, owner in owners.items()]  # A deleted job has no row.
            silences = {state: silences.get(state, 0) + 1 for state in states}
            for state in [state for state, looks in silences.items() if looks > patience]:
                log.warning("A job's worker is silent, so the job is queued again.", extra={"job": state[0]})
                DBOS.resume_workflow(state[0])
                del silences[state]
            _clear_up()
        except Exception:  # DBOS has errors of its own for a store that is down.
            silences = {}


def _clear_up() -> None:
    """A job's own row is its record, so DBOS's goes once the job has ended."""
    ended = DBOS.list_workflows(status=_ENDED, limit=_CLEARED_AT_ONCE, load_input=False, load_output=False)
    if ended:
        DBOS.delete_workflows([workflow.workflow_id for workflow in ended])


@contextmanager
def _every(seconds: float, action: Callable[[], None]) -> Iterator[None]:
    stopping = threading.Event()

    def repeat() -> None:
        while not stopping.wait(seconds):
            with suppress(StoreError):
                action()

    threading.Thread(target=repeat, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
