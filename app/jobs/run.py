"""Runs one job, from its stored dataset to a published version. It is safe to repeat after a crash at any point."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from sqlalchemy import update

from slotsmith.app.errors import StoreError
from slotsmith.app.jobs.group import FinishedElsewhere, JobGroup
from slotsmith.app.jobs.publish import new_version, publish
from slotsmith.app.jobs.trunks import Trunks
from slotsmith.app.jobs.watch import beating, run_watched
from slotsmith.app.settings import Settings
from slotsmith.app.store.database import Database
from slotsmith.app.store.datasets import load_dataset
from slotsmith.app.store.prune import prune
from slotsmith.app.store.sources import StoredDomains
from slotsmith.app.store.tables import DomainRow, JobRow
from slotsmith.models.errors import SlotsmithError
from slotsmith.training.engines.engine import Resources
from slotsmith.training.evaluation.cross_validation import cross_validate
from slotsmith.training.evaluation.reports import report_of
from slotsmith.training.intake.choices import Choices
from slotsmith.training.versions import train_version, trainer_for

MAX_ATTEMPTS = 5

Result = TypeVar("Result")

log = logging.getLogger("slotsmith")


class Runner:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings, self._trunks = database, settings, Trunks(database)
        pack = settings.open_pack()
        self._resources = Resources(pack, settings.encoders, StoredDomains(database.reading, pack.counts))

    def run(self, job_id: str) -> None:
        """Runs the job, after its domain's earlier jobs.

        DBOS only orders them by the clocks of the replicas that queued them.
        """
        with beating(self._database, job_id):
            attempt = _patiently(job_id, lambda: self._count_attempt(job_id))
            while _patiently(job_id, lambda: self._run_next(job_id, attempt)):
                pass

    def _count_attempt(self, job_id: str) -> int:
        """Counts an attempt.

        DBOS counts too, but starts again at each takeover, and would give up without telling the job.
        """
        with self._database.writing() as session:
            counting = update(JobRow).where(JobRow.id == job_id).values(attempts=JobRow.attempts + 1)
            return session.scalar(counting.returning(JobRow.attempts)) or 0

    def _run_next(self, job_id: str, attempt: int) -> bool:
        """Runs the domain's next group of jobs, and returns False once this job has ended."""
        if (group := JobGroup.next_for(self._database, job_id)) is None:
            return False
        about = {"job": group.job.id, "domain": group.job.domain}
        try:
            if attempt > MAX_ATTEMPTS:
                detail = f"The worker died {MAX_ATTEMPTS} times on this job, probably for lack of memory."
                raise SlotsmithError("worker_died", f"{detail} Give it more, or train on fewer examples.")
            run_watched(group, lambda: self._train(group), self._settings)
        except FinishedElsewhere:
            pass
        except SlotsmithError as error:
            if error.code == "store_unreachable":
                raise
            log.warning("A job failed.", extra=about | {"code": error.code})
            group.fail(error.detail)
        except Exception as error:
            log.exception("A job failed.", extra=about)
            group.fail(f"Training stopped on an unexpected {type(error).__name__}. The worker's log has more.")
        return True

    def _train(self, group: JobGroup) -> None:
        with group.locked() as (_, jobs):
            for each in jobs:
                each.status, each.stage = "running", "preparing"
        job = group.job
        with self._database.reading() as session:
            dataset, ids = load_dataset(session, job.domain, job.revision)
        get_trunk = partial(self._trunks.get, stage=group.stage)
        trainer = trainer_for(dataset, self._choices(job), self._resources, get_trunk)
        if job.kind == "train":
            progress = group.stage("training")
            with ThreadPoolExecutor(1) as beside:  # The check takes a tenth of a small job's time.
                is_sound = beside.submit(self._trunks.is_sound, trainer.featurizer.trunk)
                trained = train_version(dataset, job.choices, trainer, progress)
            if not is_sound.result():
                self._train(group)
                return
            # The trainer's trunk still has the examples' vectors.
            version = new_version(dataset, trained.tagger, job.choices, trainer.featurizer.trunk)
            publish(group, version, trained, self._settings.keep_versions)
        else:
            scored = [
                n for n, each in enumerate(dataset.examples) if job.kind == "cross-validate-all" or not each.by_model
            ]
            evaluation = cross_validate(dataset, trainer, group.stage("cross-validating"), scored)
            examples, ids = [dataset.examples[n] for n in scored], [ids[n] for n in scored]
            with group.locked() as (session, (row,)):
                row.result = dict(report_of(job.domain, None, examples, evaluation, ids))
                row.finish("succeeded")
                prune(session, session.get_one(DomainRow, job.domain))
        log.info("A job succeeded.", extra={"job": job.id, "domain": job.domain})

    def _choices(self, job: JobRow) -> Choices:
        """Returns the job's choices.

        A version that an upgrade trains again does without a source that has gone since.
        """
        source, resources = job.choices.source, self._resources
        if job.version and source and source not in resources.pack.counts and not resources.domains.is_live(source):
            return job.choices.model_copy(update={"source": None})
        return job.choices


def _patiently(job_id: str, action: Callable[[], Result]) -> Result:
    """Repeats the action until the store answers, since an outage is no fault of the job's."""
    while True:
        try:
            return action()
        except StoreError as error:
            log.warning("A job waits for the store.", extra={"job": job_id, "code": error.code})
            time.sleep(1)
