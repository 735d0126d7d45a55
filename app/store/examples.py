"""A domain's examples, now or at an earlier revision."""

from collections.abc import Iterable
from itertools import islice

from sqlalchemy import ColumnElement, func, insert, or_, select, update
from sqlalchemy.orm import Session

from app.store.tables import DomainRow, ExampleRow
from models.schema.entries import from_entry, to_entry
from models.schema.examples import Example


def load_examples(
    session: Session, name: str, revision: int | None = None, limit: int | None = None, offset: int = 0
) -> dict[int, Example]:
    """By id, oldest first."""
    query = select(ExampleRow.id, ExampleRow.entry).where(_belongs(name, revision)).order_by(ExampleRow.id)
    return {number: from_entry(entry) for number, entry in session.execute(query.limit(limit).offset(offset))}


def count_examples(session: Session, name: str) -> int:
    return session.scalar(select(func.count()).where(_belongs(name, None))) or 0


def revise_examples(
    session: Session, domain: DomainRow, current: dict[int, Example], wanted: Iterable[Example]
) -> None:
    """Makes `wanted` the examples of the domain's current revision. Those that stay keep their ids."""
    stale = {example: number for number, example in current.items()}
    new = (example for example in wanted if stale.pop(example, None) is None)
    while batch := list(islice(new, 5000)):
        rows = [{"domain": domain.name, "entry": to_entry(example), "added": domain.revision} for example in batch]
        session.execute(insert(ExampleRow), rows)
    if stale:
        session.execute(update(ExampleRow), [{"id": number, "removed": domain.revision} for number in stale.values()])


def _belongs(name: str, revision: int | None) -> ColumnElement[bool]:
    present: ColumnElement[bool] = ExampleRow.removed.is_(None)
    if revision is not None:
        present = (ExampleRow.added <= revision) & or_(present, ExampleRow.removed > revision)
    return (ExampleRow.domain == name) & present
