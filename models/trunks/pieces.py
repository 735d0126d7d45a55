"""Lines an encoder's word pieces up with our words."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate, repeat
from operator import sub
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from slotsmith.models.arrays import Ints
from slotsmith.models.text.features import is_caseless
from slotsmith.models.text.tokens import Tokens

CASES = NO_CASE, LOWER, TITLE, UPPER = range(4)


class Pieces(NamedTuple):
    ids: Ints  # These start and end with the encoder's own marks.
    cases: Ints  # This is the letter case of each piece's word.
    ranges: Ints  # Each word has its first piece and the one after its last. Words may share a piece.


class Splitter:
    def __init__(self, definition: str, *, keeps_case: bool = False) -> None:
        self.tokenizer = Tokenizer.from_str(definition)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self._keeps_case = keeps_case

    def __call__(self, tokens: Tokens) -> Pieces:
        caseless = is_caseless(tokens.words)
        text, starts, ends = _single_spaced(tokens, lower=caseless or not self._keeps_case)
        encoding = self.tokenizer.encode(text)
        piece_starts, piece_ends = zip(*encoding.offsets, strict=True)
        inner = repeat(1), repeat(len(piece_ends) - 1)  # The encoder's own marks belong to no word.
        firsts = list(map(bisect_right, repeat(piece_ends), starts, *inner))
        afters = list(map(bisect_left, repeat(piece_starts), ends, firsts, inner[1]))
        cases = [NO_CASE] * len(piece_ends)
        for word, first, after in () if caseless else zip(tokens.words, firsts, afters, strict=True):
            cases[first:after] = [LOWER if word.islower() else _case_of(word)] * (after - first)
        return Pieces(np.array(encoding.ids), np.array(cases), np.array([*zip(firsts, afters, strict=True)]))


def _single_spaced(tokens: Tokens, *, lower: bool) -> tuple[str, Iterable[int], list[int]]:
    """Returns the text with single spaces, so that spacing changes no vector, and the words' starts and ends in it."""
    joined = "\0".join(tokens.words).replace("’", "'")
    words = (joined.lower() if lower else joined).split("\0")
    parts = [word if is_glued else f" {word}" for word, is_glued in zip(words, tokens.glued(), strict=True)]
    parts[0] = words[0]
    ends = list(accumulate(map(len, parts)))
    return "".join(parts), map(sub, ends, map(len, words)), ends


def _case_of(word: str) -> int:
    if word.isupper() and len(word) > 1:
        return UPPER
    return TITLE if word[0].isupper() else LOWER
