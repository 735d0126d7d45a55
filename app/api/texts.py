"""What the routes that take plain texts share."""

from collections.abc import Sequence

from models.errors import Fault, InvalidInputError
from models.schema.checks import check_text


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
