"""Examples as engines are trained on them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from models.arrays import Floats, Ints
from models.crf.hints import hints_for
from models.crf.tags import TagSet
from models.crf.utterance import NO_VECTORS, Trunk, Utterance
from models.lists.lexicon import AS_WRITTEN, Lexicon
from models.schema.examples import Example, Span, without_overlaps
from models.text.features import attributes_of
from models.text.tokens import Tokens, tokenize


class Sample(NamedTuple):
    """Some samples hide their hints, so that a model also copes with an unlisted value or a doubtful intent."""

    example: Example
    weight: float = 1.0
    knows_lists: bool = True
    knows_intent: bool = True
    matching: str | None = None  # This slot's values count as matches of its patterns.


class Sentence(NamedTuple):
    utterance: Utterance
    tags: Ints
    weight: float


class RememberingTrunk:
    """Reads each text once, and gives the very same array for it again."""

    def __init__(self, trunk: Trunk) -> None:
        self.digest, self.manifest = trunk.digest, trunk.manifest
        self._trunk = trunk
        self._vectors: dict[tuple[str, bytes], Floats] = {}

    def vectors(self, tokens: Tokens) -> Floats:
        words, bounds = " ".join(tokens.words), np.array(tokens.bounds)
        key = words if self.manifest["cased"] else words.lower(), (bounds[1:, 0] > bounds[:-1, 1]).tobytes()
        if key not in self._vectors:
            self._vectors[key] = self._trunk.vectors(tokens)
        return self._vectors[key]


@dataclass(frozen=True)
class Reader:
    tags: TagSet
    trunk: Trunk | None = None
    lexicon: Lexicon | None = None
    with_intents: bool = False

    def __call__(self, sample: Sample) -> Sentence:
        example, tokens = sample.example, tokenize(sample.example.text)
        attributes, tags = attributes_of(tokens), self.tags.encode(tokens, example.spans)
        matches = None
        if self.lexicon and sample.knows_lists:
            matches = self.lexicon.matches(example.text, tokens, attributes)
            if sample.matching:
                matches = np.concatenate([_as_matches(tags, self.tags.begin[sample.matching]), matches])
        intent = example.intent if self.with_intents and sample.knows_intent else None
        hints = hints_for(len(tags), self.tags.known(example.expected_slots), intent, matches)
        vectors = self.trunk.vectors(tokens) if self.trunk else NO_VECTORS
        return Sentence(Utterance(attributes, vectors, hints), tags, sample.weight)

    def with_matches(self, example: Example, slots: Collection[str]) -> Example:
        """Labels the matches of these slots, so that examples which never label them do not teach against them."""
        assert self.lexicon
        tokens = tokenize(example.text)
        tags = self.tags.encode(tokens, example.spans)
        found = [
            Span(tokens.bounds[first][0], tokens.bounds[last][1], self.tags.slots[slot])
            for first, last, slot, _ in self.lexicon.matches(example.text, tokens, attributes_of(tokens)).tolist()
            if self.tags.slots[slot] in slots and not tags[first : last + 1].any()
        ]
        return replace(example, spans=without_overlaps([*example.spans, *found]))


def plain_sentences(tags: TagSet, examples: Iterable[Example]) -> list[Sentence]:
    return list(map(Reader(tags), map(Sample, examples)))


def _as_matches(tags: Ints, begin: int) -> Ints:
    stops = np.flatnonzero(np.append(tags, 0) != begin + 1)
    rows = [(first, stops[stops > first][0] - 1, begin // 2, AS_WRITTEN) for first in np.flatnonzero(tags == begin)]
    return np.array(rows, np.int32).reshape(-1, 4)
