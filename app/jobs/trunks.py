"""The trunk that a new version is trained on. It is copied into the store, so no later pack changes that version."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from cachetools import LRUCache
from sqlalchemy.exc import IntegrityError

from app.domains.choices import unknown_encoder
from app.store.artifacts import save_artifact, stored_bytes
from app.store.database import Database
from app.store.tables import TrunkRow
from models.artifacts import pack
from models.artifacts.artifact import Artifact, digest_of
from models.crf.utterance import Trunk
from models.engines import load_trunk
from models.errors import SlotsmithError
from training.engines.transformer.encoders import Encoder, identity, load_bert, trunk_name
from training.progress import Progress


class TrunkMaker:
    def __init__(self, database: Database, loaded: pack.Pack, encoders: Mapping[str, Encoder]) -> None:
        self._database, self._pack, self._encoders = database, loaded, encoders
        self._trunks: LRUCache[str, Trunk] = LRUCache(2)

    def trunk(self, choices: dict[str, Any], stage: Callable[[str], Progress]) -> Trunk | None:
        if choices["engine"] == "lstm":
            if pack.LSTM not in self._pack.digests:
                raise SlotsmithError("no_pack", "`lstm` needs a pack, and the worker has none. Start it with one.")
            return self._stored(self._pack.digests[pack.LSTM], lambda: self._pack.data(pack.LSTM))
        if choices["encoder"] is None:
            return None
        if (encoder := self._encoders.get(choices["encoder"])) is None:
            raise unknown_encoder(choices["encoder"], self._encoders)
        base = identity(encoder)
        adapter = self._adapter if self._adapter and self._adapter.manifest["base"] == base else None

        def join() -> bytes:
            from training.engines.transformer.export import (
                transformer_trunk,  # Slow to load, and needed once for a store.
            )

            return transformer_trunk(load_bert(encoder, stage("fetching the encoder")), adapter).to_bytes()

        return self._stored(trunk_name(base, adapter), join)

    @cached_property
    def _adapter(self) -> Artifact | None:
        return self._pack.load(pack.ADAPTER) if pack.ADAPTER in self._pack.digests else None

    def _stored(self, name: str, make: Callable[[], bytes]) -> Trunk:
        """Every job checks the stored copy, and makes it again if it is damaged."""
        with self._database.reading() as session:
            digest = row.artifact if (row := session.get(TrunkRow, name)) else ""
            data = stored_bytes(session, digest)
        if digest_of(data) != digest:
            data = make()
            # Another worker may store the same bytes in the same moment.
            with suppress(IntegrityError), self._database.writing() as session:
                session.merge(TrunkRow(name=name, artifact=save_artifact(session, data)))
            digest = digest_of(data)
        if digest not in self._trunks:
            self._trunks[digest] = load_trunk(Artifact.from_bytes(data, digest, "The trunk"), digest)
        return self._trunks[digest]
