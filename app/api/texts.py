"""What the routes that take plain texts share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from models.errors import Fault, InvalidInputError
from models.schema.checks import check_text

Answer = TypeVar("Answer")

_TAGGING_THREADS = CapacityLimiter(40)


async def in_tagging_thread(work: Callable[[], Answer]) -> Answer:
    """Requests that wait for the store can hold every one of the common threads."""
    return await to_thread.run_sync(work, limiter=_TAGGING_THREADS)


def check_texts(texts: Sequence[str], field: str, most: int, longest: int) -> None:
    if len(texts) > most:
        detail = f"There are {len(texts):,} {field}, and the limit is {most:,}. Send them in parts."
        raise InvalidInputError(f"too_many_{field}", detail)
    faults = []
    for index, text in enumerate(texts):
        try:
            check_text(text, longest)
        except InvalidInputError as error:
            faults.append(Fault(f"{field}[{index}]", error.code, error.detail))
    if faults:
        raise InvalidInputError.listing(f"invalid_{field}", faults)
