"""Changes to a domain. Each stores its revision, and its job if it trains, in one transaction."""

from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.domains.changes import Change
from app.domains.names import claim, taken
from app.domains.views import DomainView, check_fresh, view_of
from app.errors import ConflictError, StaleError
from app.jobs.queue import JobQueue, JobView
from app.settings import Settings
from app.store.database import Database
from app.store.datasets import load_dataset, load_declarations, load_unlabelled
from app.store.domains import find_domain, get_domain
from app.store.examples import tally_of
from app.store.inbox import trim
from app.store.revising import Revision
from app.store.sources import StoredDomains
from app.store.tables import DomainRow, JobRow
from models.artifacts.pack import Pack
from models.errors import InvalidInputError
from models.schema.data_warnings import data_warnings
from models.schema.dataset import check_declarations
from models.schema.limits import Limits
from training.engines.choices import Choices
from training.engines.engine import Request, Resources
from training.engines.registry import chosen_engine, settle


class Outcome(NamedTuple):
    result: JobView | DomainView  # The domain, where the change starts no job.
    ids: list[int]
    warnings: list[str]
    revision: int


class Editor:
    def __init__(self, database: Database, jobs: JobQueue, pack: Pack, settings: Settings) -> None:
        self._database, self._jobs, self._pack, self._settings = database, jobs, pack, settings

    def limits(self, name: str, asked: Choices) -> Limits:
        """To read a request under, so that it is refused as soon as it passes one."""
        with self._database.reading() as session:
            domain = find_domain(session, name)
        return self._settings.limits(words=chosen_engine(asked, domain.choices if domain else None).limits_words)

    def exists(self, name: str) -> bool:
        with self._database.reading() as session:
            return find_domain(session, name) is not None

    def create(self, name: str, change: Change) -> Outcome:
        try:
            with self._database.writing() as session:
                return self._create(session, name, change)
        except IntegrityError:  # Another replica created it in the same moment.
            raise taken(name) from None

    def change(self, name: str, change: Change) -> Outcome:
        with self._database.writing() as session:
            return self._apply(session, get_domain(session, name, lock=True), change)

    def create_or_change(self, name: str, change: Change) -> Outcome:
        if not self.exists(name):
            try:
                return self.create(name, change)
            except ConflictError as error:
                if error.code != "name_taken":
                    raise
        return self.change(name, change)

    def dry_run(self, name: str, change: Change) -> list[str]:
        """Raises what `create_or_change` would, or returns its warnings, and stores nothing."""
        with self._database.writing() as session:
            domain = find_domain(session, name, lock=True)
            outcome = self._apply(session, domain, change) if domain else self._create(session, name, change)
            session.rollback()
        return outcome.warnings

    def cross_validate(self, name: str) -> JobView:
        with self._database.writing() as session:
            domain = get_domain(session, name, lock=True)
            if tally_of(session, domain).examples < 2:
                detail = f"{name} has fewer than two examples, so none can be held out. Add more."
                raise InvalidInputError("nothing_to_score", detail)
            job = JobRow(
                domain=name, kind="cross-validate", revision=domain.revision, choices=domain.choices, publish=False
            )
            self._jobs.check_room(session, name)
            return self._jobs.enqueue(session, job)

    def _create(self, session: Session, name: str, change: Change) -> Outcome:
        if change.if_match is not None:
            raise StaleError("stale_etag", f"{name} does not exist, so nothing matches `If-Match`. Leave it out.")
        domain = claim(session, name)
        whole = replace(change, replaces=("examples", "unlabelled"), undeclare=load_declarations(session, name))
        return self._apply(session, domain, whole)

    def _apply(self, session: Session, domain: DomainRow, change: Change) -> Outcome:
        check_fresh(domain, change.if_match)
        if change.train:
            self._jobs.check_room(session, domain.name)
        revision, engine = Revision(session, domain), chosen_engine(change.choices, domain.choices)
        ids, warnings = change.write(session, domain, revision)
        self._check_limits(session, domain, revision, self._settings.limits(words=engine.limits_words))
        if change.inbox not in (None, domain.inbox):
            domain.inbox = change.inbox
            trim(session, domain)
        if change.train or domain.choices.engine is None or change.choices.given():
            warnings += self._settle(session, domain, change, revision)
        if not change.train:
            return Outcome(view_of(session, domain), ids, warnings, domain.revision)
        job = JobRow(
            domain=domain.name,
            revision=domain.revision,
            choices=domain.choices,
            publish=change.publish,
            warnings=warnings,
            report=change.report and change.report | {"warnings": warnings},
        )
        return Outcome(self._jobs.enqueue(session, job), ids, warnings, domain.revision)

    def _check_limits(self, session: Session, domain: DomainRow, revision: Revision, limits: Limits) -> None:
        tally = revision.tally
        limits.check(examples=tally.examples, intents=len(tally.intents))
        limits.check_words(tally.words)
        check_declarations(load_declarations(session, domain.name), tally.slots, limits)
        limits.check_unlabelled(load_unlabelled(session, domain.name))

    def _settle(self, session: Session, domain: DomainRow, change: Change, revision: Revision) -> list[str]:
        """Sets the domain's choices, and returns what is doubtful about training with them. It reads all examples."""
        dataset, engine = load_dataset(session, domain.name).dataset, chosen_engine(change.choices, domain.choices)
        if change.train:
            dataset.check_learnable(described=engine.reads_descriptions)
        domains = StoredDomains(lambda: nullcontext(session), self._pack.counts)
        resources = Resources(self._pack, self._settings.encoders, domains)
        choices = settle(Request(domain.name, dataset, change.choices, domain.choices), resources)
        if choices != domain.choices:
            domain.choices = choices
            revision.mark_changed()
        return [*data_warnings(dataset), *engine.warnings(dataset, choices)] if change.train else []
