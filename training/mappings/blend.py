"""Blended mappings: CCA's cosine mixed with that of the slots' mean encoder vectors."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from models.arrays import Floats, Ints, unit_rows
from models.crf.tags import TagSet
from models.schema.examples import Example, slot_names
from models.schema.labels import SlotVectors
from models.text.tokens import tokenize
from models.trunks.trunk import Trunk
from training.mappings.space import LabelSpace

_CCA_SHARE = 0.25
_THRESHOLD = 0.3
_ENOUGH_SPANS = 200


def slot_vectors(trunk: Trunk, labelled: Sequence[Example]) -> Floats:
    """The mean vector of each slot, in the order of their names."""
    tags = TagSet(slot_names(labelled))
    seen: Counter[str] = Counter()
    chosen = []
    for example in Random(0).sample(labelled, len(labelled)):
        if any(seen[span.slot] < _ENOUGH_SPANS for span in example.spans):
            seen.update(span.slot for span in example.spans)
            chosen.append(example)
    sums = np.zeros((len(tags.slots) + 1, trunk.manifest.width), np.float32)
    sentences = [tokenize(example.text) for example in chosen]
    for example, tokens, vectors in zip(chosen, sentences, trunk.vectors(sentences), strict=True):
        np.add.at(sums, (tags.encode(tokens, example.spans) + 1) // 2, vectors)
    return unit_rows(sums[1:]).astype(np.float16)


@dataclass(frozen=True)
class BlendedSpace(LabelSpace):
    """A pair of labels without vectors from one encoder is compared by CCA alone."""

    encoders: Ints  # A number for each label's encoder, or 0.
    meanings: Floats

    @classmethod
    def of(cls, space: LabelSpace, vectors: Mapping[str, SlotVectors]) -> "BlendedSpace":
        by_encoder: dict[str, list[int]] = defaultdict(list)
        meanings = np.zeros(
            (len(space.labels), max((v.rows.shape[1] for v in vectors.values()), default=0)), np.float32
        )
        for domain in vectors.keys() & space.rows.keys():
            encoder, rows = vectors[domain]
            if len(rows) != len(space.rows[domain]):  # They were read a moment apart, from two versions.
                continue
            by_encoder[encoder] += space.rows[domain]
            meanings[space.rows[domain], : rows.shape[1]] = rows
        encoders = np.zeros(len(space.labels), np.int32)
        for number, members in enumerate(map(sorted, by_encoder.values()), 1):
            encoders[members] = number
            # The mean of a few slots says little, and centring on it would push them all apart.
            meanings[members] -= meanings[members].sum(axis=0) / (len(members) + 2)
        return cls(space.labels, space.vectors, space.sizes, space.threshold, encoders, unit_rows(meanings))

    def method(self, source: int, target: int) -> str:
        return "blended" if self._blended([source], [target])[0, 0] else "cca"

    def similarities(self, sources: Sequence[int], targets: Sequence[int] | slice) -> Floats:
        cca = super().similarities(sources, targets)
        blend = _CCA_SHARE * cca + (1 - _CCA_SHARE) * self.meanings[sources] @ self.meanings[targets].T
        return np.where(self._blended(sources, targets), np.clip(blend, -1, 1), cca)

    def thresholds(self, sources: Sequence[int], targets: Sequence[int] | slice) -> Floats:
        return np.where(self._blended(sources, targets), _THRESHOLD, self.threshold)

    def _blended(self, sources: Sequence[int], targets: Sequence[int] | slice) -> Ints:
        own = self.encoders[sources][:, None]
        both: Ints = (own == self.encoders[targets]) & (own > 0)
        return both
