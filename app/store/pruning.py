"""Deletes versions with all that only they needed, and rows that no version needs."""

from collections.abc import Sequence

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from app.store.domains import unfinished_jobs, versions_of
from app.store.tables import (
    UNFINISHED,
    ArtifactRow,
    DeclarationsRow,
    DomainRow,
    ExampleRow,
    JobRow,
    UnlabelledRow,
    VersionRow,
)

KEPT_JOBS = 20  # Of those that made no version, in each domain.


def delete_versions(session: Session, versions: Sequence[VersionRow]) -> None:
    for version in versions:
        session.execute(delete(ArtifactRow).where(ArtifactRow.digest == version.artifact))
        session.execute(delete(JobRow).where(JobRow.domain == version.domain, JobRow.version == version.number))
        session.delete(version)


def prune_jobs(session: Session, name: str) -> None:
    """Failed jobs, cancelled ones and cross-validations have no version to go with."""
    ended = select(JobRow.position).where(JobRow.domain == name, JobRow.status.not_in(UNFINISHED))
    old = ended.where(JobRow.version.is_(None)).order_by(JobRow.position.desc()).offset(KEPT_JOBS)
    session.execute(delete(JobRow).where(JobRow.position.in_(old)))


def drop_unused(session: Session, domain: DomainRow) -> None:
    """Deletes what the newest revision replaced, if no version or job was made from it."""
    versions = select(func.max(VersionRow.revision)).where(VersionRow.domain == domain.name)
    jobs = select(func.max(JobRow.revision)).where(JobRow.domain == domain.name, JobRow.status.in_(UNFINISHED))
    needed = max(session.scalar(versions) or 0, session.scalar(jobs) or 0)
    replaced = (ExampleRow.domain == domain.name) & (ExampleRow.removed == domain.revision)
    session.execute(delete(ExampleRow).where(replaced, ExampleRow.added + 0 > needed))  # `+ 0` keeps that index out.
    for table in (DeclarationsRow, UnlabelledRow):
        own = table.domain == domain.name
        newest = session.scalar(select(func.max(table.revision)).where(own)) or 0
        session.execute(delete(table).where(own, table.revision > needed, table.revision < newest))


def prune(session: Session, domain: DomainRow, keep: int) -> None:
    """Keeps the newest versions and the live one."""
    versions = session.scalars(versions_of(domain.name)).all()
    old = [version for version in versions[:-keep] if version.number != domain.live_version]
    delete_versions(session, old)
    waiting = [job.revision for job in session.scalars(unfinished_jobs(domain.name))]
    oldest = min([*(version.revision for version in versions if version not in old), *waiting])
    session.execute(delete(ExampleRow).where(ExampleRow.domain == domain.name, ExampleRow.removed <= oldest))
    for table in (DeclarationsRow, UnlabelledRow):
        own = table.domain == domain.name
        in_force = session.scalar(select(func.max(table.revision)).where(own, table.revision <= oldest))
        session.execute(delete(table).where(own, table.revision < (in_force or 0)))
