"""The label space of all live domains, kept up to date as they change."""

import threading
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.store.database import Database
from app.store.domains import IS_LIVE, among, live_word_counts
from app.store.tables import DomainRow, VersionRow
from models.artifacts.pack import Pack
from models.schema.labels import SlotVectors
from training.mappings.blend import BlendedSpace
from training.mappings.cca import Catalogue, Cca
from training.mappings.clusters import Clusters
from training.mappings.space import LabelSpace

# Past this many labels a fit takes too long for a request to wait.
REFIT_AT_ONCE = 800


@dataclass(frozen=True)
class Snapshot:
    versions: dict[str, int | None]
    catalogue: Catalogue
    vectors: dict[str, SlotVectors]
    cca: Cca
    projected: bool  # Onto the basis of an earlier catalogue.

    @cached_property
    def space(self) -> LabelSpace:
        return self.cca.embed(self.catalogue)

    @cached_property
    def blended(self) -> LabelSpace:
        return BlendedSpace.of(self.space, self.vectors)

    @cached_property
    def clusters(self) -> Clusters:
        return Clusters(self.space)


class LiveCatalogue:
    def __init__(self, database: Database, pack: Pack) -> None:
        self._database = database
        self._builtin = dict.fromkeys(sorted(pack.counts), 1)
        self._snapshot = Snapshot(dict(self._builtin), pack.counts, pack.vectors, Cca(pack.counts), projected=False)
        self._updating = threading.Lock()
        self._refitting = False

    def snapshot(self) -> Snapshot:
        """Covers every version that is live now."""
        with self._updating:
            old = self._snapshot
            with self._database.reading() as session:
                live = select(DomainRow.name, DomainRow.live_version).where(DomainRow.live_version.is_not(None))
                versions = dict(sorted((name, version) for name, version in session.execute(live))) | self._builtin
                changed = [name for name, version in versions.items() if old.versions.get(name) != version]
                counts = {**old.catalogue, **(live_word_counts(session, changed) if changed else {})}
                vectors = {name: each for name, each in old.vectors.items() if name in versions and name not in changed}
                vectors |= _live_vectors(session, changed) if changed else {}
            if versions != old.versions:
                catalogue = {name: counts[name] for name in versions if name in counts}
                project = sum(map(len, catalogue.values())) > REFIT_AT_ONCE and len(changed) < len(catalogue) / 4
                self._snapshot = Snapshot(versions, catalogue, vectors, old.cca if project else Cca(catalogue), project)
            if self._snapshot.projected and not self._refitting:
                self._refitting = True
                threading.Thread(target=self._refit, args=(self._snapshot,), daemon=True).start()
            return self._snapshot

    def _refit(self, fitted: Snapshot) -> None:
        cca = Cca(fitted.catalogue)
        with self._updating:
            now = self._snapshot
            if now.projected:
                self._snapshot = replace(now, cca=cca, projected=now is not fitted)
            self._refitting = False


def _live_vectors(session: Session, names: list[str]) -> dict[str, SlotVectors]:
    columns = VersionRow.domain, VersionRow.encoder, VersionRow.slots, VersionRow.slot_vectors
    return {
        name: SlotVectors(encoder, np.frombuffer(rows, np.float16).reshape(len(slots), -1))
        for name, encoder, slots, rows in session.execute(select(*columns).join(DomainRow, IS_LIVE).where(among(names)))
        if encoder and rows
    }
