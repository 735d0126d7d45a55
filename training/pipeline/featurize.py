"""Turns samples into what scorers are fitted on: a row of inputs and a tag for each word."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from slotsmith.models.arrays import Floats, Ints, Keys, in_single
from slotsmith.models.crf.hints import TYPE_WEIGHT, hints_for
from slotsmith.models.crf.scorer import NO_VECTORS, Inputs
from slotsmith.models.crf.tags import TagSet
from slotsmith.models.errors import quote
from slotsmith.models.lists.lexicon import AS_WRITTEN, NO_MATCHES, Lexicon
from slotsmith.models.schema.dataset import Dataset
from slotsmith.models.schema.examples import Example, Span, slot_names, without_overlaps
from slotsmith.models.slot_types import TYPE_NUMBERS
from slotsmith.models.text.features import attributes_of
from slotsmith.models.text.patterns import runaway_warning
from slotsmith.models.text.tokens import Tokens, tokenize
from slotsmith.models.trunks.trunk import Trunk
from slotsmith.training.pipeline.language import ENGLISH, DomainLanguage
from slotsmith.training.pipeline.samples import Sample
from slotsmith.training.pipeline.signatures import learn_signatures
from slotsmith.training.pipeline.types import slot_types, type_warnings
from slotsmith.training.progress import Progress, reporting, silent

_CHARS_AT_ONCE = 20_000
_FEWEST_SHARED = 20  # Fewer sentences are not worth a second thread.
_MOST_CHARS_IN_SINGLE = 100_000  # Half precision halves the memory of a larger dataset, but each use must widen it.


class Sentence(NamedTuple):
    inputs: Inputs  # Its vectors may be in half precision.
    tags: Ints
    sample: Sample


class CachingTrunk:
    """Reads each text once, and keeps its vectors."""

    def __init__(self, trunk: Trunk, *, in_halves: bool) -> None:
        self.digest, self.manifest, self.prior, self.readout = trunk.digest, trunk.manifest, trunk.prior, trunk.readout
        self.shared, self._precision = trunk, np.float16 if in_halves else np.float32
        self._vectors: dict[tuple[str, bytes], Floats] = {}

    def vectors(self, sentences: Sequence[Tokens]) -> list[Floats]:
        return list(map(in_single, self.kept(sentences)))

    def kept(self, sentences: Sequence[Tokens]) -> list[Floats]:
        """Gives the very arrays that are kept, which may be in half precision."""
        keys = [self._key(tokens) for tokens in sentences]
        new = {key: tokens for key, tokens in zip(keys, sentences, strict=True) if key not in self._vectors}
        for key, vectors in zip(new, _on_two_cores(self.shared, list(new.values())), strict=True):
            self._vectors[key] = vectors.astype(self._precision, copy=False)
        return [self._vectors[key] for key in keys]

    def _key(self, tokens: Tokens) -> tuple[str, bytes]:
        words = " ".join(tokens.words)
        return words if self.manifest.cased else words.lower(), tokens.glued()


def _on_two_cores(trunk: Trunk, sentences: Sequence[Tokens]) -> list[Floats]:
    """Encodes the shorter sentences beside the longer ones, since only those of one length share a pass."""
    if len(sentences) < _FEWEST_SHARED:
        return trunk.vectors(sentences)
    order = sorted(range(len(sentences)), key=lambda at: len(sentences[at].words))
    words = list(accumulate(len(sentences[at].words) for at in order))
    ordered, middle = [sentences[at] for at in order], bisect_left(words, words[-1] / 2)
    with ThreadPoolExecutor(1) as helper:
        longer = helper.submit(trunk.vectors, ordered[middle:])
        found = dict(zip(order, trunk.vectors(ordered[:middle]) + longer.result(), strict=True))
    return [found[at] for at in range(len(sentences))]


class Featurizer:
    """Turns one domain's samples into features and tags."""

    def __init__(self, dataset: Dataset, trunk: Trunk | None = None, language: DomainLanguage = ENGLISH) -> None:
        self.tags = TagSet(dataset.slots(described=bool(trunk and trunk.prior)))
        is_large = sum(len(example.text) for example in dataset.examples) > _MOST_CHARS_IN_SINGLE
        self.trunk = CachingTrunk(trunk, in_halves=is_large) if trunk else None
        listed = any(declaration.has_matches for declaration in dataset.declarations.values())
        self.lexicon = Lexicon.of(dataset, self.tags, language.common_words) if listed else None
        self.types = slot_types(dataset, self.tags.slots, language)
        is_encoder = bool(trunk and trunk.manifest.encoder)
        self.signatures = learn_signatures(dataset.by_request(), self.tags.slots, knows_meanings=is_encoder)
        # The trunk's prior finds these slots, and made-up samples would only blur it.
        self.left_to_prior = set(self.signatures.described if trunk and trunk.prior else ())
        self._type_warnings = type_warnings(dataset, self.types)
        self._runaways: set[str] = set()
        self._left_out = sorted(set(dataset.slots(described=True)) - set(self.tags.slots))
        self._with_intents = len(dataset.intent_names) > 1
        self._never_labelled = set(self.tags.slots) - set(slot_names(dataset.examples)) - self.left_to_prior
        self._known_by_type = {
            TYPE_NUMBERS[each.value_type]: slot
            for slot, each in dataset.declarations.items()
            if each.value_type and not each.has_matches and slot in self._never_labelled
        }

    def featurize(self, samples: Sequence[Sample], progress: Progress = silent) -> list[Sentence]:
        sentences: list[Sentence] = []
        size = 1 + _CHARS_AT_ONCE * len(samples) // (1 + sum(len(sample.example.text) for sample in samples))
        for start in reporting(range(0, len(samples), size), progress):
            chunk = samples[start : start + size]
            tokens = [tokenize(sample.example.text) for sample in chunk]
            vectors = self.trunk.kept(tokens) if self.trunk else [NO_VECTORS] * len(chunk)
            sentences += map(self._sentence, chunk, tokens, vectors)
        return sentences

    def warnings(self) -> list[str]:
        """Warns of what could not be learned from."""
        lines = [*self._type_warnings, *(runaway_warning(pattern) for pattern in sorted(self._runaways))]
        if self._left_out:
            names = ", ".join(map(quote, self._left_out[:20]))
            lines.append(f"This engine and encoder cannot find a slot from its description alone. Label {names}.")
        return lines

    def with_matches(self, examples: Sequence[Example]) -> list[Example]:
        """Labels the matches of the slots that no example labels, so that examples do not teach against them."""
        return [self._with_matches(example) for example in examples] if self._never_labelled else list(examples)

    def has_listed(self, text: str) -> bool:
        """Says whether the text has a listed value, a pattern's match, or a yes or no where a slot takes those."""
        tokens = tokenize(text)
        answers = (rows[:, 2] == TYPE_NUMBERS["boolean"] for rows in self.types.matches(text, tokens))
        return bool(len(self._listed(text, tokens, attributes_of(tokens)))) or any(each.any() for each in answers)

    def _listed(self, text: str, tokens: Tokens, attributes: Keys) -> Ints:
        rows, runaways = self.lexicon.matches(text, tokens, attributes) if self.lexicon else NO_MATCHES
        self._runaways.update(runaways)
        return rows

    def _sentence(self, sample: Sample, tokens: Tokens, vectors: Floats) -> Sentence:
        example = sample.example
        attributes, tags = attributes_of(tokens), self.tags.encode(tokens, example.spans)
        matches = [(rows, TYPE_WEIGHT) for rows in self.types.matches(example.text, tokens) if sample.knows_types]
        if self.lexicon and sample.knows_lists:
            listed = self._listed(example.text, tokens, attributes)
            if sample.matching:
                listed = np.concatenate([_as_matches(tags, self.tags.begin[sample.matching]), listed])
            matches = [(listed, self.lexicon.manifest.weight), *matches]
        intent = example.intent if self._with_intents and sample.knows_intent else None
        hints = hints_for(len(tags), self.tags.known(example.expected_slots), intent, matches)
        return Sentence(Inputs(attributes, vectors, hints), tags, sample)

    def _with_matches(self, example: Example) -> Example:
        tokens = tokenize(example.text)
        tags = self.tags.encode(tokens, example.spans)
        slots = dict(enumerate(self.tags.slots))
        slots |= self._known_by_type
        matches = [self._listed(example.text, tokens, attributes_of(tokens)), *self.types.matches(example.text, tokens)]
        declared = self.signatures.declared.get(example.intent or "")
        sought = (
            self._never_labelled.intersection(declared.slots)
            if declared and declared.slots is not None
            else self._never_labelled
        )
        found = [
            Span(tokens.bounds[first][0], tokens.bounds[last][1], slots[number])
            for first, last, number, _ in np.concatenate(matches).tolist()
            if slots.get(number) in sought and not tags[first : last + 1].any()
        ]
        return replace(example, spans=without_overlaps([*example.spans, *found]))


def plain_sentences(tags: TagSet, examples: Iterable[Example]) -> list[Sentence]:
    """Featurizes examples with no trunk and no lists."""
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
