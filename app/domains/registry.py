"""Describing domains, choosing their live version, and deleting them."""

from datetime import UTC, datetime

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.store.artifacts import trunk_artifact, version_artifact
from app.store.database import Database
from app.store.datasets import load_dataset, load_declarations, load_unlabelled, revise_dataset
from app.store.domains import EXISTS, IS_LIVE, find_domain, get_domain, get_version, unfinished_jobs, versions_of
from app.store.examples import count_examples, load_examples
from app.store.pruning import delete_versions
from app.store.tables import DeclarationsRow, DomainRow, ExampleRow, JobRow, UnlabelledRow, VersionRow
from models.artifacts.pack import VALUES, Pack
from models.schema.dataset import Dataset
from models.schema.entries import to_entries
from models.schema.examples import Example, slot_names
from models.values import TYPES, ValueType
from training.engines.choices import Choices
from training.engines.lstm import LstmEngine


class DomainSummary(BaseModel):
    name: str
    engine: str
    version: int | None = Field(description="The live version, if there is one yet.")
    slots: list[str]
    builtin: bool = False


class VersionView(BaseModel):
    version: int
    engine: str
    examples: int
    slots: list[str]
    created_at: datetime


class DomainView(DomainSummary, Choices):
    """The choices, `intents` and `types` are the live version's."""

    model_config = ConfigDict(extra="ignore")

    versions: list[int]
    examples: int
    intents: list[str] = Field([])
    types: dict[str, ValueType] = Field({}, description="Of the slots that have one, declared or inferred.")
    declarations: dict[str, dict[str, object]] = Field({}, description="As `slots` takes them.")
    unlabelled: int = Field(0, description="How many unlabelled texts it holds.")
    history: list[VersionView] = Field([])
    next_choices: dict[str, str | None] = Field({}, description="What the next version will be trained with.")


_VALUES = DomainView(
    name=VALUES,
    engine="grammar",
    version=1,
    slots=sorted(TYPES),
    builtin=True,
    versions=[1],
    examples=0,
    types={kind: kind for kind in TYPES},
)


class Registry:
    def __init__(self, database: Database, pack: Pack) -> None:
        self._database = database
        self._builtin = {
            name: DomainView(
                name=name,
                engine=LstmEngine.name,
                version=1,
                slots=list(slots),
                builtin=True,
                versions=[1],
                examples=pack.examples[name],
                types=pack.types.get(name, {}),
            )
            for name, slots in sorted(pack.counts.items())
        }
        self._builtin.setdefault(VALUES, _VALUES)

    def summaries(self) -> list[DomainSummary]:
        """Users' own first."""
        with self._database.reading() as session:
            query = select(DomainRow, VersionRow).outerjoin(VersionRow, IS_LIVE).where(EXISTS)
            own = sorted((_summary(*row) for row in session.execute(query)), key=lambda summary: summary.name)
        return [*own, *self._builtin.values()]

    def describe(self, name: str) -> DomainView:
        if name in self._builtin:
            return self._builtin[name]
        with self._database.reading() as session:
            return _view(session, get_domain(session, name, builtin=self._builtin))

    def slots(self, name: str) -> list[str]:
        """Empty, if there is no such domain."""
        with self._database.reading() as session:
            return _view(session, domain).slots if (domain := find_domain(session, name)) else []

    def examples(self, name: str, limit: int | None = None, offset: int = 0) -> tuple[dict[int, Example], int]:
        """A page of the domain's examples, and their total. A pack holds none."""
        if name in self._builtin:
            return {}, 0
        with self._database.reading() as session:
            get_domain(session, name, builtin=self._builtin)
            return load_examples(session, name, limit=limit, offset=offset), count_examples(session, name)

    def dataset(self, name: str) -> Dataset:
        with self._database.reading() as session:
            get_domain(session, name, builtin=self._builtin)
            return load_dataset(session, name).dataset

    def roll_back(self, name: str, number: int, *, restore_dataset: bool) -> DomainView:
        with self._database.writing() as session:
            domain = get_domain(session, name, lock=True)
            version = get_version(session, domain, number)
            if trunk := version_artifact(session, version).manifest.trunk:  # A damaged version never goes live.
                trunk_artifact(session, version, trunk)
            domain.live_version = version.number
            for job in session.scalars(unfinished_jobs(name).where(JobRow.publish)):
                job.publish = False
                job.warnings = [*job.warnings, f"A rollback to version {number} came later, so this one is not live."]
            if restore_dataset:
                trained_on = load_dataset(session, name, version.revision).dataset
                revise_dataset(session, domain, load_dataset(session, name), trained_on)
            return _view(session, domain)

    def delete(self, name: str) -> None:
        with self._database.writing() as session:
            domain = get_domain(session, name, lock=True)
            domain.deleted, domain.choices, domain.live_version = True, Choices(), None
            domain.first_version = domain.last_version + 1
            for job in session.scalars(unfinished_jobs(name)):
                job.finish("cancelled", "The domain was deleted.")
            # These quote examples.
            session.execute(update(JobRow).where(JobRow.domain == name).values(warnings=[], report=None, result=None))
            delete_versions(session, session.scalars(versions_of(name)).all())
            for table in (ExampleRow, DeclarationsRow, UnlabelledRow):
                session.execute(delete(table).where(table.domain == name))


def _summary(domain: DomainRow, live: VersionRow | None) -> DomainSummary:
    engine = (live or domain).choices.engine
    return DomainSummary(name=domain.name, engine=engine, version=domain.live_version, slots=live.slots if live else [])


def _view(session: Session, domain: DomainRow) -> DomainView:
    versions = session.scalars(versions_of(domain.name)).all()
    live = next((version for version in versions if version.number == domain.live_version), None)
    summary = _summary(domain, live)
    if live is None:
        summary.slots = slot_names(load_examples(session, domain.name).values())
    history = [
        VersionView(
            version=version.number,
            engine=version.choices.engine,
            examples=version.examples,
            slots=version.slots,
            created_at=version.created_at.replace(tzinfo=UTC),
        )
        for version in versions
    ]
    return DomainView(
        **(live or domain).choices.model_dump() | summary.model_dump(),
        versions=[version.number for version in versions],
        examples=count_examples(session, domain.name),
        intents=live.intents if live else [],
        types=live.types if live else {},
        declarations=to_entries(load_declarations(session, domain.name)),
        unlabelled=len(load_unlabelled(session, domain.name)),
        history=history,
        next_choices=domain.choices.model_dump(),
    )
