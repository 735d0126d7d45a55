"""Label embeddings: the SVD of Ω[l, w] = count(l, w) / √(count(l) · count(w))."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from models.arrays import Floats, unit_rows
from models.schema.labels import Label, SlotCounts, WordCounts
from training.mappings.space import LabelSpace

Catalogue = Mapping[str, SlotCounts]

# Up to this many labels the SVD is whole. Past it, it is cut at `CAPPED_RANK`.
EXACT_LABELS = 1500
CAPPED_RANK = 400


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
    """A basis fitted to a catalogue, onto which later domains can be projected too."""

    def __init__(self, catalogue: Catalogue, form: Form = WEIGHTED, word_totals: WordCounts | None = None) -> None:
        """count(w) is how often a word occurs inside slots, unless `word_totals` gives it."""
        self.form = form
        words = sorted({word for slots in catalogue.values() for counts in slots.values() for word in counts})
        self._columns = {word: column for column, word in enumerate(words)}
        counts, totals = self._counts(catalogue)
        self._word_scales = 1 / np.sqrt([word_totals[word] for word in words] if word_totals else counts.sum(axis=0))
        self._omega = self._scaled(counts, totals)
        left, values = _decompose(self._omega, max(1, round(form.rank_share * len(totals))))
        # A row of Ω times ΩᵀU is its row of UΣ².
        self._basis = left * values ** (form.power - 2.0)

    def embed(self, catalogue: Catalogue) -> LabelSpace:
        omega = self._scaled(*self._counts(catalogue))
        blocks = [omega[row : row + 1000] @ self._omega.T @ self._basis for row in range(0, omega.shape[0], 1000)]
        labels = [Label(domain, slot) for domain, slots in catalogue.items() for slot in slots]
        vectors = unit_rows(np.concatenate(blocks) if blocks else np.zeros((0, 0)))
        sizes = np.array([sum(catalogue[domain][slot].values()) for domain, slot in labels])
        return LabelSpace(labels, vectors, sizes, self.form.threshold)

    def _counts(self, catalogue: Catalogue) -> tuple[csr_array, Floats]:
        """Counts of the known words for each label, and each label's count of all words."""
        rows = [counts for slots in catalogue.values() for counts in slots.values()]
        known = [[(self._columns[w], n) for w, n in counts.items() if w in self._columns] for counts in rows]
        cells = np.array([cell for row in known for cell in row], np.int64).reshape(-1, 2)
        layout = (cells[:, 1].astype(float), cells[:, 0], np.cumsum([0, *map(len, known)]))
        totals = np.array([max(sum(counts.values()), 1) for counts in rows], float)
        return csr_array(layout, shape=(len(rows), len(self._columns))), totals

    def _scaled(self, counts: csr_array, totals: Floats) -> csr_array:
        return csr_array(counts * (1 / np.sqrt(totals))[:, None] * self._word_scales)


def embed(catalogue: Catalogue, form: Form = WEIGHTED) -> LabelSpace:
    return Cca(catalogue, form).embed(catalogue)


def _decompose(omega: csr_array, rank: int) -> tuple[Floats, Floats]:
    """The leading left singular vectors and their values, without those that are zero."""
    if omega.shape[0] > EXACT_LABELS and omega.shape[1] > CAPPED_RANK:
        left, values, _ = svds(omega, k=CAPPED_RANK, rng=0, return_singular_vectors="u")
    elif omega.shape[0] > EXACT_LABELS:
        left, values, _ = np.linalg.svd(omega.toarray(), full_matrices=False)
    else:
        squares, left = np.linalg.eigh((omega @ omega.T).toarray())
        values = np.sqrt(np.maximum(squares, 0))
    kept = np.argsort(-values, kind="stable")[:rank]
    kept = kept[values[kept] > 1e-5]
    return left[:, kept], values[kept]
