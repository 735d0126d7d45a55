"""Holds what the linear models share: the layout of their sparse weights, and the optimizer."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from slotsmith.models.arrays import Floats, Ints, Keys, compiled
from slotsmith.models.crf.sparse import SparseWeights
from slotsmith.models.text.keys import NO_KEY
from slotsmith.training.progress import Progress, silent

_REMEMBERED, _MOST_HALVINGS, _CONVERGED = 5, 12, 1e-4

# A loss takes the weights, and adds to their gradients.
Loss = Callable[[Sequence[Floats], Sequence[Floats]], float]


class Layout(NamedTuple):
    firsts: Ints  # Each row's features start here.
    features: Ints
    scales: Floats
    starts: Ints  # Each feature's weights start here.
    columns: Ints


class SparseInputs:
    """Holds rows of features.

    Each feature has weights for the `columns` of the rows that it occurs in, and no others.
    """

    def __init__(self, rows: Sequence[Keys], scales: Sequence[Floats], columns: Ints) -> None:
        """`rows` come in blocks, each with a scale for each of its columns."""
        present = [block != NO_KEY for block in rows]
        counts = np.concatenate([mask.sum(axis=1) for mask in present])
        self.firsts = np.concatenate([[0], np.cumsum(counts)])
        self.keys, features = np.unique(
            np.concatenate([b[m] for b, m in zip(rows, present, strict=True)]), return_inverse=True
        )
        self.features = features.astype(np.int32)
        self.scales = np.zeros(len(self.keys), np.float32)
        self.scales[features] = np.concatenate(
            [np.broadcast_to(s, m.shape)[m] for s, m in zip(scales, present, strict=True)]
        )
        width = int(columns.max()) + 1
        cells = _distinct(np.concatenate([_distinct(features * width + np.repeat(each, counts)) for each in columns.T]))
        self.starts = np.searchsorted(cells // width, np.arange(len(self.keys) + 1)).astype(np.int32)
        self.columns = (cells % width).astype(np.int16)

    def layout(self, first: int, last: int) -> Layout:
        return Layout(self.firsts[first : last + 1], self.features, self.scales, self.starts, self.columns)

    def sums(self, weights: Floats, first: int, last: int, width: int) -> Floats:
        sums = np.zeros((last - first, width), np.float32)
        add_weights(self.layout(first, last), weights, sums)
        return sums

    def add_gradient(self, gradient: Floats, first: int, errors: Floats) -> None:
        add_errors(self.layout(first, first + len(errors)), errors, gradient)

    def trained(self, weights: Floats, floor: float = 1e-3) -> SparseWeights:
        """Returns the weights as a tagger holds them, without those that are too small to matter."""
        owners = np.repeat(np.arange(len(self.keys)), np.diff(self.starts))
        values = weights * self.scales[owners]
        kept = np.abs(values) >= floor
        used, counts = np.unique(owners[kept], return_counts=True)
        starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
        return SparseWeights(self.keys[used], starts, self.columns[kept], values[kept])


def _distinct(numbers: Ints) -> Ints:
    """Asking for counts makes numpy sort, which is several times faster than its hashing."""
    distinct: Ints = np.unique(numbers, return_counts=True)[0]
    return distinct


@compiled
def add_weights(layout: Layout, weights: Floats, sums: Floats) -> None:
    for index in range(len(sums)):
        row = sums[index]
        for feature in layout.features[layout.firsts[index] : layout.firsts[index + 1]]:
            scale = layout.scales[feature]
            for at in range(layout.starts[feature], layout.starts[feature + 1]):
                row[layout.columns[at]] += scale * weights[at]


@compiled
def add_errors(layout: Layout, errors: Floats, gradient: Floats) -> None:
    for index in range(len(errors)):
        row = errors[index]
        for feature in layout.features[layout.firsts[index] : layout.firsts[index + 1]]:
            scale = layout.scales[feature]
            for at in range(layout.starts[feature], layout.starts[feature + 1]):
                gradient[at] += scale * row[layout.columns[at]]


def minimized(
    loss: Loss, shapes: Sequence[tuple[int, ...]], penalty: float, iterations: int, progress: Progress = silent
) -> list[Floats]:
    """Finds the weights, of these shapes, that minimize the loss + penalty · ‖w‖², by L-BFGS in single precision."""
    ends = np.cumsum([np.prod(shape) for shape in shapes])

    def shaped(flat: Floats) -> list[Floats]:
        return [part.reshape(shape) for part, shape in zip(np.split(flat, ends[:-1]), shapes, strict=True)]

    def objective(flat: Floats) -> tuple[float, Floats]:
        gradient = 2 * penalty * flat
        return loss(shaped(flat), shaped(gradient)) + penalty * float(flat @ flat), gradient

    weights: Floats = np.zeros(ends[-1], np.float32)
    value, gradient = objective(weights)
    history: deque[tuple[Floats, Floats]] = deque(maxlen=_REMEMBERED)
    for iteration in range(iterations):
        progress(iteration / iterations)
        move = _newton_step(gradient, history)
        for _ in range(_MOST_HALVINGS):
            new_value, new_gradient = objective(weights + move)
            if new_value <= value + 1e-4 * float(gradient @ move):
                break
            move /= 2
        if not new_value < (1 - _CONVERGED) * value or move @ (new_gradient - gradient) <= 0:
            break
        history.append((move, new_gradient - gradient))
        weights, value, gradient = weights + move, new_value, new_gradient
    progress(1.0)
    return shaped(weights)


def _newton_step(gradient: Floats, history: Sequence[tuple[Floats, Floats]]) -> Floats:
    """Returns L-BFGS's next move. `history` has the latest moves, each with the change that it made to the gradient."""
    step, shares = -gradient, []
    for move, change in reversed(history):
        shares.append((move @ step) / (move @ change))
        step -= shares[-1] * change
    if history:
        move, change = history[-1]
        step *= (move @ change) / (change @ change)
    else:
        step /= np.linalg.norm(step) + np.float32(1e-9)
    for (move, change), share in zip(history, reversed(shares), strict=True):
        step += (share - (change @ step) / (move @ change)) * move
    return step
