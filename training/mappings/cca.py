"""Embeds labels by the SVD of Ω[l, w] = count(l, w) / √(count(l) · count(w))."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from slotsmith.models.arrays import Floats, Ints, unit_rows
from slotsmith.models.schema.labels import DomainLabel, SlotCounts, WordCounts
from slotsmith.training.mappings.space import LabelSpace
from slotsmith.training.mappings.sparse_rows import SparseRows

Catalogue = Mapping[str, SlotCounts]

# A basis is fitted to at most this many labels. Where there are more, it is also cut at `CAPPED_RANK`.
EXACT_LABELS = 1500
CAPPED_RANK = 256


@dataclass(frozen=True)
class Form:
    """The embedding is UΣᵖ, cut at a share of the labels. Below `threshold`, a cosine is no match."""

    power: int
    rank_share: float
    threshold: float


PAPER = Form(power=0, rank_share=0.3, threshold=0.5)
# A hard cut makes the answer swing with the domains that are loaded. Cubing lets weak directions fade instead.
WEIGHTED = Form(power=3, rank_share=1.0, threshold=0.3)


class Cca:
    """Fits a basis to a catalogue. Later domains can be projected onto it too."""

    def __init__(
        self,
        catalogue: Catalogue,
        form: Form = WEIGHTED,
        word_totals: WordCounts | None = None,
        *,
        capped: bool = False,
    ) -> None:
        """count(w) is how often a word occurs inside slots, unless `word_totals` gives it."""
        self.form, self._capped = form, capped
        words = sorted({word for slots in catalogue.values() for counts in slots.values() for word in counts})
        self._columns = {word: column for column, word in enumerate(words)}
        rows, columns, counts, totals = self._counts(catalogue)
        self._word_scales = 1 / np.sqrt(
            [word_totals[word] for word in words] if word_totals else np.bincount(columns, counts)
        )
        scaled = self._scaled(rows, columns, counts, totals)
        self._transposed = SparseRows.of(columns, rows, scaled, len(words))
        gram = SparseRows.of(rows, columns, scaled, len(totals)).times(self._transposed, len(totals))
        rank = max(1, round(form.rank_share * len(totals)))
        left, values = _decompose(gram, min(rank, CAPPED_RANK) if capped else rank)
        # A row of Ω times ΩᵀU is its row of UΣ².
        self._basis = left * values ** (form.power - 2.0)

    def embed(self, catalogue: Catalogue) -> LabelSpace:
        rows, columns, counts, totals = self._counts(catalogue)
        omega = SparseRows.of(rows, columns, self._scaled(rows, columns, counts, totals), len(totals))
        labels = [DomainLabel(domain, slot) for domain, slots in catalogue.items() for slot in slots]
        if self._capped:
            projected = omega.times_dense(self._word_vectors)
        else:
            projected = omega.times(self._transposed, len(self._basis)) @ self._basis
        vectors = unit_rows(projected)
        sizes = np.array([sum(catalogue[domain][slot].values()) for domain, slot in labels])
        return LabelSpace(labels, vectors, sizes, self.form.threshold)

    @cached_property
    def _word_vectors(self) -> Floats:
        """Returns a vector for each word, which embeds many labels much faster. At full rank it would be too large."""
        return self._transposed.times_dense(self._basis).astype(np.float32)

    def _counts(self, catalogue: Catalogue) -> tuple[Ints, Ints, Floats, Floats]:
        """Returns the label, word and size of each count of a known word, and each label's count of all words."""
        labels = [counts for slots in catalogue.values() for counts in slots.values()]
        rows = np.repeat(np.arange(len(labels)), [len(counts) for counts in labels])
        columns = np.array([self._columns.get(word, -1) for counts in labels for word in counts], np.int64)
        values, known = np.array([count for counts in labels for count in counts.values()], float), columns >= 0
        totals = np.array([max(sum(counts.values()), 1) for counts in labels], float)
        return rows[known], columns[known], values[known], totals

    def _scaled(self, rows: Ints, columns: Ints, counts: Floats, totals: Floats) -> Floats:
        """Turns counts into the cells of Ω."""
        cells: Floats = counts / np.sqrt(totals)[rows] * self._word_scales[columns]
        return cells


def embed(catalogue: Catalogue, form: Form = WEIGHTED) -> LabelSpace:
    sample = sample_of({name: len(slots) for name, slots in catalogue.items()})
    fitted = {name: slots for name, slots in catalogue.items() if name in sample}
    return Cca(fitted, form, capped=len(fitted) < len(catalogue)).embed(catalogue)


def sample_of(label_counts: Mapping[str, int]) -> set[str]:
    """Chooses the domains to fit a basis to: all, if their labels are few enough.

    Hashing keeps the choice stable as other domains come and go.
    """
    sample, room = set(), EXACT_LABELS
    for name in sorted(label_counts, key=lambda name: crc32(name.encode())):
        if label_counts[name] <= room:
            sample.add(name)
            room -= label_counts[name]
    return sample


def _decompose(gram: Floats, rank: int) -> tuple[Floats, Floats]:
    """Takes ΩΩᵀ. Returns the leading left singular vectors of Ω and their values, without those that are zero."""
    squares, left = np.linalg.eigh(gram)
    values = np.sqrt(np.maximum(squares, 0))
    kept = np.argsort(-values, kind="stable")[:rank]
    kept = kept[values[kept] > 1e-5]
    return left[:, kept], values[kept]
