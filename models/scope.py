"""Says whether a text belongs to a domain at all, by how near it is to the domain's nearest examples."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt, tanh

import numpy as np

from slotsmith.models.arrays import Arrays, Floats, Ints, Keys, compiled
from slotsmith.models.artifacts.manifests import ScopeManifest
from slotsmith.models.text.features import PREFIX3, SUFFIX3, WORD

NEAREST = 3
NEAREST_SHARE = 0.7  # The rest of the score is linear, and weighs what all examples have in common.
BAG_WIDTH = 1024


def summary(attributes: Keys, vectors: Floats, width: int) -> Floats:
    """Returns the mean of a text's last `width` columns or, with no trunk, its hashed bag of words."""
    return np.add.reduce(vectors[:, -width:]) / np.float32(len(vectors)) if len(vectors) else _bag(attributes)


@dataclass(frozen=True)
class Scope:
    manifest: ScopeManifest
    centre: Floats
    weights: Floats
    inside: Ints  # Each example is a row of int8.
    outside: Ints  # These examples are out of scope. A domain may have none.

    def probability(self, attributes: Keys, vectors: Floats) -> float:
        point = summary(attributes, vectors, len(self.centre))
        near, nearest, linear = _nearness(point, self.centre, self.weights, *self._inside)
        margin = NEAREST_SHARE * near + linear - self.manifest.threshold
        if len(self.outside):
            margin = min(margin, nearest - _nearness(point, self.centre, self.weights, *self._outside)[1])
        return (1 + tanh(self.manifest.slope * margin / 2)) / 2

    @cached_property
    def _inside(self) -> tuple[Ints, Floats, Floats]:
        return self._prepared(self.inside)

    @cached_property
    def _outside(self) -> tuple[Ints, Floats, Floats]:
        return self._prepared(self.outside)

    def _prepared(self, rows: Ints) -> tuple[Ints, Floats, Floats]:
        """Gives the examples as columns, their products with the centre, and their lengths."""
        wide = rows.astype(np.float32)
        return np.ascontiguousarray(rows.T), wide @ self.centre, np.linalg.norm(wide, axis=1) + np.float32(1e-9)

    def arrays(self) -> Arrays:
        return {f"scope_{name}": np.ascontiguousarray(getattr(self, name)) for name in _ARRAYS}

    @classmethod
    def load(cls, manifest: ScopeManifest, arrays: Arrays) -> "Scope":
        """The examples are kept column by column, so that `_prepared` needs no copy of them."""
        return cls(manifest, *(np.asfortranarray(arrays.pop(f"scope_{name}")) for name in _ARRAYS))


_ARRAYS = ("centre", "weights", "inside", "outside")


@compiled
def _nearness(
    point: Floats, centre: Floats, weights: Floats, columns: Ints, offsets: Floats, lengths: Floats
) -> tuple[float, float, float]:
    """Gives the centred point's mean cosine to the nearest examples, its cosine to the very nearest, and its score."""
    products, squares, linear = np.zeros(len(offsets), np.float32), np.float32(1e-18), np.float32(0)
    for at in range(len(point)):
        squares += (point[at] - centre[at]) * (point[at] - centre[at])
        linear += (point[at] - centre[at]) * weights[at]
    for at in range(len(point)):
        if point[at] != 0:  # A bag of words is nearly all zeros.
            part, column = point[at], columns[at]
            for example in range(len(products)):
                products[example] += part * np.float32(column[example])
    for example in range(len(products)):
        products[example] = (products[example] - offsets[example]) / lengths[example]
    for last in range(1, len(products)):  # An insertion sort brings the nearest few to the front.
        at, product = last if last < NEAREST else NEAREST, products[last]
        while at and products[at - 1] < product:
            products[at], products[at - 1], at = products[at - 1], product, at - 1
    length, total, count = sqrt(squares), 0.0, NEAREST if len(products) > NEAREST else len(products)
    for rank in range(count):
        total += products[rank]
    return total / count / length, products[0] / length, float(linear) / length


@compiled
def _bag(attributes: Keys) -> Floats:
    bag = np.zeros(BAG_WIDTH, np.float32)
    for word in range(len(attributes)):
        for attribute in (WORD, PREFIX3, SUFFIX3):
            key = attributes[word, attribute] >> np.uint64(8 * attribute)  # A short word is its own prefix.
            bag[key % np.uint64(BAG_WIDTH)] = 1
    return bag
