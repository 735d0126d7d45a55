"""A domain's slot declarations, now or at an earlier revision."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.store.tables import DeclarationsRow, DomainRow
from models.schema.declarations import Declaration, Declarations
from models.schema.declaring import from_entries, to_entries


def load_declarations(session: Session, name: str, revision: int | None = None) -> dict[str, Declaration]:
    query = select(DeclarationsRow.entries).where(DeclarationsRow.domain == name)
    if revision is not None:
        query = query.where(DeclarationsRow.revision <= revision)
    return from_entries(session.scalar(query.order_by(DeclarationsRow.revision.desc()).limit(1)) or {})


def revise_declarations(session: Session, domain: DomainRow, current: Declarations, wanted: Declarations) -> None:
    """Makes `wanted` part of the revision that `revise_examples` has just begun."""
    if wanted != current:
        session.add(DeclarationsRow(domain=domain.name, revision=domain.revision, entries=to_entries(wanted)))
