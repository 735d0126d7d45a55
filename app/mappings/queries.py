"""The questions that users ask of the label space."""

from typing import Literal

from pydantic import BaseModel, Field

from app.errors import NotFoundError
from app.mappings.catalogue import LiveCatalogue, Snapshot
from app.store.database import Database
from app.store.domains import get_domain, get_version
from models.artifacts.pack import VALUES, Pack
from models.schema.labels import Label, shared_words
from training.mappings.space import LabelSpace, Match


class Mapping(BaseModel):
    source: str
    source_slot: str
    target: str
    target_slot: str | None = Field(description="Null when nothing is close.")
    similarity: float
    shared_words: list[str] = Field(description="Empty for the tag key, since it quotes examples.")
    method: Literal["blended", "cca"] = Field(description="The one really used.")


class Question(BaseModel):
    source: str | None = None
    target: str | None = None
    slot: str | None = Field(None, description="Only this slot of the source.")
    one_to_one: bool = Field(False, description="Use each target slot at most once for a source domain.")
    method: Literal["blended", "cca"] = "blended"


class Mappings:
    def __init__(self, database: Database, pack: Pack) -> None:
        self._database, self._pack = database, pack
        self._catalogue = LiveCatalogue(database, pack)

    def page(self, question: Question, limit: int, offset: int) -> tuple[list[Mapping], int]:
        source, target, slot = question.source or None, question.target or None, question.slot or None
        if self._has_no_words(source, target):
            return [], 0
        snapshot, one_to_one = self._covering(source, target), question.one_to_one
        space = snapshot.blended if question.method == "blended" else snapshot.space
        sources = [source] if source else [name for name in snapshot.catalogue if name != target]
        if slot is not None:
            known = {name for domain in sources for name in snapshot.catalogue[domain]}
            if slot not in known:
                raise NotFoundError.among("slot", slot, known, source or "")
            sources = [domain for domain in sources if slot in snapshot.catalogue[domain]]
        if source and target:
            matches = space.match(source, target, one_to_one=one_to_one)
        else:
            matches = [
                match for domain in sources for match in space.best_matches(domain, target, one_to_one=one_to_one)
            ]
        matches = [match for match in matches if slot in (None, space.labels[match.source].slot)]
        return [_mapping(snapshot, space, match, target) for match in matches[offset : offset + limit]], len(matches)

    def clusters(self) -> dict[str, list[Label]]:
        return self._covering().clusters.members

    def neighbours(self, name: str) -> list[tuple[str, float]]:
        if self._has_no_words(name):
            return []
        snapshot = self._covering(name)
        return snapshot.clusters.nearest_domains(name, snapshot.catalogue)

    def _has_no_words(self, *names: str | None) -> bool:
        return VALUES in names and VALUES not in self._pack.counts

    def _covering(self, *names: str | None) -> Snapshot:
        snapshot = self._catalogue.snapshot()
        for name in names:
            if name is not None and name not in snapshot.catalogue:
                with self._database.reading() as session:
                    # Raises, and says why it is missing.
                    get_version(session, get_domain(session, name, builtin=self._pack.counts))
                return self._covering(*names)  # It went live just now.
        return snapshot


def _mapping(snapshot: Snapshot, space: LabelSpace, match: Match, target: str | None) -> Mapping:
    own, catalogue = snapshot.space.labels[match.source], snapshot.catalogue
    other = None if match.target is None else snapshot.space.labels[match.target]
    words = shared_words(catalogue[own.domain][own.slot], catalogue[other.domain][other.slot]) if other else []
    compared = space.rows.get(target or "", []) if match.target is None else [match.target]
    return Mapping(
        source=own.domain,
        source_slot=own.slot,
        target=other.domain if other else target,
        target_slot=other.slot if other else None,
        similarity=round(match.similarity, 4) + 0.0,
        shared_words=words,
        method=space.method(match.source, compared[0]) if compared else "cca",
    )
