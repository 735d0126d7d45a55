"""Splits text into words that keep their offsets.

A word is a run of letters with their marks, a run of digits, or any other grapheme alone. Scripts that are written
without spaces split by grapheme. Stored models depend on this, so a change needs a new artifact format.
"""

import re
import unicodedata
from itertools import accumulate, chain
from operator import eq, itemgetter
from typing import NamedTuple

import regex

_UNSPACED = r"[\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_INVISIBLE = r"[\s\p{Cc}\p{Bidi_Control}\u200b\ufeff]"
ANY_WORD = regex.compile(rf"(?:(?=\p{{L}})(?!{_UNSPACED})\X)+|(?:(?=\d)\X)+|(?!{_INVISIBLE})\X")
_LETTER = rf"(?!{_UNSPACED})[\p{{L}}\p{{M}}]"
# This matches between two characters of one word.
INSIDE_WORD = rf"(?<={_LETTER}){_LETTER}|(?<=\d)\d"
# This finds the same words in ASCII text, several times faster.
ASCII_WORD = re.compile(r"([A-Za-z]+|[0-9]+|[!-~])")
_START, _END = itemgetter(0), itemgetter(1)


class Tokens(NamedTuple):
    words: list[str]
    bounds: list[tuple[int, int]]

    def first(self, count: int) -> "Tokens":
        return Tokens(self.words[:count], self.bounds[:count])

    def glued(self) -> bytes:
        """Gives 1 for each word that follows another with no space, and 0 for the others."""
        return bytes(map(eq, map(_START, self.bounds), chain((-1,), map(_END, self.bounds))))


def tokenize(text: str) -> Tokens:
    """Splits a text into words in NFC. Their bounds point into the text as it was given."""
    if text.isascii():
        parts = ASCII_WORD.split(text)  # Gaps and words alternate.
        ends = accumulate(map(len, parts))
        return Tokens(parts[1::2], list(zip(ends, ends, strict=False)))
    bounds = [match.span() for match in ANY_WORD.finditer(text)]
    return Tokens([unicodedata.normalize("NFC", text[start:end]) for start, end in bounds], bounds)


def word_count(text: str) -> int:
    return len((ASCII_WORD if text.isascii() else ANY_WORD).findall(text))


def fold(word: str) -> str:
    """Returns the form in which words are compared: without letter case, and with one kind of apostrophe."""
    return word.casefold().replace("’", "'")


def folded_words(text: str) -> list[str]:
    return [fold(word) for word in tokenize(text).words]
