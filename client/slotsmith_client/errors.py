"""One family of errors, for the service's refusals and for all else that keeps a call from its answer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """One thing wrong with one part of a request."""

    where: str
    code: str
    detail: str


class SlotsmithError(Exception):
    """`code` is stable, and `status` is None where no HTTP answer was the cause."""

    def __init__(self, code: str, detail: str, status: int | None = None, errors: tuple[Fault, ...] = ()) -> None:
        super().__init__(code, detail)
        self.code, self.detail, self.status, self.errors = code, detail, status, errors
        self.retry_after: float | None = None  # In seconds.
        self.may_have_happened = False  # Of a write: look before sending it again.
        self.job_id: str | None = None  # Of the job that was being waited for.

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


class AccessError(SlotsmithError):
    """401 or 403: the key is missing, wrong, lacks the right, or is past a quota."""


class NotFoundError(SlotsmithError):
    """404."""


class ConflictError(SlotsmithError):
    """409: the domain or job is in no state for this."""


class StaleError(SlotsmithError):
    """412: the domain has changed since `if_match` was read."""


class InvalidRequestError(SlotsmithError):
    """413 or 422, or a name that no path can hold."""


class BusyError(SlotsmithError):
    """429."""


class UnavailableError(SlotsmithError):
    """503: the service cannot use its store, or is starting or stopping."""


class NoAnswerError(SlotsmithError):
    """No connection was made, it broke, or the time ran out."""


class UnexpectedAnswerError(SlotsmithError):
    """Something answered, but not as the service does: a proxy's error page, say."""


class JobError(SlotsmithError):
    """The job failed or was cancelled."""


class JobTimeoutError(SlotsmithError):
    """The wait is over, and the job goes on."""
