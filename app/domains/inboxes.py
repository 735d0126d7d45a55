"""Reading and emptying a domain's inbox."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import delete

from app.errors import NotFoundError
from app.store.database import Database
from app.store.domains import get_domain
from app.store.examples import load_examples
from app.store.inbox import by_worth, count_kept
from app.store.tables import InboxRow
from app.tagging.listening import Listener
from app.tagging.results import Floors, FoundSlot, Intent, tagged
from app.tagging.taggers import Taggers
from models.encoding import Text, encode
from models.errors import quote
from models.tagger import UNSTATED, Parse, Tagger
from training.evaluation.suggestions import doubt_of, varied_order, worth

_RANKED_AGAIN = 300  # The worthiest are weighed once more, by the version that is live now.
_EXAMPLES_COMPARED = 2000


class KeptUtterance(BaseModel):
    id: str
    text: str
    expected_slots: list[str]
    count: int = Field(description="How often it was said.")
    last_seen: datetime
    slots: list[FoundSlot] = Field(description="As the live version tags it.")
    intent: Intent | None
    in_scope: float | None


class Inbox(BaseModel):
    utterances: list[KeptUtterance]
    total: int


class _Read(NamedTuple):
    row: InboxRow
    parse: Parse
    worth: float


class Inboxes:
    def __init__(self, database: Database, taggers: Taggers, listener: Listener) -> None:
        self._database, self._taggers, self._listener = database, taggers, listener

    def page(self, name: str, limit: int, offset: int) -> Inbox:
        self._listener.write()
        start = 0 if offset < _RANKED_AGAIN else offset
        with self._database.reading() as session:
            get_domain(session, name)
            total = count_kept(session, name)
            if not limit or offset >= total:
                return Inbox(utterances=[], total=total)
            rows = session.scalars(by_worth(name).offset(start).limit(max(offset + limit, _RANKED_AGAIN) - start)).all()
            examples = load_examples(session, name, limit=_EXAMPLES_COMPARED).values()
        loaded = self._taggers.get(name)
        assert isinstance(loaded.tagger, Tagger)
        read = _read(loaded.tagger, rows)
        if not start:
            first = read[:_RANKED_AGAIN]
            order = varied_order([each.row.text for each in first], [each.worth for each in first], examples)
            read[:_RANKED_AGAIN] = [first[index] for index in order]
        return Inbox(utterances=list(map(_kept, read[offset - start :][:limit])), total=total)

    def texts(self, name: str) -> list[str]:
        self._listener.write()
        with self._database.reading() as session:
            return [row.text for row in session.scalars(by_worth(get_domain(session, name).name))]

    def drop(self, name: str, key: str | None = None) -> None:
        """That utterance, or all."""
        self._listener.write()
        with self._database.writing() as session:
            get_domain(session, name, lock=True)
            if key is None:
                session.execute(delete(InboxRow).where(InboxRow.domain == name))
            elif key.isalnum() and (row := session.get(InboxRow, (name, key))):
                session.delete(row)
            else:
                detail = f"The inbox of {name} has no utterance {quote(key)}. It may have been labelled or dropped."
                raise NotFoundError("utterance_not_found", detail)


def _read(tagger: Tagger, rows: Sequence[InboxRow]) -> list[_Read]:
    read, reference = [], UNSTATED.reference(tagger.types)
    for row, encoded in zip(
        rows, encode((Text(row.text, row.expected_slots) for row in rows), tagger.trunk), strict=True
    ):
        parse = tagger.answer(encoded, reference)
        doubt = doubt_of(parse, tagger.path_probability(tagger.scored(encoded)))
        read.append(_Read(row, parse, worth(doubt, row.count)))
    return read


def _kept(read: _Read) -> KeptUtterance:
    row, answer = read.row, tagged("", 0, read.row.text, read.parse, Floors())
    return KeptUtterance(
        id=row.key,
        text=row.text,
        expected_slots=row.expected_slots,
        count=row.count,
        last_seen=row.last_seen.replace(tzinfo=UTC),
        slots=answer["slots"],
        intent=answer["intent"],
        in_scope=answer["in_scope"],
    )
