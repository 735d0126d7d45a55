"""Deletes versions, with all that only they needed."""

from collections.abc import Sequence

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from app.store.domains import unfinished_jobs, versions_of
from app.store.tables import (
    ArtifactRow,
    DeclarationsRow,
    DomainRow,
    ExampleRow,
    UnlabelledRow,
    VersionRow,
)


def delete_versions(session: Session, versions: Sequence[VersionRow]) -> None:
    for version in versions:
        session.execute(delete(ArtifactRow).where(ArtifactRow.digest == version.artifact))
        session.delete(version)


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
