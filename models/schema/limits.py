"""How much one domain may hold."""

from dataclasses import dataclass

from models.errors import InvalidInputError
from models.text.tokens import word_count


@dataclass(frozen=True)
class Limits:
    text_chars: int = 10_000
    examples: int = 100_000
    slots: int = 500
    list_values: int = 100_000
    patterns: int = 200
    intents: int = 1000
    training_words: int | None = None  # Only some engines have such a limit.

    def check(self, **counts: int) -> None:
        for kind, count in counts.items():
            if count > (limit := getattr(self, kind)):
                detail = f"There are over {limit:,} {kind.replace('_', ' ')}, the limit for a domain. Send fewer."
                raise LimitError(f"too_many_{kind}", detail)

    def add_words(self, count: int, text: str) -> int:
        """`count` and the words of this text, if they are limited."""
        if (limit := self.training_words) and (count := count + word_count(text)) > limit:
            detail = f"There are over {limit:,} words, the limit for this engine. Send fewer, or use `engine=hucrf`."
            raise LimitError("too_many_words", detail)
        return count


class LimitError(InvalidInputError):
    """Reading stops here, where it would go on after another fault."""


UNLIMITED = Limits(Limits.text_chars, *[10**9] * 5)  # For a corpus of many domains.
