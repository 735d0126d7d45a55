"""Loaded taggers, and which version of each domain is live. Once one is loaded, tagging asks no database."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache, cached
from sqlalchemy import select

from app.errors import NotFoundError, StoreError
from app.store.artifacts import trunk_artifact, version_artifact
from app.store.database import Database
from app.store.domains import EXISTS, NAME, get_domain, get_version
from app.store.tables import DomainRow
from app.tagging.sharing import SharedTrunk
from models.artifacts import pack
from models.artifacts.artifact import Artifact
from models.artifacts.manifests import TaggerManifest, TrunkManifest
from models.errors import UnusableArtifactError, quote
from models.tagger import Tagger
from models.trunks.trunk import Trunk
from models.values_tagger import ValuesTagger
from training.engines.registry import load_tagger, load_trunk

SECONDS_BETWEEN_POLLS = 0.5
_WIDEST_QUICK_TRUNK = 3 * 384

log = logging.getLogger("slotsmith")

AnyTagger = Tagger | ValuesTagger


class LoadedTagger(NamedTuple):
    version: int
    tagger: AnyTagger
    size: int

    @property
    def is_quick(self) -> bool:
        """A short text takes it a few milliseconds."""
        return not self.tagger.trunk or self.tagger.trunk.manifest.width <= _WIDEST_QUICK_TRUNK


class _Versions(NamedTuple):
    live: int | None
    first: int
    last: int
    inbox: int


class Taggers:
    def __init__(self, database: Database, loaded: pack.Pack, budget_bytes: int, cores: int) -> None:
        self._database, self._pack, self._cores = database, loaded, cores
        self._builtin = {*loaded.counts, pack.VALUES}
        self.store_answers = True
        self._versions: dict[str, _Versions] = {}
        self._refreshing = threading.Lock()
        self._trunks: dict[str, Trunk] = {}  # Few, and shared by all domains, so they stay.
        self._opening = threading.Lock()
        # A name never reuses a version number, so an entry is never out of date.
        self._cache: LRUCache[tuple[str, int], LoadedTagger] = LRUCache(
            budget_bytes, lambda t: min(t.size, budget_bytes)
        )
        self._caching = threading.Condition()
        self._load = cached(self._cache, key=lambda *key: key, condition=self._caching)(self._read)

    @property
    def size(self) -> float:
        return self._cache.currsize

    def has_inbox(self, name: str) -> bool:
        return bool((known := self._versions.get(name)) and known.inbox)

    def loaded(self, name: str, version: int | None = None) -> LoadedTagger | None:
        """As `get`, if that takes no waiting."""
        number = self._number(name, version)
        with self._caching:
            return self._cache.get((name, number or 0))

    def get(self, name: str, version: int | None = None) -> LoadedTagger:
        """That version of a domain, or the live one."""
        if (number := self._number(name, version)) is not None:
            with suppress(NotFoundError):  # It may have been pruned a moment ago.
                return self._load(name, number)
        if name in self._builtin:
            raise NotFoundError("version_not_found", f"{name} has no version {quote(version)}. The closest is 1.")
        self.refresh(name)
        with self._database.reading() as session:
            number = get_version(session, get_domain(session, name, builtin=self._builtin), version).number
        return self._load(name, number)

    def refresh(self, name: str | None = None) -> None:
        """Catches up with the store, for one domain or for all."""
        if name is not None and not NAME.fullmatch(name):
            return
        query = select(
            DomainRow.name, DomainRow.live_version, DomainRow.first_version, DomainRow.last_version, DomainRow.inbox
        )
        if name:
            query = query.where(DomainRow.name == name)
        with self._refreshing:
            with self._database.reading() as session:
                rows = session.execute(query.where(EXISTS))
                found = {row.name: _Versions(*row[1:]) for row in rows}
            before = self._versions
            after = ({other: versions for other, versions in before.items() if other != name} if name else {}) | found
            changed = {domain for domain, versions in before.items() if after.get(domain) != versions}
            for domain in changed & after.keys():
                # A domain that is loaded stays loaded, even if the store goes down next.
                if self.loaded(domain) and (live := after[domain].live):
                    with suppress(UnusableArtifactError, NotFoundError):
                        self._load(domain, live)
            self._versions = after
        with self._caching:
            for key in [key for key in self._cache if key[0] in changed and key[1] != self._number(key[0], None)]:
                del self._cache[key]

    def follow(self, stopping: threading.Event) -> None:
        """Notices what other processes publish, until `stopping` is set."""
        while not stopping.wait(SECONDS_BETWEEN_POLLS):
            try:
                self.refresh()
                self.store_answers = True
            except Exception as error:
                if self.store_answers:
                    unexpected = None if isinstance(error, StoreError) else error
                    log.warning("The store cannot be read. Loaded domains carry on.", exc_info=unexpected)
                self.store_answers = False

    def _number(self, name: str, version: int | None) -> int | None:
        if name in self._builtin:
            return 1 if version in (None, 1) else None
        if (known := self._versions.get(name)) is None:
            return None
        if version is None:
            return known.live
        return version if version >= known.first else None

    def _read(self, name: str, number: int) -> LoadedTagger:
        if name in self._pack.counts:
            artifact = self._pack.load(TaggerManifest, pack.head_file(name))
            return self._open(number, artifact, lambda _: self._pack.load(TrunkManifest, pack.LSTM))
        if name == pack.VALUES:
            return LoadedTagger(number, ValuesTagger(), 0)
        with self._database.reading() as session:
            version = get_version(session, get_domain(session, name), number)
            return self._open(number, version_artifact(session, version), partial(trunk_artifact, session, version))

    def _open(
        self, number: int, artifact: Artifact[TaggerManifest], read_trunk: Callable[[str], Artifact[TrunkManifest]]
    ) -> LoadedTagger:
        if (digest := artifact.manifest.trunk) and digest not in self._trunks:
            with self._opening:
                if digest not in self._trunks:
                    self._trunks[digest] = SharedTrunk(load_trunk(read_trunk(digest), digest), self._cores)
        return LoadedTagger(
            number, load_tagger(artifact, self._trunks[digest] if digest else None), artifact.loaded_size
        )
