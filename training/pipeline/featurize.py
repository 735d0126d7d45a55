"""From samples to what scorers are fitted on: a row of inputs and a tag for each word."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from models.arrays import Floats, Ints
from models.crf.hints import hints_for
from models.crf.scorer import NO_VECTORS, Inputs
from models.crf.tags import TagSet
from models.errors import quote
from models.lists.lexicon import AS_WRITTEN, Lexicon
from models.schema.dataset import Dataset
from models.schema.examples import Example, Span, slot_names, without_overlaps
from models.text.features import attributes_of
from models.text.patterns import runaway_warning
from models.text.tokens import Tokens, tokenize
from models.trunks.trunk import Trunk
from training.pipeline.augment import Sample
from training.progress import Progress, reporting, silent

_SAMPLES_AT_ONCE = 400


class Sentence(NamedTuple):
    inputs: Inputs
    tags: Ints
    sample: Sample


class CachingTrunk:
    """Reads each text once, and gives the very same array for it again."""

    def __init__(self, trunk: Trunk) -> None:
        self.digest, self.manifest, self.prior = trunk.digest, trunk.manifest, trunk.prior
        self._trunk = trunk
        self._vectors: dict[tuple[str, bytes], Floats] = {}

    def vectors(self, sentences: Sequence[Tokens]) -> list[Floats]:
        keys = [self._key(tokens) for tokens in sentences]
        new = {key: tokens for key, tokens in zip(keys, sentences, strict=True) if key not in self._vectors}
        self._vectors.update(zip(new, self._trunk.vectors(list(new.values())), strict=True))
        return [self._vectors[key] for key in keys]

    def _key(self, tokens: Tokens) -> tuple[str, bytes]:
        words, bounds = " ".join(tokens.words), np.array(tokens.bounds)
        return words if self.manifest.cased else words.lower(), (bounds[1:, 0] > bounds[:-1, 1]).tobytes()


class Featurizer:
    """Of one domain."""

    def __init__(self, dataset: Dataset, trunk: Trunk | None = None) -> None:
        self.tags = TagSet(dataset.slots(described=bool(trunk and trunk.prior)))
        self.trunk = CachingTrunk(trunk) if trunk else None
        listed = any(declaration.has_matches for declaration in dataset.declarations.values())
        self.lexicon = Lexicon.of(dataset.declarations, self.tags) if listed else None
        self._runaways: set[str] = set()
        self._left_out = sorted(set(dataset.slots(described=True)) - set(self.tags.slots))
        self._with_intents = len(dataset.intents) > 1
        self._never_labelled = set(self.tags.slots) - set(slot_names(dataset.examples))

    def featurize(self, samples: Sequence[Sample], progress: Progress = silent) -> list[Sentence]:
        sentences: list[Sentence] = []
        for start in reporting(range(0, len(samples), _SAMPLES_AT_ONCE), progress):
            chunk = samples[start : start + _SAMPLES_AT_ONCE]
            tokens = [tokenize(sample.example.text) for sample in chunk]
            vectors = self.trunk.vectors(tokens) if self.trunk else [NO_VECTORS] * len(chunk)
            sentences += map(self._sentence, chunk, tokens, vectors)
        return sentences

    def warnings(self) -> list[str]:
        """Of what could not be learned from."""
        lines = [runaway_warning(pattern) for pattern in sorted(self._runaways)]
        if self._left_out:
            names = ", ".join(map(quote, self._left_out[:20]))
            lines.append(f"This engine and encoder cannot find a slot from its description alone. Label {names}.")
        return lines

    def with_matches(self, examples: Sequence[Example]) -> list[Example]:
        """Labels the matches of the slots that no example labels, so that examples do not teach against them."""
        if not self.lexicon or not self._never_labelled:
            return list(examples)
        return [self._with_matches(self.lexicon, example) for example in examples]

    def _sentence(self, sample: Sample, tokens: Tokens, vectors: Floats) -> Sentence:
        example = sample.example
        attributes, tags = attributes_of(tokens), self.tags.encode(tokens, example.spans)
        matches = None
        if self.lexicon and sample.knows_lists:
            matches, runaways = self.lexicon.matches(example.text, tokens, attributes)
            self._runaways.update(runaways)
            if sample.matching:
                matches = np.concatenate([_as_matches(tags, self.tags.begin[sample.matching]), matches])
        intent = example.intent if self._with_intents and sample.knows_intent else None
        hints = hints_for(len(tags), self.tags.known(example.expected_slots), intent, matches)
        return Sentence(Inputs(attributes, vectors, hints), tags, sample)

    def _with_matches(self, lexicon: Lexicon, example: Example) -> Example:
        tokens = tokenize(example.text)
        tags = self.tags.encode(tokens, example.spans)
        found = [
            Span(tokens.bounds[first][0], tokens.bounds[last][1], self.tags.slots[slot])
            for first, last, slot, _ in lexicon.matches(example.text, tokens, attributes_of(tokens)).rows.tolist()
            if self.tags.slots[slot] in self._never_labelled and not tags[first : last + 1].any()
        ]
        return replace(example, spans=without_overlaps([*example.spans, *found]))


def plain_sentences(tags: TagSet, examples: Iterable[Example]) -> list[Sentence]:
    """With no trunk and no lists."""
    sentences = []
    for example in examples:
        tokens = tokenize(example.text)
        hints = hints_for(len(tokens.words), tags.known(example.expected_slots))
        inputs = Inputs(attributes_of(tokens), NO_VECTORS, hints)
        sentences.append(Sentence(inputs, tags.encode(tokens, example.spans), Sample(example)))
    return sentences


def _as_matches(tags: Ints, begin: int) -> Ints:
    stops = np.flatnonzero(np.append(tags, 0) != begin + 1)
    rows = [(first, stops[stops > first][0] - 1, begin // 2, AS_WRITTEN) for first in np.flatnonzero(tags == begin)]
    return np.array(rows, np.int32).reshape(-1, 4)
