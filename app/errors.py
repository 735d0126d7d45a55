"""Errors about the service's state. `app.api.problems` gives each its status."""

from collections.abc import Iterable
from difflib import get_close_matches

from models.errors import SlotsmithError, quote


class NotFoundError(SlotsmithError):
    @classmethod
    def among(cls, kind: str, name: str, known: Iterable[str], owner: str = "") -> "NotFoundError":
        by_lower_case = {candidate.lower(): candidate for candidate in known}
        closest = get_close_matches(name[:200].lower(), by_lower_case, n=1, cutoff=0.3)
        advice = f"The closest is {quote(by_lower_case[closest[0]])}." if closest else "None is close to that."
        return cls(f"{kind}_not_found", f"There is no {kind} {quote(name)}{owner and f' in {owner}'}. {advice}")


class ConflictError(SlotsmithError):
    """The request is sound, but the domain or job is in no state for it."""


def read_only(name: str) -> ConflictError:
    detail = f"{quote(name)} is read-only, and has no examples: names that start with `builtin.` belong to the pack."
    return ConflictError("builtin_domain", f"{detail} Use another name.")


class StaleError(SlotsmithError):
    """The domain has changed since the client read it."""


class ForbiddenError(SlotsmithError):
    pass


class TooLargeError(SlotsmithError):
    pass


class UnauthorizedError(SlotsmithError):
    pass


class BusyError(SlotsmithError):
    """A queue is full."""


class StoreError(SlotsmithError):
    """The database is unreachable, or its disk is full."""
