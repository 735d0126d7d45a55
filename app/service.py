"""The parts of one serving process, wired together."""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits

from app.domains.choices import Chooser
from app.domains.registry import Registry
from app.domains.teaching import Teacher
from app.jobs.queue import JobQueue, JobView
from app.mappings.queries import Mappings
from app.processes import on_sigterm
from app.settings import Settings
from app.store.database import Database
from app.tagging.heads import SECONDS_BETWEEN_POLLS, Heads
from training.pipeline.warm_up import warm_up


class Service:
    def __init__(self, settings: Settings) -> None:
        threadpool_limits(1)  # Requests run side by side instead.
        self.settings, pack = settings, settings.open_pack()
        self.database = Database(settings.store_url)
        self.draining = threading.Event()  # Set at SIGTERM, so that requests which wait for a job answer 202.
        self.jobs = JobQueue(self.database, settings)
        self.teacher = Teacher(self.database, self.jobs, Chooser(pack, settings.encoders), settings)
        self.registry = Registry(self.database, pack)
        self.heads = Heads(self.database, pack, settings.cache_bytes)
        self.mappings = Mappings(self.database, pack)

    @contextmanager
    def running(self) -> Iterator[None]:
        warm_up()
        on_sigterm(self.draining.set)
        gc.freeze()  # A full collection would stall a request while it walked all that was imported.
        stopping = threading.Event()
        threading.Thread(target=self.heads.follow, args=(stopping,), daemon=True).start()
        try:
            yield
        finally:
            stopping.set()

    def job(self, job_id: str) -> JobView:
        """Once this says that a job succeeded, its version answers here."""
        job = self.jobs.get(job_id)
        if job.status == "succeeded":
            self.heads.refresh(job.domain)
        return job

    @property
    def seconds_to_spread(self) -> float:
        """How long other serving processes take to notice a change, where there may be any."""
        alone = self.database.is_sqlite and self.settings.workers == 1 and not self.settings.no_worker
        return 0 if alone else 1.5 * SECONDS_BETWEEN_POLLS

    def spread(self, name: str) -> None:
        """Returns once a change to this domain shows in tagging."""
        self.heads.refresh(name)
        time.sleep(self.seconds_to_spread)
