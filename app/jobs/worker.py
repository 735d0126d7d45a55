"""Runs the training process."""

import sys

from dbos import DBOS, DBOSPortableJSONSerializer
from threadpoolctl import threadpool_limits

from slotsmith.app.jobs.queue import APPLICATION, APPLICATION_VERSION, LARGE_JOBS, SMALL_JOBS, WORKFLOW, JobQueue
from slotsmith.app.jobs.run import Runner
from slotsmith.app.jobs.upgrades import queue_upgrades
from slotsmith.app.jobs.watch import take_over_forever
from slotsmith.app.logs import log_as_json, log_hub_as_json
from slotsmith.app.processes import end_with_parent, lower_priority
from slotsmith.app.runtime import give_memory_back
from slotsmith.app.settings import Settings
from slotsmith.app.store.database import Database
from slotsmith.training.warm_up import warm_up_training


def work(executor_id: str) -> None:
    """Trains until the process is ended. That may happen at any moment: the next worker resumes the job."""
    end_with_parent()
    lower_priority()  # Tagging comes first, but on a busy machine a job still gets a tenth of a core.
    threadpool_limits(1)  # This makes sums repeatable.
    sys.setswitchinterval(0.0005)  # Beside another job, a job would wait 5 ms for the GIL after each compiled loop.
    give_memory_back()
    settings = Settings()
    log_as_json(settings.log_level)
    log_hub_as_json()
    database = Database(settings.store_url)
    runner = Runner(database, settings)
    warm_up_training()
    queue_upgrades(database, JobQueue(database, settings))
    DBOS(
        config={
            "name": APPLICATION,
            "application_version": APPLICATION_VERSION,
            "executor_id": executor_id,
            "system_database_url": database.url,
            # Our engine has limits on its waits, and suits PgBouncer. On SQLite, DBOS begins transactions in its own
            # way.
            "system_database_engine": None if database.is_sqlite else database.writer,
            "use_listen_notify": False,  # Listening would need a session of its own, and the queue is polled anyway.
            "serializer": DBOSPortableJSONSerializer(),
            "log_level": "WARNING",
            "run_migrations": False,  # `Database.migrate` has run them, under its lock.
        }
    )

    @DBOS.workflow(name=WORKFLOW)
    def train(job_id: str) -> None:
        runner.run(job_id)

    DBOS.launch()
    # A partition takes one place of a queue at most, so one customer always leaves a place for others' small jobs.
    DBOS.register_queue(SMALL_JOBS, worker_concurrency=2, partition_concurrency=1, polling_interval_sec=0.05)
    DBOS.register_queue(LARGE_JOBS, worker_concurrency=1, partition_concurrency=1, polling_interval_sec=0.5)
    take_over_forever(database, settings.takeover_seconds)
