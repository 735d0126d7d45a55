"""Changes that start a job. Each stores its examples and its job in one transaction."""

from dataclasses import replace
from typing import Any

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.domains.changes import Change, Content
from app.domains.choices import Choices, Chooser
from app.errors import ConflictError, read_only
from app.jobs.queue import JobQueue, JobView
from app.settings import Settings
from app.store.database import Database
from app.store.declarations import load_declarations, revise_declarations
from app.store.domains import NAME, find_domain, get_domain, latest_job
from app.store.examples import count_examples, load_examples, revise_examples
from app.store.tables import UNFINISHED, DomainRow, JobRow
from models.artifacts.pack import PREFIX
from models.errors import InvalidInputError, quote
from models.schema.labels import slot_word_counts
from models.schema.limits import Limits


class Teacher:
    def __init__(self, database: Database, jobs: JobQueue, chooser: Chooser, settings: Settings) -> None:
        self._database, self._jobs, self._chooser, self._settings = database, jobs, chooser, settings

    def limits(self, name: str, asked: Choices) -> Limits:
        """To read a request under, so that it is refused as soon as it passes one."""
        with self._database.reading() as session:
            domain = find_domain(session, name)
        return self._settings.limits(asked.engine_after(domain.choices if domain else {}))

    def create(self, name: str, change: Change) -> JobView:
        try:
            with self._database.writing() as session:
                domain = _claim(session, name)
                change = replace(change, mode="replace", undeclare=load_declarations(session, name))
                return self._teach(session, domain, {}, change)
        except IntegrityError:  # Another replica created it in the same moment.
            raise _taken(name) from None

    def change(self, name: str, change: Change) -> JobView:
        with self._database.writing() as session:
            domain = get_domain(session, name, lock=True)
            return self._teach(session, domain, domain.choices, change)

    def create_or_change(self, name: str, change: Change) -> JobView:
        if not self._exists(name):
            try:
                return self.create(name, change)
            except ConflictError as error:
                if error.code != "name_taken":
                    raise
        return self.change(name, change)

    def rehearse(self, name: str, change: Change) -> list[str]:
        """Raises what `create_or_change` would, or returns its warnings, and stores nothing."""
        _check_domain_name(name)
        with self._database.reading() as session:
            domain = find_domain(session, name)
            content = change.applied(name, load_examples(session, name), load_declarations(session, name))
            choices = self._checked(session, name, domain.choices if domain else {}, change, content)
        return [*change.warnings, *content.warnings(choices)]

    def cross_validate(self, name: str) -> JobView:
        with self._database.writing() as session:
            domain = get_domain(session, name, lock=True)
            if count_examples(session, name) < 2:
                raise InvalidInputError(
                    "nothing_to_score", f"{name} has one example, so none can be held out. Add more."
                )
            job = JobRow(
                domain=name, kind="cross-validate", revision=domain.revision, choices=domain.choices, publish=False
            )
            self._jobs.check_room(session, name)
            return self._jobs.enqueue(session, job)

    def _exists(self, name: str) -> bool:
        with self._database.reading() as session:
            return find_domain(session, name) is not None

    def _teach(self, session: Session, domain: DomainRow, kept: dict[str, Any], change: Change) -> JobView:
        self._jobs.check_room(session, domain.name)
        examples, declarations = load_examples(session, domain.name), load_declarations(session, domain.name)
        content = change.applied(domain.name, examples, declarations)
        domain.choices = self._checked(session, domain.name, kept, change, content)
        revise_examples(session, domain, examples, content.examples)
        revise_declarations(session, domain, declarations, content.declarations)
        warnings = [*change.warnings, *change.idle_removals(declarations), *content.warnings(domain.choices)]
        job = JobRow(
            domain=domain.name,
            revision=domain.revision,
            choices=domain.choices,
            publish=change.publish,
            warnings=warnings,
            report=change.report and change.report | {"warnings": warnings},
        )
        return self._jobs.enqueue(session, job)

    def _checked(
        self, session: Session, name: str, kept: dict[str, Any], change: Change, content: Content
    ) -> dict[str, Any]:
        """The choices to train this content with."""
        content.check(name, self._settings.limits(change.choices.engine_after(kept)))
        return self._chooser.settle(session, name, kept, change.choices, slot_word_counts(content.examples))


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
    domain.deleted = False
    return domain


def _taken(name: str) -> ConflictError:
    detail = f"The name {name} is taken. Choose another, or add to it at /domains/{name}/examples."
    return ConflictError("name_taken", detail)
