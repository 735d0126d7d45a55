"""Finds a domain's listed values and patterns in a text. Lists cost one lookup a word, however long they are."""

import json
from collections.abc import Iterator

import numpy as np

from models.arrays import Floats, Ints, Keys, compiled
from models.artifacts.artifact import Arrays, Artifact
from models.crf.chain import IMPOSSIBLE
from models.crf.tags import TagSet
from models.schema.declarations import Declarations
from models.text.features import WORD, attributes_of
from models.text.keys import buckets_of, find, mix
from models.text.patterns import Patterns
from models.text.tokens import Tokens, tokenize

AS_WRITTEN = -1  # In place of a value's number.
_PREFIX = -1  # In place of a slot's number: these words only start a phrase.
_HINTS_A_WORD = 4
_HINT_WEIGHT = 2


class Lexicon:
    """A match is a row of (first word, last word, slot, value). `keys` hashes each phrase and each start of one."""

    def __init__(self, artifact: Artifact) -> None:
        self.artifact = artifact
        declared, arrays = artifact.manifest["lexicon"], artifact.arrays
        self._keys, self._entries = arrays["lexicon_keys"], arrays["lexicon_entries"]
        self._buckets = buckets_of(self._keys)
        self._values, self._value_ends = arrays["lexicon_values"].tobytes(), arrays["lexicon_value_ends"]
        self._patterns = Patterns(declared["patterns"]) if declared["patterns"] else None
        self.closed: list[int] = declared["closed"]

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
        declared = {
            "patterns": [(slot, pattern) for slot, each in slots.items() for pattern in each.patterns],
            "closed": [slot for slot, each in slots.items() if each.closed],
        }
        return cls(Artifact({"lexicon": json.loads(json.dumps(declared))}, arrays))

    def matches(self, text: str, tokens: Tokens, attributes: Keys) -> Ints:
        listed = _listed(attributes, self._keys, self._buckets, self._entries)
        if self._patterns and (found := [(*match, AS_WRITTEN) for match in self._patterns.matches(text, tokens)]):
            return np.concatenate([np.array(found, np.int32), listed])
        return listed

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


@compiled
def match_hints(matches: Ints, length: int) -> Keys:
    """Tells each word of the longest matches that it is in: their slots, and whether it is first, last or both."""
    hints, longest = np.zeros((length, _HINTS_A_WORD * _HINT_WEIGHT), np.uint64), np.zeros(length, np.int32)
    for row in range(len(matches)):
        first, last = matches[row, 0], matches[row, 1]
        for word in range(first, last + 1):
            longest[word] = max(longest[word], last + 1 - first)
    used = np.zeros(length, np.int32)
    for row in range(len(matches)):
        first, last, slot = matches[row, 0], matches[row, 1], matches[row, 2]
        if longest[first] > last + 1 - first and longest[last] > last + 1 - first:
            continue
        for word in range(first, last + 1):
            for kind in (4 + (last > first), 2 * (word == first) + (word == last)):
                if used[word] < hints.shape[1]:
                    hints[word, used[word]] = mix(np.uint64(0x6C657869636F6E), 8 * slot + kind)
                    used[word] += 1
    return hints
