"""Holds a customer to its quotas."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.errors import BusyError, ForbiddenError
from app.keys.callers import Caller
from app.store.domains import EXISTS, named
from app.store.tables import DomainRow, ExampleRow, KeyRow

_COUNTED = select(func.count()).where(ExampleRow.domain == DomainRow.name, ExampleRow.removed.is_(None))
_EXAMPLES = func.coalesce(DomainRow.tally["examples"].as_integer(), _COUNTED.scalar_subquery())


@contextmanager
def within_quotas(session: Session, caller: Caller) -> Iterator[None]:
    """Refuses what the block stores if that grows past a quota. One who is past it already can still remove things."""
    quotas = {"domains": caller.quotas.domains, "examples": caller.quotas.examples}
    if all(quota is None for quota in quotas.values()):
        yield
        return
    # A customer's writers take turns, or two could each take the last place.
    session.execute(select(KeyRow.id).where(KeyRow.prefix == caller.prefix).order_by(KeyRow.id).with_for_update())
    usage = select(func.count(), func.coalesce(func.sum(_EXAMPLES), 0)).select_from(DomainRow)
    usage = usage.where(EXISTS, named(caller.prefix))
    before = session.execute(usage).one()
    yield
    for (kind, quota), old, new in zip(quotas.items(), before, session.execute(usage).one(), strict=True):
        if quota is not None and new > max(old, quota):
            detail = f"That would make {new:,} {kind}, and this key's quota is {quota:,}. Nothing was stored."
            raise ForbiddenError("quota_exceeded", f"{detail} Remove some, or ask for a larger quota.")


class WordMeter:
    """A request of any size may run, and the next must wait until it is paid for. A second's words are on credit."""

    def __init__(self) -> None:
        self._paid_until: dict[str, float] = {}

    def charge(self, caller: Caller, words: int) -> None:
        if (rate := caller.quotas.words_per_second) is None:
            return
        present = time.monotonic()
        owed = max(self._paid_until.get(caller.key_id, present) - present, 0)
        if owed > 1:
            wait = math.ceil(owed - 1)
            detail = f"This key may tag {rate:,} words a second, and has used them up. Try again in {wait:,} s."
            raise BusyError("rate_limited", detail, wait)
        self._paid_until[caller.key_id] = present + owed + words / rate
