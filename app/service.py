"""The parts of one serving process, wired together."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits

from app.domains.bundles import Bundles
from app.domains.editing import Editor
from app.domains.inboxes import Inboxes
from app.domains.registry import Registry
from app.jobs.queue import JobQueue, JobView
from app.mappings.queries import Mappings
from app.settings import Settings
from app.store.database import Database
from app.tagging.listening import Listener
from app.tagging.taggers import SECONDS_BETWEEN_POLLS, Taggers


class Service:
    def __init__(self, settings: Settings) -> None:
        threadpool_limits(1)  # Requests run side by side instead.
        self.settings, pack = settings, settings.open_pack()
        self.database = Database(settings.store_url)
        self.draining = threading.Event()  # Set at SIGTERM, so that requests which wait for a job answer 202.
        self.jobs = JobQueue(self.database, settings)
        self.editor = Editor(self.database, self.jobs, pack, settings)
        self.registry = Registry(self.database, pack)
        cores = max((os.cpu_count() or 1) // settings.workers, 1)
        self.taggers = Taggers(self.database, pack, settings.cache_bytes, cores)
        self.listener = Listener(self.database, self.taggers.has_inbox)
        self.inboxes = Inboxes(self.database, self.taggers, self.listener)
        self.bundles = Bundles(self.database, settings)
        self.mappings = Mappings(self.database, pack)

    @contextmanager
    def running(self) -> Iterator[None]:
        stopping = threading.Event()
        for loop in (self.taggers.follow, self.listener.write_until):
            threading.Thread(target=loop, args=(stopping,), daemon=True).start()
        try:
            yield
        finally:
            stopping.set()

    def job(self, job_id: str) -> JobView:
        """Once this says that a job succeeded, its version answers here."""
        job = self.jobs.get(job_id)
        if job.status == "succeeded":
            self.taggers.refresh(job.domain)
        return job

    @property
    def seconds_to_spread(self) -> float:
        """How long other serving processes take to notice a change, where there may be any."""
        alone = self.database.is_sqlite and self.settings.workers == 1 and not self.settings.no_worker
        return 0 if alone else 1.5 * SECONDS_BETWEEN_POLLS

    def spread(self, name: str) -> None:
        """Returns once a change to this domain shows in tagging."""
        self.taggers.refresh(name)
        time.sleep(self.seconds_to_spread)
