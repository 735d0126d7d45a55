"""Gets the trunk that a new version is trained on.

It is copied into the store, so no later pack changes that version.
"""

import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy.exc import IntegrityError

from slotsmith.app.store.artifacts import save_artifact, stored_bytes
from slotsmith.app.store.database import Database
from slotsmith.app.store.tables import TrunkRow
from slotsmith.models.arrays import digest_of
from slotsmith.models.trunks.trunk import Trunk
from slotsmith.training.engines.engine import TrunkSource
from slotsmith.training.local import shared_trunk
from slotsmith.training.progress import Progress


class Trunks:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._making: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._last: Trunk | None = None  # Holding it spares the next job the loading.

    def get(self, source: TrunkSource, stage: Callable[[str], Progress]) -> Trunk:
        """Returns the trunk. One that must be loaded is made again if its stored copy is damaged."""
        with self._making[source.name]:
            with self._database.reading() as session:
                digest = row.artifact if (row := session.get(TrunkRow, source.name)) else ""
                if (last := self._last) and last.digest == digest:
                    return last
                data = stored_bytes(session, digest)
            if digest_of(data) != digest:
                data = source.make(stage("fetching the encoder"))
                # Another worker may store the same bytes in the same moment.
                with suppress(IntegrityError), self._database.writing() as session:
                    session.merge(TrunkRow(name=source.name, artifact=save_artifact(session, data)))
        self._last = trunk = shared_trunk(data)
        return trunk

    def is_sound(self, trunk: Trunk | None) -> bool:
        """Checks a trunk's stored copy. If that is damaged, the next `get` makes it again."""
        with self._database.reading() as session:
            if not trunk or digest_of(stored_bytes(session, trunk.digest)) == trunk.digest:
                return True
        self._last = None
        return False
