"""One job, from its stored examples to a published version. Safe to repeat after a crash at any point."""

import logging
import time
from dataclasses import replace

from app.errors import StoreError
from app.jobs.batch import Batch, FinishedElsewhere
from app.jobs.lessons import lesson_of
from app.jobs.trunks import TrunkMaker
from app.jobs.watch import beating, limited
from app.settings import Settings
from app.store.artifacts import load_artifact, save_artifact
from app.store.database import Database
from app.store.pruning import prune
from app.store.tables import DomainRow, VersionRow
from app.tagging.reports import report_of
from models.artifacts.artifact import Artifact
from models.engines import load_tagger
from models.errors import SlotsmithError
from models.schema.labels import labelled_values, slot_word_counts
from training.engines.registry import train
from training.evaluation.cross_validation import cross_validate
from training.pipeline.dataset import Lesson

MAX_ATTEMPTS = 5

log = logging.getLogger("slotsmith")


class Runner:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self._pack = settings.open_pack()
        self._trunks = TrunkMaker(database, self._pack, settings.encoders)
        self._begun: set[str] = set()  # Starting one of these again, as after an outage, is no new attempt.

    def run_through(self, job_id: str) -> None:
        """Runs this job, after those of its domain that came before it: the queue does not promise their order."""
        self._begun.clear()
        with beating(self._database, job_id):
            while True:
                try:
                    if (batch := Batch.before(self._database, job_id)) is None:
                        return
                    self._attempt(batch)
                except StoreError as error:
                    log.warning("A job waits for the store.", extra={"job": job_id, "code": error.code})
                    time.sleep(1)

    def _attempt(self, batch: Batch) -> None:
        about = {"job": batch.job.id, "domain": batch.job.domain}
        try:
            with limited(batch, self._settings):
                self._run(batch)
            log.info("A job succeeded.", extra=about)
        except FinishedElsewhere:
            pass
        except SlotsmithError as error:
            if error.code == "store_unreachable":
                raise
            log.warning("A job failed.", extra=about | {"code": error.code})
            batch.fail(error.detail)
        except Exception as error:
            log.exception("A job failed.", extra=about)
            batch.fail(f"Training stopped on an unexpected {type(error).__name__}. The worker's log has more.")

    def _run(self, batch: Batch) -> None:
        with batch.rows() as (_, jobs):
            for job in jobs:
                job.status, job.stage, job.attempts = "running", "preparing", job.attempts + (job.id not in self._begun)
        self._begun.update(job.id for job in jobs)
        if jobs[-1].attempts > MAX_ATTEMPTS:
            detail = f"The worker died {MAX_ATTEMPTS} times on this job, probably for lack of memory."
            raise SlotsmithError("worker_died", f"{detail} Give it more, or train on fewer examples.")
        job = batch.job
        with self._database.reading() as session:
            lesson, ids = lesson_of(session, job, self._pack)
        lesson = replace(lesson, trunk=self._trunks.trunk(job.choices, batch.stage))
        if job.kind == "train":
            self._publish(batch, lesson, train(job.choices["engine"], lesson, batch.stage("training")))
            return
        evaluation = cross_validate(job.choices["engine"], lesson, batch.stage("cross-validating"))
        with batch.rows() as (_, (row,)):
            row.result = dict(report_of(job.domain, None, lesson.examples, evaluation, ids))
            row.finish("succeeded")

    def _publish(self, batch: Batch, lesson: Lesson, artifact: Artifact) -> None:
        arrays = dict(artifact.arrays)
        vectors = arrays.pop("slot_vectors", None)
        # The job's id keeps two versions from sharing a stored artifact, and so from sharing its damage.
        data = Artifact(artifact.manifest | {"job": batch.job.id}, arrays).to_bytes()
        counts = slot_word_counts(labelled_values(lesson.examples, lesson.declarations))
        with batch.rows() as (session, jobs):
            digest = save_artifact(session, data)
            load_tagger(load_artifact(session, digest, "The new version"), lesson.trunk).tag(lesson.examples[0].text)
            domain = session.get_one(DomainRow, batch.job.domain)
            domain.last_version += 1
            version = VersionRow(
                domain=domain.name,
                number=domain.last_version,
                artifact=digest,
                choices=batch.job.choices,
                revision=batch.job.revision,
                examples=len(lesson.examples),
                slots=list(counts),
                intents=artifact.manifest.get("intents", []),
                word_counts=counts,
                encoder=artifact.manifest.get("encoder"),
                slot_vectors=None if vectors is None else vectors.tobytes(),
            )
            session.add(version)
            if batch.job.publish:
                domain.live_version = version.number
            for job in jobs:
                job.version = version.number
                job.finish("succeeded")
            if self._settings.keep_versions:
                prune(session, domain, self._settings.keep_versions)
