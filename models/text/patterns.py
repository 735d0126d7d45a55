"""Users' regular expressions: matched on whole words, in any letter case, within a time limit."""

import logging
import time
from collections.abc import Iterator, Sequence

import regex

from models.text.tokens import INSIDE_WORD, Tokens

SECONDS = 0.05  # For all of a domain's patterns on one text.

log = logging.getLogger("slotsmith")


def compile_pattern(pattern: str) -> regex.Pattern[str]:
    return regex.compile(rf"(?!{INSIDE_WORD})(?:{pattern})(?!{INSIDE_WORD})", regex.IGNORECASE, cache_pattern=False)


class Patterns:
    def __init__(self, patterns: Sequence[tuple[int, str]]) -> None:
        """Each with the number of its slot."""
        self._compiled = [(slot, compile_pattern(pattern)) for slot, pattern in patterns]

    def matches(self, text: str, tokens: Tokens) -> Iterator[tuple[int, int, int]]:
        """(first word, last word, slot). A pattern that uses up its share of the time matches no further."""
        firsts = {start: word for word, (start, _) in enumerate(tokens.bounds)}
        lasts = {end: word for word, (_, end) in enumerate(tokens.bounds)}
        deadline = time.thread_time() + SECONDS
        for slot, pattern in self._compiled:
            share = max((deadline - time.thread_time()) / 2, 0.002)
            try:
                for match in pattern.finditer(text, timeout=share):
                    if match[0] and match.start() in firsts and match.end() in lasts:
                        yield firsts[match.start()], lasts[match.end()], slot
            except (TimeoutError, MemoryError):
                log.warning("A pattern ran out of time on a text of %d characters.", len(text))
