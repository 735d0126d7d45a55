"""Loaded heads, and which version of each domain is live. Once a head is loaded, tagging asks no database."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache, cached
from sqlalchemy import select

from app.errors import NotFoundError, StoreError
from app.store.artifacts import load_part
from app.store.database import Database
from app.store.domains import EXISTS, NAME, get_domain, get_version
from app.store.tables import DomainRow
from models.artifacts import pack
from models.artifacts.artifact import Artifact
from models.crf.utterance import Trunk
from models.engines import load_tagger, load_trunk
from models.errors import UnusableArtifactError, quote
from models.tagger import Tagger

SECONDS_BETWEEN_POLLS = 0.5

log = logging.getLogger("slotsmith")


class LoadedHead(NamedTuple):
    version: int
    tagger: Tagger
    roles: dict[str, str]
    size: int


class _Versions(NamedTuple):
    live: int | None
    first: int
    last: int


class Heads:
    def __init__(self, database: Database, loaded: pack.Pack, budget_bytes: int) -> None:
        self._database, self._pack = database, loaded
        self.store_answers = True
        self._versions: dict[str, _Versions] = {}
        self._refreshing = threading.Lock()
        self._trunks: dict[str, Trunk] = {}  # Few, and shared by all domains, so they stay.
        self._opening = threading.Lock()
        # A name never reuses a version number, so an entry is never out of date.
        self._cache: LRUCache[tuple[str, int], LoadedHead] = LRUCache(budget_bytes, lambda h: min(h.size, budget_bytes))
        self._caching = threading.Condition()
        self._load = cached(self._cache, key=lambda *key: key, condition=self._caching)(self._read)

    @property
    def size(self) -> float:
        return self._cache.currsize

    def loaded(self, name: str, version: int | None = None) -> LoadedHead | None:
        """As `get`, if that takes no waiting."""
        number = self._number(name, version)
        with self._caching:
            return self._cache.get((name, number or 0))

    def get(self, name: str, version: int | None = None) -> LoadedHead:
        """That version of a domain, or the live one."""
        if (number := self._number(name, version)) is not None:
            with suppress(NotFoundError):  # It may have been pruned a moment ago.
                return self._load(name, number)
        if name in self._pack.counts:
            raise NotFoundError("version_not_found", f"{name} has no version {quote(version)}. The closest is 1.")
        self.refresh(name)
        with self._database.reading() as session:
            number = get_version(session, get_domain(session, name, builtin=self._pack.counts), version).number
        return self._load(name, number)

    def refresh(self, name: str | None = None) -> None:
        """Catches up with the store, for one domain or for all."""
        if name is not None and not NAME.fullmatch(name):
            return
        query = select(DomainRow.name, DomainRow.live_version, DomainRow.first_version, DomainRow.last_version)
        with self._refreshing:
            with self._database.reading() as session:
                rows = session.execute(query.where(EXISTS, *[DomainRow.name == name] * bool(name)))
                found = {domain: _Versions(live, first, last) for domain, live, first, last in rows}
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
                    log.warning(
                        "The store cannot be read. Loaded domains carry on.",
                        exc_info=not isinstance(error, StoreError) or None,
                    )
                self.store_answers = False

    def _number(self, name: str, version: int | None) -> int | None:
        if name in self._pack.counts:
            return 1 if version in (None, 1) else None
        known = self._versions.get(name)
        return known and (known.live if version is None else version if version >= known.first else None)

    def _read(self, name: str, number: int) -> LoadedHead:
        if name in self._pack.counts:
            return self._head(number, self._pack.load(pack.head_file(name)), lambda _: self._pack.load(pack.LSTM))
        with self._database.reading() as session:
            version = get_version(session, get_domain(session, name), number)
            return self._head(number, load_part(session, version), lambda digest: load_part(session, version, digest))

    def _head(self, number: int, artifact: Artifact, read_trunk: Callable[[str], Artifact]) -> LoadedHead:
        if (digest := artifact.manifest["trunk"]) and digest not in self._trunks:
            with self._opening:
                self._trunks[digest] = self._trunks.get(digest) or load_trunk(read_trunk(digest), digest)
        tagger = load_tagger(artifact, self._trunks.get(digest))
        return LoadedHead(number, tagger, artifact.manifest.get("roles", {}), artifact.loaded_size)
