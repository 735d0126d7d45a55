"""Holds labels as unit vectors, and maps slots between domains by their cosines."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from lap import lapjv

from slotsmith.models.arrays import Floats, Ints
from slotsmith.models.schema.labels import DomainLabel


class Match(NamedTuple):
    """Pairs two rows of a `LabelSpace`.

    Without a target, `similarity` is that of the nearest label, which was too far.
    """

    source: int
    target: int | None
    similarity: float


@dataclass(frozen=True)
class LabelSpace:
    labels: Sequence[DomainLabel]
    vectors: Floats
    sizes: Ints  # This is how many words each label covers.
    threshold: float

    @cached_property
    def rows(self) -> dict[str, list[int]]:
        """Returns the rows of each domain's labels."""
        rows = defaultdict(list)
        for row, label in enumerate(self.labels):
            rows[label.domain].append(row)
        return dict(rows)

    def method(self, source: int, target: int) -> str:
        return "blended" if self.are_blended([source], [target])[0, 0] else "cca"

    def are_blended(self, sources: Sequence[int], targets: Sequence[int] | slice) -> Ints:
        return np.zeros((len(sources), len(self.sizes[targets])), bool)

    def similarities(self, sources: Sequence[int], targets: Sequence[int] | slice) -> Floats:
        cosines: Floats = np.clip(self.vectors[sources] @ self.vectors[targets].T, -1, 1)
        return cosines

    def thresholds(self, sources: Sequence[int], targets: Sequence[int] | slice) -> Floats | float:
        return self.threshold

    def match(self, source: str, target: str, *, one_to_one: bool = False) -> list[Match]:
        """Matches each slot of `source` with the nearest slot of `target`, if any is near enough."""
        sources, targets = self.rows.get(source, []), self.rows.get(target, [])
        if not (sources and targets):  # A domain may have intents alone.
            return [Match(row, None, 0.0) for row in sources]
        similarities = self.similarities(sources, targets)
        close = np.where(similarities >= self.thresholds(sources, targets), similarities, 0)
        if one_to_one:
            _, partners, _ = lapjv(-close.astype(float), extend_cost=True)
            close *= partners[:, None] == np.arange(len(targets))
        return [
            Match(row, targets[near.argmax()], float(near.max())) if near.any() else Match(row, None, float(each.max()))
            for row, near, each in zip(sources, close, similarities, strict=True)
        ]

    def best_matches(self, source: str, target: str | None, *, one_to_one: bool, count: int = 5) -> list[Match]:
        """Lists the nearest slots to each slot of `source`, in `target` or in all other domains, best first.

        Blended scores and CCA's are on different scales, so each method has its own ranking. The blended one is first.
        """
        sources = self.rows.get(source, [])
        targets = self.rows.get(target, []) if target else slice(None)
        if not sources:
            return []
        similarities = self.similarities(sources, targets)
        close = np.where(similarities >= self.thresholds(sources, targets), similarities, 0)
        if not target:
            close[:, sources] = 0
        if one_to_one:  # A target goes to the slot that it is nearest to.
            close[np.arange(len(sources))[:, None] != close.argmax(axis=0)] = 0
        rows = np.arange(len(self.labels))[targets]
        matches = []
        for row, scores, blended in zip(sources, close, self.are_blended(sources, targets), strict=True):
            for near in (np.flatnonzero(scores * blended), np.flatnonzero(scores * ~blended)):
                best = near[np.argsort(-scores[near], kind="stable")[:count]]
                matches += [Match(row, int(rows[column]), float(scores[column])) for column in best]
        return matches

    def slot_map(self, source: str, target: str) -> dict[str, str]:
        """Returns the result of `match` by slot name, without the slots that have no match."""
        pairs = [(match.source, match.target) for match in self.match(source, target)]
        return {self.labels[a].slot: self.labels[b].slot for a, b in pairs if b is not None}
