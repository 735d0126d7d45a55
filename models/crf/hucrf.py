"""Scores tags with the hidden-unit CRF (van der Maaten et al. 2011).

With a = Wᵀx, tag k scores c[k] + Σₕ max(0, aₕ + V[k, h]), plus a transition. The bias b is a row of W.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from slotsmith.models.arrays import Arrays, Floats, Ints, Keys, compiled
from slotsmith.models.artifacts.manifests import ScorerManifest
from slotsmith.models.crf.chain import viterbi
from slotsmith.models.crf.scorer import Inputs
from slotsmith.models.crf.tags import TagSet
from slotsmith.models.text.features import (
    BIAS,
    GLUED,
    NGRAMS,
    PREFIX2,
    PREFIX3,
    SHAPE,
    SHAPES,
    SUFFIX2,
    SUFFIX3,
    SUFFIX4,
    WORD,
    FeatureSet,
    run,
)
from slotsmith.models.text.keys import buckets_of, find, text_key
from slotsmith.models.text.word_classes import WordClasses

FEATURES = FeatureSet(
    [
        BIAS,
        *NGRAMS,
        *SHAPES,
        *(run(affix, 0, 0) for affix in (PREFIX2, PREFIX3, SUFFIX2, SUFFIX3, SUFFIX4)),
        run(GLUED, 0, 1),
        [(WORD, -1), (SHAPE, 0)],
        [(SHAPE, 0), (WORD, 1)],
        run(WORD, -3, -3),
        run(WORD, 3, 3),
    ]
)
HIDDEN_UNITS = 100  # This is a constant, so that the compiler unrolls the loops over them.
_GUIDE_KEY = text_key("guide")


@compiled
def score_tags(hidden: Floats, tag_weights: Floats, tag_bias: Floats, scores: Floats) -> None:
    for k in range(len(tag_bias)):
        total, weights = tag_bias[k], tag_weights[k]
        for h in range(HIDDEN_UNITS):
            total += max(hidden[h] + weights[h], np.float32(0))
        scores[k] = total


@compiled
def _scores(features: Keys, theta: tuple[Keys, Ints, Ints, Floats], tag_weights: Floats, bias: Floats) -> Floats:
    keys, buckets, rows, scales = theta
    scores = np.empty((len(features), len(bias)), np.float32)
    hidden, found = np.empty(HIDDEN_UNITS, np.float32), np.empty(features.shape, np.int32)
    for t in range(len(features)):  # In a loop of their own, the lookups wait for memory side by side.
        for column in range(features.shape[1]):
            found[t, column] = find(keys, buckets, features[t, column]) if features[t, column] else -1
    for t in range(len(features)):
        hidden[:] = 0
        for column in range(features.shape[1]):
            index = found[t, column]
            if index >= 0:
                scale = scales[index]
                for h in range(HIDDEN_UNITS):
                    hidden[h] += scale * np.float32(rows[index, h])
        score_tags(hidden, tag_weights, bias, scores[t])
    return scores


@dataclass(frozen=True)
class Hucrf:
    """Holds the weights. θ is `keys`, `rows` and `scales`: W's non-zero rows in int8, sorted by key. γ is the rest."""

    tags: TagSet
    keys: Keys
    rows: Ints
    scales: Floats
    tag_weights: Floats
    tag_bias: Floats
    transitions: Floats

    @cached_property
    def _buckets(self) -> Ints:
        return buckets_of(self.keys)

    def scores(self, features: Keys) -> Floats:
        return _scores(features, (self.keys, self._buckets, self.rows, self.scales), self.tag_weights, self.tag_bias)

    def arrays(self, prefix: str = "") -> Arrays:
        return {prefix + field.name: getattr(self, field.name) for field in fields(self)[1:]}

    @classmethod
    def from_arrays(cls, slots: Sequence[str], arrays: Arrays, prefix: str = "") -> "Hucrf":
        return cls(TagSet(slots), *(arrays.pop(prefix + field.name) for field in fields(cls)[1:]))


@dataclass(frozen=True)
class Guide:
    """Holds the first model of coarse-to-fine prediction. `coarse` gives each of its tags a coarse tag."""

    model: Hucrf
    coarse: Ints

    @cached_property
    def _transitions(self) -> Floats:
        return self.model.transitions + self.model.tags.barriers()

    def extend(self, features: Keys) -> Keys:
        """Adds the coarse tags predicted for each word and its two neighbours."""
        tags = np.pad(self.coarse[viterbi(self.model.scores(features), self._transitions)] + 1, 1)
        window = np.stack([3 * tags[:-2], 3 * tags[1:-1] + 1, 3 * tags[2:] + 2], axis=1)
        return np.hstack([features, window.astype(np.uint64) ^ _GUIDE_KEY])


def features_of(inputs: Inputs, feature_set: FeatureSet, classes: WordClasses | None, guide: Guide | None) -> Keys:
    features = feature_set.keys(inputs.attributes, inputs.hints)
    if classes:
        features = classes.extend(features, inputs.attributes)
    return guide.extend(features) if guide else features


@dataclass(frozen=True)
class HucrfScorer:
    model: Hucrf
    classes: WordClasses | None = None
    guide: Guide | None = None
    features: FeatureSet = FEATURES  # Only the replication of the paper uses others, and it stores no model.

    @property
    def tags(self) -> TagSet:
        return self.model.tags

    @property
    def transitions(self) -> Floats:
        return self.model.transitions

    def scores(self, inputs: Inputs) -> Floats:
        return self.model.scores(features_of(inputs, self.features, self.classes, self.guide))

    def manifest(self) -> ScorerManifest:
        guide_slots = list(self.guide.model.tags.slots) if self.guide else None
        return ScorerManifest(slots=list(self.tags.slots), guide_slots=guide_slots)

    def arrays(self) -> Arrays:
        arrays = self.model.arrays()
        if self.classes:
            arrays |= self.classes.arrays()
        if self.guide:
            arrays |= self.guide.model.arrays("guide_") | {"guide_coarse": self.guide.coarse}
        return arrays

    @classmethod
    def load(cls, manifest: ScorerManifest, arrays: Arrays) -> Self:
        classes, guide = WordClasses.from_arrays(arrays) if "classes" in arrays else None, None
        if manifest.guide_slots is not None:
            guide = Guide(Hucrf.from_arrays(manifest.guide_slots, arrays, "guide_"), arrays.pop("guide_coarse"))
        return cls(Hucrf.from_arrays(manifest.slots, arrays), classes, guide)
