"""The keys that open this process. Checking one asks no database."""

from hashlib import sha256

from sqlalchemy import select

from app.errors import NotReadyError
from app.keys.callers import OPERATOR, OPERATORS_APP, Caller, Quotas
from app.settings import Settings
from app.store.database import Database
from app.store.news import Follower
from app.store.tables import KeyRow


def digest_of_key(key: bytes) -> str:
    return sha256(key).hexdigest()


class Keyring:
    """Keys are looked up by their digests, so the time taken says nothing about one."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._is_open = not settings.has_keys
        operators = ((settings.admin_key, OPERATOR), (settings.tag_key, OPERATORS_APP))
        self._operators = {digest_of_key(key.get_secret_value().encode()): caller for key, caller in operators if key}
        self._customers: dict[str, Caller] = {}
        self._follower = Follower(database, KeyRow, select(KeyRow.__table__))

    @property
    def is_loaded(self) -> bool:
        return self._follower.has_read

    @property
    def guards_nothing(self) -> bool:
        """Customers have keys, but the service asks for none."""
        return self._is_open and bool(self._customers)

    def caller(self, key: bytes) -> Caller | None:
        if self._is_open:
            return OPERATOR
        digest = digest_of_key(key)
        caller = self._operators.get(digest) or self._customers.get(digest)
        if key and not caller and not self.is_loaded:
            raise NotReadyError("starting", "The service has not read its keys yet. Try again shortly.")
        return caller

    def prefix_of(self, name: str) -> str:
        """That of the customer whose domain this is, or empty."""
        return max((each.prefix for each in self._customers.values() if name.startswith(each.prefix)), default="")

    def catch_up(self) -> None:
        with self._follower.news() as news:
            if news.rows or news.is_all:
                customers = {} if news.is_all else dict(self._customers)
                for row in news.rows:
                    customers[row.digest] = Caller(row.id, row.right, row.prefix, Quotas(**row.quotas))
                    if row.revoked_at:
                        del customers[row.digest]
                self._customers = customers
