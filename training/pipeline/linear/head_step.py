"""Takes one step of gradient descent on the CRF head, for one sentence."""

from typing import NamedTuple

import numpy as np

from slotsmith.models.arrays import Floats, Ints, compiled
from slotsmith.models.crf.chain import forward_backward
from slotsmith.training.pipeline.linear.optimizer import Layout, add_errors, add_weights

_NEGLIGIBLE = 1e-3  # Most words and tags have a smaller error than this, and so cost no update.
_LONGEST_STEP = 1.0  # A sentence may have one transition many times.


class Weights(NamedTuple):
    dense: Floats  # Each tag has a row. Then comes one that all `B-` tags share, and one for all `I-` tags.
    sparse: Floats
    odds: Floats  # These are the odds of each transition.


@compiled
def step(
    inputs: tuple[Floats, Floats, float, float],
    features: Layout,
    gold: Ints,
    slots: Ints,
    weights: Weights,
    rate: float,
) -> float:
    """Returns the negative log likelihood before the step. `inputs` are the vectors, their centre and two scales."""
    dense, sparse, all_odds = weights
    length, everything, count = len(gold), len(dense) - 2, 2 * len(slots) + 1
    # Here tags are numbered among the sentence's own. The two further numbers are those of the shared rows.
    rows, local = np.zeros(count + 2, np.int64), np.zeros(everything, np.int64)
    for k in range(1, count):
        rows[k] = 2 * slots[(k - 1) // 2] + 2 - k % 2
        local[rows[k]] = k
    rows[count], rows[count + 1] = everything, everything + 1
    odds = np.empty((count + 1, count))
    for j in range(count + 1):
        for k in range(count):
            odds[j, k] = all_odds[rows[j], rows[k]]

    words = _windows(inputs, dense.shape[1])
    products = _products(words, dense, rows)
    columns = np.zeros((length, everything + everything // 2 + 2), np.float32)
    add_weights(features, sparse, columns)
    scores = np.empty((length, count), np.float32)
    for t in range(length):
        for k in range(count):
            scores[t, k] = products[t, k] + columns[t, rows[k]]
            if k:
                tied = columns[t, everything + slots[(k - 1) // 2]] + columns[t, -1 - k % 2]
                scores[t, k] += tied + products[t, count + 1 - k % 2]

    forward, backward, emission, loss = forward_backward(scores, odds, 1.0)
    changes, errors = np.zeros((count + 1, count)), np.empty(count + 2)
    for t in range(length):
        before, right = local[gold[t - 1]] if t else count, local[gold[t]]
        loss -= scores[t, right] + np.log(odds[before, right])
        changes[before, right] += 1
        for j in range(count) if t else range(count, count + 1):
            mass = forward[t - 1, j] if t else 1.0
            if not t or mass * backward[t - 1, j] > 1e-6:  # Later words may make a tag likely that earlier ones do not.
                for k in range(count):
                    changes[j, k] -= mass * odds[j, k] * emission[t, k] * backward[t, k]
        errors[count] = errors[count + 1] = 0
        for k in range(count):
            errors[k] = (k == right) - forward[t, k] * backward[t, k]
            if k:
                errors[count + 1 - k % 2] += errors[k]
        for column in range(columns.shape[1]):
            columns[t, column] = 0
        for k in range(count + 2):
            change = errors[k]
            columns[t, rows[k] if k < count else k - count - 2] = rate * change
            if 0 < k < count:  # A slot's two tags also share a column, which `dense` holds summed into both.
                shared = errors[k] + errors[k - 1 + 2 * (k % 2)]
                columns[t, everything + slots[(k - 1) // 2]] = rate * shared
                change += shared
            if abs(change) > _NEGLIGIBLE:
                row, word, size = dense[rows[k]], words[t], np.float32(rate * change)
                for column in range(len(row)):
                    row[column] += size * word[column]
    add_errors(features, columns, sparse)
    for j in range(count + 1):
        for k in range(count):
            if abs(changes[j, k]) > _NEGLIGIBLE:
                all_odds[rows[j], rows[k]] *= np.exp(min(max(rate * changes[j, k], -_LONGEST_STEP), _LONGEST_STEP))
    return float(loss)


@compiled
def _windows(inputs: tuple[Floats, Floats, float, float], columns: int) -> Floats:
    """Gives each word its own vector, then the last columns of the word before and of the word after."""
    vectors, centre, own, beside = inputs
    length, width = vectors.shape
    context = (columns - width) // 2
    words = np.zeros((length + 3, columns), np.float32)  # Products are taken four rows at a time.
    for t in range(length):
        for other, first, size in ((t, 0, width), (t - 1, width, context), (t + 1, width + context, context)):
            if 0 <= other < length:
                part, vector, middle = words[t, first:], vectors[other, width - size :], centre[width - size :]
                scale = np.float32(own if other == t else beside)
                for column in range(size):
                    part[column] = scale * (vector[column] - middle[column])
    return words


@compiled
def _products(words: Floats, dense: Floats, rows: Ints) -> Floats:
    """Multiplies each word with these rows. Four words share each load of a weight, which doubles the speed."""
    products = np.empty((len(words), len(rows)), np.float32)
    for t in range(0, len(words) - 3, 4):
        first, second, third, fourth = words[t], words[t + 1], words[t + 2], words[t + 3]
        for k in range(len(rows)):
            row, a, b, c, d = dense[rows[k]], np.float32(0), np.float32(0), np.float32(0), np.float32(0)
            for column in range(len(row)):
                a += row[column] * first[column]
                b += row[column] * second[column]
                c += row[column] * third[column]
                d += row[column] * fourth[column]
            products[t, k], products[t + 1, k], products[t + 2, k], products[t + 3, k] = a, b, c, d
    return products
