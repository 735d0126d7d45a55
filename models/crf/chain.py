"""Runs exact inference on a chain of BIO tags.

`scores[t, k]` scores tag k at word t. `transitions[j, k]` scores k after j, and its last row scores the first tag.
`odds` is the same table exponentiated, with zeros where a transition is ruled out.
"""

import numpy as np

from slotsmith.models.arrays import Floats, Ints, compiled

IMPOSSIBLE = -1e30


@compiled
def _highest(scores: Floats) -> int:
    """Does what `argmax` does, which takes far longer to compile."""
    best = 0
    for k in range(len(scores)):
        if scores[k] > scores[best]:
            best = k
    return best


@compiled
def viterbi(scores: Floats, transitions: Floats) -> Ints:
    length, count = scores.shape
    path = np.zeros(length, np.int32)
    if length == 0:
        return path
    best = np.empty((length, count), np.float32)
    for k in range(count):
        best[0, k] = transitions[count, k] + scores[0, k]
    for t in range(1, length):
        row = best[t]
        top = best[t - 1, _highest(best[t - 1])]  # Taking this off keeps float32 exact enough in a long text.
        for k in range(count):
            row[k] = IMPOSSIBLE
        for j in range(count):
            before, step = best[t - 1, j] - top, transitions[j]
            for k in range(count):
                row[k] = max(row[k], before + step[k])
        for k in range(count):
            row[k] += scores[t, k]
    # Finding each predecessor on the way back keeps the loop above free of branches.
    path[-1] = _highest(best[-1])
    for t in range(length - 2, -1, -1):
        after = path[t + 1]
        for j in range(count):
            if best[t, j] + transitions[j, after] > best[t, path[t]] + transitions[path[t], after]:
                path[t] = j
    return path


@compiled
def forward_backward(scores: Floats, odds: Floats, temperature: float) -> tuple[Floats, Floats, Floats, float]:
    """Returns forward, backward, emission and the log partition.

    They are scaled so that `forward * backward` is the marginal of each tag at each word.
    """
    length, count = scores.shape
    forward, backward = np.zeros((length, count)), np.zeros((length, count))
    emission = np.empty((length, count))
    log_partition = 0.0
    for t in range(length):
        row, top = forward[t], scores[t, _highest(scores[t])]
        for j in range(count) if t else range(count, count + 1):
            before, step = forward[t - 1, j] if t else 1.0, odds[j]
            for k in range(count):
                row[k] += before * step[k]
        total = 0.0
        for k in range(count):
            # The floor keeps some path alive, whatever the scores.
            emission[t, k] = np.exp(np.float32(max((scores[t, k] - top) / temperature, -80.0)))
            row[k] *= emission[t, k]
            total += row[k]
        for k in range(count):
            row[k] /= total
            emission[t, k] /= total
        log_partition += np.log(total) + top / temperature
    ahead = np.empty(count)
    for k in range(count if length else 0):
        backward[-1, k] = 1
    for t in range(length - 2, -1, -1):
        for k in range(count):
            ahead[k] = emission[t + 1, k] * backward[t + 1, k]
        for j in range(count):
            total, step = 0.0, odds[j]
            for k in range(count):
                total += step[k] * ahead[k]
            backward[t, j] = min(total, 1e150)  # A tag that cannot be reached must not overflow.
    return forward, backward, emission, log_partition
