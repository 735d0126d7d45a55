"""Builds the head that a domain has before any example, from its slots' names and descriptions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slotsmith.models.arrays import Floats, in_single
from slotsmith.models.crf.tags import TagSet
from slotsmith.models.schema.declarations import Declaration, Declarations
from slotsmith.models.text.phrases import slot_phrase
from slotsmith.models.text.tokens import tokenize
from slotsmith.models.trunks.trunk import Trunk
from slotsmith.training.pipeline.featurize import Sentence

_SHARE, _BOUNDARY_SHARE = 0.5, 0.15  # These hold with no example at all.
_EARNED_SHARE = 0.9


@dataclass(frozen=True)
class HeadPrior:
    """Holds the prior's weights, which are all zeros on a trunk that has no prior."""

    slots: Floats  # Each slot has a column, which its `B-` and `I-` tags share.
    shares: Floats  # So much of each slot's weights counts.
    boundaries: Floats  # Each tag has a column.
    transitions: Floats
    context_width: int

    @classmethod
    def of(cls, trunk: Trunk, tags: TagSet, declarations: Declarations) -> "HeadPrior":
        width, count = trunk.manifest.width, len(tags.slots)
        slots, boundaries = np.zeros((width, count), np.float32), np.zeros((width, len(tags)), np.float32)
        transitions = np.zeros((len(tags) + 1, len(tags)), np.float32)
        if trunk.prior and count:
            phrases = [slot_phrase(slot, declarations.get(slot, Declaration()).description) for slot in tags.slots]
            means = [vectors.mean(axis=0) for vectors in trunk.vectors([tokenize(phrase) for phrase in phrases])]
            slots += trunk.prior.slot_weights(np.array(means)).T
            kinds = [0] + [1, 2] * count
            boundaries += _BOUNDARY_SHARE * trunk.prior.boundaries[kinds].T
            transitions += _BOUNDARY_SHARE * trunk.prior.boundary_bias[kinds]
        return cls(slots, np.full(count, _SHARE, np.float32), boundaries, transitions, trunk.manifest.context_width)

    def earned_shares(self, sentences: Sequence[Sentence]) -> Floats:
        """Returns each slot's share, by how far its prior favours its own words. A misleading name earns little."""
        sums, counts = np.zeros((len(self.shares) + 1, len(self.shares))), np.zeros(len(self.shares) + 1)
        for each in sentences:
            slots = (each.tags + 1) // 2
            np.add.at(sums, slots, in_single(each.inputs.vectors) @ self.slots)
            np.add.at(counts, slots, 1)
        means = sums / np.maximum(counts, 1)[:, None]
        # This is how much each slot's prior raises the words of each slot.
        lifts = (means[1:] - means[0]) * (counts[1:, None] > 0)
        fit = np.clip(np.diag(lifts) / np.maximum(lifts.max(axis=0), 1e-6), 0, 1)
        shares: Floats = (_EARNED_SHARE * fit**2).astype(np.float32)
        return shares

    def weights(self) -> Floats:
        """Returns each tag's weights over a word's vector."""
        weights = self.boundaries.copy()
        weights[:, 1:] += np.repeat(self.slots * self.shares, 2, axis=1)
        return weights
