"""Hashes the sparse features of words to stable 64-bit keys.

A template joins attributes of nearby words. Stored weights depend on these keys, so a change needs a new artifact
format.
"""

from collections.abc import Sequence

import numpy as np

from slotsmith.models.arrays import Ints, Keys, compiled
from slotsmith.models.text.keys import mix
from slotsmith.models.text.tokens import Tokens, fold

WORD, SHAPE, GLUED, PREFIX2, PREFIX3, SUFFIX2, SUFFIX3, SUFFIX4 = range(8)
_OTHER, _DIGITS, _CASELESS, _LOWER, _TITLE, _UPPER, _MIXED = range(7)
_WITHOUT_CASE = bytes(min(kind, _CASELESS) for kind in range(256))

Template = Sequence[tuple[int, int]]  # Each pair is an attribute and an offset from the word.


def run(attribute: int, first: int, last: int) -> Template:
    return [(attribute, offset) for offset in range(first, last + 1)]


class FeatureSet:
    def __init__(self, templates: Sequence[Template]) -> None:
        self.size = len(templates)
        self._table = np.full((self.size, 3, 2), -1, np.int64)
        for index, template in enumerate(templates):
            for part, pair in enumerate(template):
                self._table[index, part] = pair

    def keys(self, attributes: Keys, hints: Keys) -> Keys:
        """Returns a row for each word: a key for each template, and then the word's hints."""
        return _keys(attributes, self._table, hints)


def attributes_of(tokens: Tokens) -> Keys:
    """Returns a row for each word, with a key for each attribute."""
    letters = np.frombuffer(fold("\0".join([*tokens.words, ""])).encode("utf-32-le"), np.uint32)
    return _attributes(letters, _kinds(tokens.words), tokens.glued())


def is_caseless(words: Sequence[str]) -> bool:
    """Says whether capitals mean nothing, as in speech input, in shouting, or where only a keyboard added them."""
    later = "".join([word for word in words[1:] if word != "I"] if "I" in words else words[1:])
    return later == later.lower() or "".join(words).isupper()


def _kinds(words: Sequence[str]) -> bytes:
    kinds = bytes([_LOWER if word.islower() and word.isalpha() else _kind(word) for word in words])
    if not is_caseless(words):
        return kinds
    opening = kinds[:1] if words and kinds[0] == _TITLE and len(words[0]) > 1 else b""
    return opening + kinds[len(opening) :].translate(_WITHOUT_CASE)


def _kind(word: str) -> int:
    if not word[0].isalpha():
        return _DIGITS if word[0].isdigit() else _OTHER
    return _LOWER if word.islower() else _TITLE if word.istitle() else _UPPER if word.isupper() else _MIXED


@compiled
def hash_letters(letters: Ints, start: int, end: int) -> np.uint64:
    key = np.uint64(0xCBF29CE484222325)
    for position in range(start, end):
        key = mix(key, letters[position])
    return key


@compiled
def _attributes(letters: Ints, kinds: bytes, glued: bytes) -> Keys:
    length = len(kinds)
    attributes = np.empty((length, 8), np.uint64)
    start = 0
    for t in range(length):
        end, kind = start, kinds[t]
        while letters[end]:
            end += 1
        row = attributes[t]
        row[WORD] = hash_letters(letters, start, end)
        row[SHAPE] = 1 + kind + (8 * min(end - start, 5) if kind == _DIGITS else 0)
        if kind == _OTHER:
            row[SHAPE] = row[WORD]
        row[GLUED] = 1 + glued[t]
        row[PREFIX2] = hash_letters(letters, start, min(start + 2, end))
        row[PREFIX3] = hash_letters(letters, start, min(start + 3, end))
        row[SUFFIX2] = hash_letters(letters, max(end - 2, start), end)
        row[SUFFIX3] = hash_letters(letters, max(end - 3, start), end)
        row[SUFFIX4] = hash_letters(letters, max(end - 4, start), end)
        start = end + 1
    return attributes


@compiled
def _keys(attributes: Keys, table: Ints, hints: Keys) -> Keys:
    length = len(attributes)
    keys = np.empty((length, len(table) + hints.shape[1]), np.uint64)
    for t in range(length):
        for index in range(hints.shape[1]):
            keys[t, len(table) + index] = hints[t, index]
        for index in range(len(table)):
            key = mix(np.uint64(0x2545F4914F6CDD1D), index)
            for part in range(3):
                attribute, at = table[index, part, 0], t + table[index, part, 1]
                if attribute >= 0:
                    key = mix(key, attributes[at, attribute] if 0 <= at < length else np.uint64(0))
            keys[t, index] = key
    return keys


BIAS: Template = []
SHAPES = [*(run(SHAPE, at, at) for at in (-1, 0, 1)), run(SHAPE, -1, 0), run(SHAPE, 0, 1)]
NGRAMS = [run(WORD, first, first + size - 1) for size in (1, 2, 3) for first in range(-2, 4 - size)]
