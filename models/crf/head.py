"""Scores tags with the CRF head of the `lstm` and `transformer` engines.

The head is linear in a word's vector, its neighbours' vectors and its features.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from slotsmith.models.arrays import Arrays, Floats, compiled, in_single
from slotsmith.models.artifacts.artifact import KEPT_IN_HALVES
from slotsmith.models.artifacts.manifests import ScorerManifest
from slotsmith.models.crf.scorer import Inputs
from slotsmith.models.crf.sparse import SparseWeights
from slotsmith.models.crf.tags import TagSet
from slotsmith.models.text.features import BIAS, GLUED, PREFIX3, SHAPE, SHAPES, SUFFIX3, WORD, FeatureSet, run

FORM = [
    BIAS,
    *SHAPES,
    *(run(SHAPE, at, at) for at in (-2, 2)),
    *(run(SHAPE, first, first + 2) for first in (-2, -1, 0)),
    run(GLUED, 0, 1),
    run(WORD, -1, -1),
]
WORDING = [
    *(run(WORD, at, at) for at in (-2, 0, 1, 2)),
    *(run(WORD, first, first + 1) for first in (-2, -1, 0, 1)),
    run(PREFIX3, 0, 0),
    run(SUFFIX3, 0, 0),
]
FEATURES = FeatureSet([*FORM, *WORDING])
_WIDENED_HEADS = 8


def column_count(tags: TagSet) -> int:
    """Counts the columns of sparse weights.

    A tag sums three: its own, its slot's, and that of all `B-` or all `I-` tags.
    """
    return len(tags) + len(tags.slots) + 2


@compiled
def add_columns(columns: Floats, scores: Floats) -> None:
    count = scores.shape[1]
    for t in range(len(scores)):
        scores[t, 0] += columns[t, 0]
        for k in range(1, count):
            scores[t, k] += columns[t, k] + columns[t, count + (k - 1) // 2] + columns[t, -1 - k % 2]


@compiled
def add_neighbours(sides: Floats, scores: Floats) -> None:
    """Adds the neighbours' scores.

    `sides` is what each word adds to the word after it, and then to the word before it.
    """
    count = scores.shape[1]
    for t in range(len(scores) - 1):
        for k in range(count):
            scores[t + 1, k] += sides[t, k]
            scores[t, k] += sides[t + 1, count + k]


@lru_cache(_WIDENED_HEADS)
def _widened(head: "Head") -> tuple[Floats, Floats]:
    """A loaded head keeps its largest arrays in half precision. Only the few that are in use have them in single."""
    return in_single(head.own), in_single(head.sides)


@dataclass(frozen=True, eq=False)
class Head:
    tags: TagSet
    centre: Floats
    own: Floats
    sides: Floats
    transitions: Floats
    sparse: SparseWeights

    def scores(self, inputs: Inputs) -> Floats:
        vectors, (own, sides) = inputs.vectors - self.centre, _widened(self)
        scores = vectors @ own
        add_neighbours(vectors[:, -len(self.sides) :] @ sides, scores)
        features = FEATURES.keys(inputs.attributes, inputs.hints)
        add_columns(self.sparse.sums(features, column_count(self.tags)), scores)
        return scores

    def manifest(self) -> ScorerManifest:
        return ScorerManifest(slots=list(self.tags.slots))

    def arrays(self) -> Arrays:
        dense = {name: getattr(self, name).astype(np.float16) for name in _DENSE}
        return dense | self.sparse.arrays("sparse_")

    @classmethod
    def load(cls, manifest: ScorerManifest, arrays: Arrays) -> Self:
        dense = {name: arrays.pop(name) for name in _DENSE}
        dense |= {name: dense[name].astype(np.float32) for name in _DENSE if name not in KEPT_IN_HALVES}
        sparse = SparseWeights.from_arrays(arrays, "sparse_")
        return cls(TagSet(manifest.slots), sparse=sparse, **dense)


_DENSE = ("centre", "own", "sides", "transitions")
