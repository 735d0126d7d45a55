"""Coarse labels by k-means, and the nearest domains by their use of those labels."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from models.arrays import Floats, Ints, unit_rows
from models.schema.labels import Label, SlotCounts
from training.mappings.cca import Catalogue, embed
from training.mappings.space import LabelSpace

_MOST_CLUSTERS = 500
_SAME_CLUSTER = 0.5


class Clusters:
    def __init__(self, space: LabelSpace) -> None:
        self._space = space
        self._assigned = k_means(space.vectors, _seeds(space))
        members: dict[int, list[int]] = {}
        for row, cluster in enumerate(self._assigned):
            members.setdefault(cluster, []).append(row)
        self.members: dict[str, list[Label]] = {}
        for rows in sorted(members.values(), key=len, reverse=True):
            labels = [space.labels[row] for row in sorted(rows, key=lambda row: -space.sizes[row])]
            self.members[self._name(labels)] = labels

    def coarse_slots(self, domain: str) -> dict[str, str]:
        """The cluster of each of a domain's slots."""
        return {slot: name for name, labels in self.members.items() for owner, slot in labels if owner == domain}

    def nearest_domains(self, domain: str, candidates: Iterable[str]) -> list[tuple[str, float]]:
        """The candidates by the L2 distance between distributions over coarse labels, nearest first."""
        own = self._distribution(domain)
        others = [other for other in candidates if other != domain]
        distances = [(other, float(np.linalg.norm(own - self._distribution(other)))) for other in others]
        return sorted(distances, key=lambda pair: (pair[1], pair[0]))

    def _distribution(self, domain: str) -> Floats:
        rows = self._space.rows.get(domain, [])
        mass = np.bincount(self._assigned[rows], self._space.sizes[rows], self._assigned.max(initial=0) + 1)
        shares: Floats = mass / max(mass.sum(), 1)
        return shares

    def _name(self, labels: list[Label]) -> str:
        commonest = Counter(label.slot for label in labels).most_common(1)[0][0]
        name, number = commonest, 1
        while name in self.members:
            number += 1
            name = f"{commonest} ({number})"
        return name


def nearest_source(counts: SlotCounts, candidates: Catalogue) -> str:
    """The candidate nearest to a domain with these counts."""
    return Clusters(embed({**candidates, "": counts})).nearest_domains("", candidates)[0][0]


def _seeds(space: LabelSpace) -> Floats:
    """Largest label first, each one far from all seeds so far becomes a seed. That chooses k, without chance."""
    seeds: list[int] = []
    nearest = np.full(len(space.labels), -1.0)
    for row in np.argsort(-space.sizes, kind="stable"):
        if nearest[row] < _SAME_CLUSTER and len(seeds) < _MOST_CLUSTERS:
            seeds.append(row)
            nearest = np.maximum(nearest, space.vectors @ space.vectors[row])
    return space.vectors[seeds]


def k_means(vectors: Floats, centres: Floats) -> Ints:
    """Lloyd's algorithm on the unit sphere."""
    assigned = np.full(len(vectors), -1)
    if not len(vectors):
        return assigned
    for _ in range(20):
        previous, assigned = assigned, (vectors @ centres.T).argmax(axis=1)
        if np.array_equal(previous, assigned):
            break
        sums = np.zeros_like(centres)
        np.add.at(sums, assigned, vectors)
        centres = unit_rows(sums)
    return assigned
