"""Multiplies sparse matrices. SciPy would too, but it would add a fifth to the size of an install."""

from typing import NamedTuple

import numpy as np

from slotsmith.models.arrays import Floats, Ints, compiled


class SparseRows(NamedTuple):
    """Holds a matrix. Row i has the `columns` and `values` from `starts[i]` up to `starts[i + 1]`."""

    starts: Ints
    columns: Ints
    values: Floats

    @classmethod
    def of(cls, rows: Ints, columns: Ints, values: Floats, height: int) -> "SparseRows":
        order = np.argsort(rows, kind="stable")
        return cls(np.searchsorted(rows[order], np.arange(height + 1)), columns[order], values[order])

    @property
    def height(self) -> int:
        return len(self.starts) - 1

    def times(self, other: "SparseRows", width: int) -> Floats:
        product = np.zeros((self.height, width))
        _add_sparse_product(self, other, product)
        return product

    def times_dense(self, other: Floats) -> Floats:
        product = np.zeros((self.height, other.shape[1]), other.dtype)
        _add_dense_product(self._replace(values=self.values.astype(other.dtype)), np.ascontiguousarray(other), product)
        return product


@compiled
def _add_sparse_product(left: SparseRows, right: SparseRows, product: Floats) -> None:
    for row in range(len(product)):
        for at in range(left.starts[row], left.starts[row + 1]):
            inner, value = left.columns[at], left.values[at]
            for other in range(right.starts[inner], right.starts[inner + 1]):
                product[row, right.columns[other]] += value * right.values[other]


@compiled
def _add_dense_product(left: SparseRows, right: Floats, product: Floats) -> None:
    for row in range(len(product)):
        for at in range(left.starts[row], left.starts[row + 1]):
            inner, value = left.columns[at], left.values[at]
            for column in range(right.shape[1]):
                product[row, column] += value * right[inner, column]
