"""Finds a domain's listed values and patterns in a text. Lists cost one lookup a word, however long they are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from models.arrays import Arrays, Floats, Ints, Keys, compiled
from models.artifacts.manifests import LexiconManifest
from models.crf.chain import IMPOSSIBLE
from models.crf.tags import TagSet
from models.schema.declarations import Declarations
from models.text.features import WORD, attributes_of
from models.text.keys import buckets_of, find, mix
from models.text.patterns import Patterns
from models.text.tokens import Tokens, tokenize

AS_WRITTEN = -1  # In place of a value's number.
_PREFIX = -1  # In place of a slot's number: these words only start a phrase.
_ARRAYS = ("lexicon_keys", "lexicon_entries", "lexicon_values", "lexicon_value_ends")


class Matches(NamedTuple):
    rows: Ints  # (first word, last word, slot, value)
    runaways: Sequence[str] = ()  # The patterns that were given up on this text.


NO_MATCHES = Matches(np.zeros((0, 4), np.int32))


class Lexicon:
    """`keys` hashes each phrase, and each start of one."""

    def __init__(self, manifest: LexiconManifest, arrays: Arrays) -> None:
        """Takes its own arrays out of `arrays`."""
        self.manifest, self.closed = manifest, manifest.closed
        self.arrays = own = {name: arrays.pop(name) for name in _ARRAYS}
        self._keys, self._entries = own["lexicon_keys"], own["lexicon_entries"]
        self._buckets = buckets_of(self._keys)
        self._values, self._value_ends = own["lexicon_values"].tobytes(), own["lexicon_value_ends"]
        self._patterns = Patterns(manifest.patterns) if manifest.patterns else None

    @classmethod
    def of(cls, declarations: Declarations, tags: TagSet) -> "Lexicon":
        slots = {tags.slots.index(slot): each for slot, each in sorted(declarations.items()) if slot in tags.begin}
        values: list[bytes] = []
        entries: dict[tuple[int, int], int] = {}
        for slot, declaration in slots.items():
            for value, synonyms in declaration.values.items():
                for phrase in (value, *synonyms):
                    *starts, whole = _prefix_keys(phrase)
                    entries.update({(key, _PREFIX): AS_WRITTEN for key in starts})
                    if phrase is not value or (whole, slot) not in entries:  # A synonym outranks a plain entry.
                        entries[whole, slot] = len(values)
                values.append(value.encode())
        ordered = sorted(entries)
        arrays: Arrays = {
            "lexicon_keys": np.array([key for key, _ in ordered], np.uint64),
            "lexicon_entries": np.array([(each[1], entries[each]) for each in ordered], np.int32).reshape(-1, 2),
            "lexicon_values": np.frombuffer(b"".join(values), np.uint8),
            "lexicon_value_ends": np.cumsum([0, *map(len, values)]),
        }
        manifest = LexiconManifest(
            patterns=[(slot, pattern) for slot, each in slots.items() for pattern in each.patterns],
            closed=[slot for slot, each in slots.items() if each.closed],
        )
        return cls(manifest, arrays)

    def matches(self, text: str, tokens: Tokens, attributes: Keys) -> Matches:
        listed = _listed(attributes, self._keys, self._buckets, self._entries)
        if not self._patterns:
            return Matches(listed)
        found, runaways = self._patterns.find(text, tokens)
        rows = np.array([(*match, AS_WRITTEN) for match in found], np.int32).reshape(-1, 4)
        return Matches(np.concatenate([rows, listed]), runaways)

    def value(self, number: int) -> str:
        return self._values[self._value_ends[number] : self._value_ends[number + 1]].decode()

    def confine(self, scores: Floats, matches: Ints) -> None:
        """Rules out the tags of closed slots wherever they match nothing."""
        for slot in self.closed:
            allowed = np.zeros((len(scores), 2), bool)
            for first, last, _, _ in matches[matches[:, 2] == slot]:
                allowed[first, 0] = allowed[first + 1 : last + 1, 1] = True
            scores[:, 2 * slot + 1 : 2 * slot + 3][~allowed] = IMPOSSIBLE


def _prefix_keys(phrase: str) -> Iterator[int]:
    yield from _running_keys(attributes_of(tokenize(phrase))).tolist()


@compiled
def _running_keys(attributes: Keys) -> Keys:
    keys, key = np.empty(len(attributes), np.uint64), np.uint64(0)
    for word in range(len(attributes)):
        keys[word] = key = mix(key, attributes[word, WORD])
    return keys


@compiled
def _listed(attributes: Keys, keys: Keys, buckets: Ints, entries: Ints) -> Ints:
    matches, count = np.empty((16, 4), np.int32), 0
    for first in range(len(attributes)):
        key = np.uint64(0)
        for last in range(first, len(attributes)):
            key = mix(key, attributes[last, WORD])
            at = find(keys, buckets, key)
            if at < 0:
                break
            while at < len(keys) and keys[at] == key:
                if entries[at, 0] != _PREFIX:
                    if count == len(matches):
                        matches = np.concatenate((matches, matches))
                    matches[count, 0], matches[count, 1] = first, last
                    matches[count, 2], matches[count, 3] = entries[at, 0], entries[at, 1]
                    count += 1
                at += 1
    return matches[:count]
