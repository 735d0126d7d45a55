"""Splits text into the words of the grammar. Unlike the tagger's words, "7:30", "1,200" and "3rd" are one each."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

MINUS = "−"  # This stands for a hyphen that is a sign, and joins nothing.

_WORD = re.compile(
    r"""(
        [a-z]++(?=\ )  # Most words are this plain, and the other branches are slow.
      | [ap]\.\ ?m\b\.?
      | o["`]clock
      | a\$
      | [^\W\d_]+ (?:'[^\W\d_]+)*
      | (?: \d{4}-\d\d?-\d\d? | \d\d?-\d\d?-(?:\d{4}|\d\d) ) (?![\d:/])
      | \d+ (?: [.:/]\d+ | ,\d{1,3}(?!\d) )* (?: (?:st|nd|rd|th)\b | [ap]\b(?!\.?\ ?m\b) )?
      | (?<![\w.])\.\d+
      | \S
    )""",
    re.VERBOSE,
)
_SIGN = re.compile(r"(?<![^\s(:=])-(?=[\d$£€]|\.\d)|^-(?= \d)")
_LATIN_PAIR = re.compile(r"[0-9A-Za-zÀ-ÖØ-öø-ÿ]{2}")  # Other scripts put no space around a number.
_NEXT_AMOUNT = re.compile(r"(?<=\s)[$£€¥₹]\d")
_MARKS = re.compile(r"""(?<=[^\W\d_])['"`. ]+""")
# Each keeps its length, so that offsets hold. The dotted I alone grows in lower case.
_PLAIN = str.maketrans({"’": "'", "‘": "'", "–": "-", "—": "-", "‑": "-", "”": '"', "İ": "i", "º": "°", "µ": "μ"})


class Words(NamedTuple):
    words: list[str]  # They are in lower case, with no apostrophes or dots after letters.
    starts: list[int]
    ends: list[int]

    def bounds(self, first: int, after: int) -> tuple[int, int]:
        return self.starts[first], self.ends[after - 1]

    def touching(self, start: int, end: int) -> tuple[int, int]:
        """Returns the first word that has a character between these offsets, and the one after the last."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def stands_alone(self, text: str, first: int, after: int) -> bool:
        """Says whether the words stand alone, unlike a part of "81652L407" or the "five $" of "five $10 tickets"."""
        start, end = self.starts[first], self.ends[after - 1]
        if _LATIN_PAIR.match(text, end - 1) or (start and _LATIN_PAIR.match(text, start - 1)):
            return False
        return not _NEXT_AMOUNT.match(text, end - 1) or after - first == 1


def plain(text: str) -> str:
    """Returns a text of the same length, in lower case and with one form of each mark."""
    text = (text if text.isascii() else text.translate(_PLAIN)).lower()
    return _SIGN.sub(MINUS, text) if "-" in text else text


def split(text: str) -> Words:
    parts = _WORD.split(plain(text))  # Gaps and words alternate.
    words = [word if word.isalnum() or len(word) == 1 else _MARKS.sub("", word) for word in parts[1::2]]
    offsets = list(accumulate(map(len, parts)))
    return Words(words, offsets[:-1:2], offsets[1::2])


def word_set(words: str) -> set[str]:
    return set(words.split())
