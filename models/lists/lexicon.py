"""Finds a domain's listed values and patterns in a text. Lists cost one lookup a word, however long they are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from models.arrays import Arrays, Floats, Ints, Keys, compiled
from models.artifacts.manifests import LexiconManifest
from models.crf.chain import IMPOSSIBLE
from models.crf.tags import TagSet
from models.lists.codes import inside_codes
from models.lists.spelling import Spelling, unaccented
from models.schema.dataset import Dataset
from models.text.features import WORD, attributes_of
from models.text.keys import buckets_of, find, mix
from models.text.patterns import Patterns
from models.text.tokens import Tokens, fold, tokenize

AS_WRITTEN = -1  # In place of a value's number.
_HINT_WEIGHT = 2
_PREFIX = -1  # In place of a slot's number: these words only start a phrase.
_ARRAYS = ("lexicon_keys", "lexicon_entries", "lexicon_values", "lexicon_value_ends")
_SPELLING_ARRAYS = ("lexicon_words", "lexicon_ordinary_words")


class Matches(NamedTuple):
    rows: Ints  # (first word, last word, slot, value)
    runaways: Sequence[str] = ()  # The patterns that were given up on this text.


NO_MATCHES = Matches(np.zeros((0, 4), np.int32))


class Lexicon:
    """`keys` hashes each phrase, and each start of one."""

    def __init__(self, manifest: LexiconManifest, arrays: Arrays) -> None:
        """Takes its own arrays out of `arrays`."""
        self.manifest, self.closed = manifest, manifest.closed
        self.arrays = own = {
            name: arrays.pop(name) for name in _ARRAYS + (_SPELLING_ARRAYS if manifest.forgiving else ())
        }
        self._spelling = Spelling(*(own[name] for name in _SPELLING_ARRAYS)) if manifest.forgiving else None
        self._keys, self._entries = own["lexicon_keys"], own["lexicon_entries"]
        self._buckets = buckets_of(self._keys)
        self._values, self._value_ends = own["lexicon_values"].tobytes(), own["lexicon_value_ends"]
        self._patterns = Patterns(manifest.patterns) if manifest.patterns else None

    @classmethod
    def of(cls, dataset: Dataset, tags: TagSet, common_words: Keys) -> "Lexicon":
        declarations = dataset.declarations
        slots = {tags.slots.index(slot): each for slot, each in sorted(declarations.items()) if slot in tags.begin}
        values: list[bytes] = []
        entries: dict[tuple[int, int], int] = {}
        unaccented_entries: dict[tuple[int, int], int] = {}
        forgiven: set[str] = set()
        for slot, declaration in slots.items():
            for value, synonyms in declaration.values.items():
                for phrase in (value, *synonyms):
                    _enter(entries, phrase, slot, len(values), is_synonym=phrase is not value)
                    if not declaration.exact and not _is_code(phrase):
                        forgiven.update(tokenize(phrase).words)
                        if not phrase.isascii():
                            _enter(unaccented_entries, unaccented(fold(phrase)), slot, len(values), is_synonym=False)
                values.append(value.encode())
        entries = unaccented_entries | entries
        ordered = sorted(entries)
        arrays: Arrays = {
            "lexicon_keys": np.array([key for key, _ in ordered], np.uint64),
            "lexicon_entries": np.array([(each[1], entries[each]) for each in ordered], np.int32).reshape(-1, 2),
            "lexicon_values": np.frombuffer(b"".join(values), np.uint8),
            "lexicon_value_ends": np.cumsum([0, *map(len, values)]),
        }
        if forgiven:
            spelling = Spelling.of(forgiven, common_words)
            arrays |= dict(zip(_SPELLING_ARRAYS, (spelling.listed, spelling.ordinary), strict=True))
        cutting = _slots_that_cut_codes(dataset)
        manifest = LexiconManifest(
            patterns=[(slot, pattern) for slot, each in slots.items() for pattern in each.patterns],
            closed=[slot for slot, each in slots.items() if each.closed],
            weight=_HINT_WEIGHT,
            forgiving=[slot for slot, each in slots.items() if forgiven and each.values and not each.exact],
            whole_codes=[slot for slot, each in slots.items() if each.has_matches and tags.slots[slot] not in cutting],
        )
        return cls(manifest, arrays)

    def matches(self, text: str, tokens: Tokens, attributes: Keys) -> Matches:
        """Where several rows have the same words and slot, the last counts."""
        words = np.ascontiguousarray(attributes[:, WORD])
        rows, runaways = _listed(words, self._keys, self._buckets, self._entries), NO_MATCHES.runaways
        if self._spelling and ((corrected := self._spelling.corrected(tokens.words)) != words).any():
            rows = np.concatenate([self._forgiven(corrected, rows), rows])
        if self._patterns:
            found, runaways = self._patterns.find(text, tokens)
            rows = np.concatenate([np.array([(*match, AS_WRITTEN) for match in found], np.int32).reshape(-1, 4), rows])
        if len(rows) and self.manifest.whole_codes and (inside := inside_codes(text)):
            cuts = [
                tokens.bounds[first][0] in inside or tokens.bounds[last][1] in inside for first, last in rows[:, :2]
            ]
            rows = rows[~(np.array(cuts) & np.isin(rows[:, 2], self.manifest.whole_codes))]
        return Matches(rows, runaways)

    def listed(self, tokens: Tokens) -> Ints:
        """The rows of the listed phrases alone, with nothing forgiven."""
        return _listed(np.ascontiguousarray(attributes_of(tokens)[:, WORD]), self._keys, self._buckets, self._entries)

    def value(self, number: int) -> str:
        return self._values[self._value_ends[number] : self._value_ends[number + 1]].decode()

    def confine(self, scores: Floats, matches: Ints) -> None:
        """Rules out the tags of closed slots wherever they match nothing."""
        for slot in self.closed:
            allowed = np.zeros((len(scores), 2), bool)
            for first, last, _, _ in matches[matches[:, 2] == slot]:
                allowed[first, 0] = allowed[first + 1 : last + 1, 1] = True
            scores[:, 2 * slot + 1 : 2 * slot + 3][~allowed] = IMPOSSIBLE

    def _forgiven(self, corrected: Keys, exact: Ints) -> Ints:
        known, forgiving = {tuple(row) for row in exact[:, :3].tolist()}, self.manifest.forgiving
        rows = _listed(corrected, self._keys, self._buckets, self._entries).tolist()
        new = [row for row in rows if row[2] in forgiving and tuple(row[:3]) not in known]
        return np.array(new, np.int32).reshape(-1, 4)


def _enter(entries: dict[tuple[int, int], int], phrase: str, slot: int, value: int, *, is_synonym: bool) -> None:
    *starts, whole = _prefix_keys(phrase)
    entries.update({(key, _PREFIX): AS_WRITTEN for key in starts})
    if is_synonym or (whole, slot) not in entries:  # A synonym outranks a plain entry.
        entries[whole, slot] = value


def _is_code(phrase: str) -> bool:
    """Such as "LHR" or "A320", in which every letter counts."""
    return " " not in phrase and (any(map(str.isdigit, phrase)) or (phrase.isupper() and len(phrase) <= 6))


def _slots_that_cut_codes(dataset: Dataset) -> set[str]:
    """As a flight's number does in "BA[249](number)"."""
    cuts = ((example.spans, inside_codes(example.text)) for example in dataset.examples)
    return {span.slot for spans, inside in cuts for span in spans if span.start in inside or span.end in inside}


def _prefix_keys(phrase: str) -> Iterator[int]:
    yield from _running_keys(attributes_of(tokenize(phrase))).tolist()


@compiled
def _running_keys(attributes: Keys) -> Keys:
    keys, key = np.empty(len(attributes), np.uint64), np.uint64(0)
    for word in range(len(attributes)):
        keys[word] = key = mix(key, attributes[word, WORD])
    return keys


@compiled
def _listed(words: Keys, keys: Keys, buckets: Ints, entries: Ints) -> Ints:
    matches, count = np.empty((16, 4), np.int32), 0
    for first in range(len(words)):
        key = np.uint64(0)
        for last in range(first, len(words)):
            key = mix(key, words[last])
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
