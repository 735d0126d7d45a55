"""Changes that start a job. Each stores its dataset and its job in one transaction."""

from contextlib import nullcontext
from dataclasses import replace

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.domains.changes import Change
from app.errors import ConflictError, read_only
from app.jobs.queue import JobQueue, JobView
from app.settings import Settings
from app.store.database import Database
from app.store.datasets import load_dataset, load_declarations, revise_dataset
from app.store.domains import NAME, find_domain, get_domain, latest_job
from app.store.examples import count_examples
from app.store.sources import StoredDomains
from app.store.tables import UNFINISHED, DomainRow, JobRow
from models.artifacts.pack import PREFIX, Pack
from models.errors import InvalidInputError, quote
from models.schema.data_warnings import data_warnings
from models.schema.dataset import Dataset
from models.schema.limits import Limits
from training.engines.choices import Choices
from training.engines.engine import Request, Resources
from training.engines.registry import chosen_engine, settle


class Editor:
    def __init__(self, database: Database, jobs: JobQueue, pack: Pack, settings: Settings) -> None:
        self._database, self._jobs, self._pack, self._settings = database, jobs, pack, settings

    def limits(self, name: str, asked: Choices) -> Limits:
        """To read a request under, so that it is refused as soon as it passes one."""
        with self._database.reading() as session:
            domain = find_domain(session, name)
        return self._settings.limits(words=chosen_engine(asked, domain.choices if domain else None).limits_words)

    def create(self, name: str, change: Change) -> JobView:
        try:
            with self._database.writing() as session:
                domain = _claim(session, name)
                whole = replace(change, replaces=("examples", "unlabelled"), undeclare=load_declarations(session, name))
                return self._apply(session, domain, whole)
        except IntegrityError:  # Another replica created it in the same moment.
            raise _taken(name) from None

    def change(self, name: str, change: Change) -> JobView:
        with self._database.writing() as session:
            return self._apply(session, get_domain(session, name, lock=True), change)

    def create_or_change(self, name: str, change: Change) -> JobView:
        if not self._exists(name):
            try:
                return self.create(name, change)
            except ConflictError as error:
                if error.code != "name_taken":
                    raise
        return self.change(name, change)

    def dry_run(self, name: str, change: Change) -> list[str]:
        """Raises what `create_or_change` would, or returns its warnings, and stores nothing."""
        _check_domain_name(name)
        with self._database.reading() as session:
            domain, dataset = find_domain(session, name), change.applied(name, load_dataset(session, name))
            choices = self._settle(
                session, Request(name, dataset, change.choices, domain.choices if domain else Choices())
            )
        return [*change.warnings, *_warnings(dataset, choices)]

    def cross_validate(self, name: str) -> JobView:
        with self._database.writing() as session:
            domain = get_domain(session, name, lock=True)
            if count_examples(session, name) < 2:
                detail = f"{name} has fewer than two examples, so none can be held out. Add more."
                raise InvalidInputError("nothing_to_score", detail)
            job = JobRow(
                domain=name, kind="cross-validate", revision=domain.revision, choices=domain.choices, publish=False
            )
            self._jobs.check_room(session, name)
            return self._jobs.enqueue(session, job)

    def _exists(self, name: str) -> bool:
        with self._database.reading() as session:
            return find_domain(session, name) is not None

    def _apply(self, session: Session, domain: DomainRow, change: Change) -> JobView:
        self._jobs.check_room(session, domain.name)
        stored = load_dataset(session, domain.name)
        dataset = change.applied(domain.name, stored)
        domain.choices = self._settle(session, Request(domain.name, dataset, change.choices, domain.choices))
        revise_dataset(session, domain, stored, dataset)
        idle = change.idle_removals(stored.dataset.declarations)
        warnings = [*change.warnings, *idle, *_warnings(dataset, domain.choices)]
        job = JobRow(
            domain=domain.name,
            revision=domain.revision,
            choices=domain.choices,
            publish=change.publish,
            warnings=warnings,
            report=change.report and change.report | {"warnings": warnings},
        )
        return self._jobs.enqueue(session, job)

    def _settle(self, session: Session, request: Request) -> Choices:
        """Checks the dataset, and returns the choices to train it with."""
        engine = chosen_engine(request.asked, request.kept)
        request.dataset.check(self._settings.limits(words=engine.limits_words))
        request.dataset.check_learnable(described=engine.reads_descriptions)
        domains = StoredDomains(lambda: nullcontext(session), self._pack.counts)
        return settle(request, Resources(self._pack, self._settings.encoders, domains))


def _warnings(dataset: Dataset, choices: Choices) -> list[str]:
    return [*data_warnings(dataset), *chosen_engine(choices).warnings(dataset, choices)]


def _check_domain_name(name: str) -> None:
    if name.startswith(PREFIX):
        raise read_only(name)
    if not NAME.fullmatch(name):
        detail = (
            f"{quote(name)} is no domain name. Use up to 64 ASCII letters, digits, `_`, `.` and `-`, "
            "starting with a letter or digit."
        )
        raise InvalidInputError("invalid_domain_name", detail)


def _claim(session: Session, name: str) -> DomainRow:
    """A name is free if it is new, deleted, or never got a version and has no job under way."""
    _check_domain_name(name)
    domain = session.get(DomainRow, name, with_for_update=True)
    if domain is None:
        session.add(domain := DomainRow(name=name))
        session.flush()
    elif not domain.deleted:
        job = latest_job(session, name)
        if domain.last_version >= domain.first_version or (job and job.status in UNFINISHED):
            raise _taken(name)
    domain.deleted, domain.choices = False, Choices()
    return domain


def _taken(name: str) -> ConflictError:
    detail = f"The name {name} is taken. Choose another, or add to it at /domains/{name}/examples."
    return ConflictError("name_taken", detail)
