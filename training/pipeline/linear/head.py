"""Fits the CRF head on a trunk's vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from models.arrays import Floats, Ints, compiled
from models.crf.chain import forward_backward
from models.crf.head import FEATURE_SETS, FORM, WORDING, Head, add_columns, add_neighbours, column_count
from models.crf.tags import TagSet
from training.pipeline.featurize import Sentence
from training.pipeline.linear.fitting import SparseInputs, minimized
from training.pipeline.train import Trainer
from training.progress import Progress

_FEATURE_SET = "head-1"
_BLOCK_WORDS = 2000


@dataclass(frozen=True)
class Recipe:
    """An input's scale says how freely its weights may grow under the one penalty."""

    vector: float = 0.12
    neighbours: float = 0.07
    form: float = 1.25
    wording: float = 0.3
    transitions: float = 1.0
    penalty: float = 0.02
    iterations: int = 30
    eagerness: float = 0.5  # Taken from the score of `O`: a head fitted on few examples misses more than it invents.


class _Block:
    """Sentences that are scored together. Those with the very same vectors, as case copies have, share their rows."""

    def __init__(self, sentences: Sequence[Sentence], first_word: int, centre: Floats) -> None:
        distinct = {id(each.utterance.vectors): each.utterance.vectors for each in sentences}
        # A row of zeros after each sentence keeps it from being the next one's neighbour.
        starts = np.cumsum([0, *(len(vectors) + 1 for vectors in distinct.values())])
        self.vectors = np.zeros((starts[-1], len(centre)), np.float32)
        for start, vectors in zip(starts, distinct.values(), strict=False):
            self.vectors[start : start + len(vectors)] = vectors - centre
        start_of = dict(zip(distinct, starts, strict=False))
        self.first_rows = np.array([start_of[id(each.utterance.vectors)] for each in sentences])
        self.firsts = np.cumsum([0, *(len(each.tags) for each in sentences)])
        self.tags = np.concatenate([each.tags for each in sentences])
        self.weights = np.array([each.weight for each in sentences])
        self.first_word = first_word


def fit_head(recipe: Recipe, context: int, tags: TagSet, sentences: Sequence[Sentence], progress: Progress) -> Head:
    first_seen: dict[int, int] = {}
    sentences = sorted(sentences, key=lambda each: first_seen.setdefault(id(each.utterance.vectors), len(first_seen)))
    words = sum(len(each.tags) for each in sentences)
    centre = np.sum([each.utterance.vectors.sum(axis=0) for each in sentences], axis=0) / np.float32(words)
    blocks, sparse = list(_blocks(sentences, centre)), _sparse_inputs(recipe, tags, sentences)
    count, width = len(tags), column_count(tags)
    tie = np.zeros((width, count), np.float32)
    add_columns(np.eye(width, dtype=np.float32), tie)
    # Weights in this square root of the tie cost what three tied columns would, with a third fewer numbers.
    root = np.linalg.cholesky(tie.T @ tie).T
    allowed = tags.barriers() == 0

    def untied(weights: Sequence[Floats]) -> tuple[Floats, Floats, Floats]:
        sides = (weights[1] @ (recipe.neighbours * root)).reshape(context, -1)
        return weights[0] @ (recipe.vector * root), sides, recipe.transitions * weights[2]

    def loss(weights: Sequence[Floats], gradients: Sequence[Floats]) -> float:
        own, sides, transitions = untied(weights)
        odds = np.exp(transitions.astype(np.float64)) * allowed
        own_errors, side_errors, transition_errors = np.zeros_like(own), np.zeros_like(sides), np.zeros_like(odds)
        total = 0.0
        for block in blocks:
            dense = block.vectors @ own
            add_neighbours(block.vectors[:, -context:] @ sides, dense)
            scores = sparse.sums(weights[3], block.first_word, block.first_word + len(block.tags), width) @ tie
            errors = np.zeros_like(dense)
            layout = block.firsts, block.first_rows, block.tags, block.weights
            total += _chain_errors(*layout, dense, scores, odds, errors, transition_errors)
            sparse.add_gradient(gradients[3], block.first_word, scores @ tie.T)
            own_errors += (errors.T @ block.vectors).T
            shifted = np.hstack([np.roll(errors, -1, axis=0), np.roll(errors, 1, axis=0)])
            side_errors += (shifted.T @ block.vectors[:, -context:]).T
        gradients[0][:] += own_errors @ (recipe.vector * root.T)
        gradients[1][:] += side_errors.reshape(-1, count) @ (recipe.neighbours * root.T)
        gradients[2][:] += recipe.transitions * transition_errors
        return total

    shapes = [(len(centre), count), (2 * context, count), allowed.shape, sparse.columns.shape]
    weights = minimized(loss, shapes, recipe.penalty, recipe.iterations, progress)
    own, sides, transitions = untied(weights)
    transitions[:, 0] -= recipe.eagerness
    return Head(tags, _FEATURE_SET, centre, own, sides, transitions, sparse.trained(weights[3]), _lone(tags, sentences))


def _lone(tags: TagSet, sentences: Sequence[Sentence]) -> Ints:
    """The `B-` tags that real examples have, but never twice."""
    most = np.max([np.bincount(each.tags, minlength=len(tags)) for each in sentences if each.weight == 1], axis=0)
    return 2 * np.flatnonzero(most[1::2] == 1) + 1


def _blocks(sentences: Sequence[Sentence], centre: Floats) -> Iterator[_Block]:
    start, first_word, words = 0, 0, 0
    for end, sentence in enumerate(sentences, 1):
        words += len(sentence.tags)
        if words >= _BLOCK_WORDS or end == len(sentences):
            yield _Block(sentences[start:end], first_word, centre)
            start, first_word, words = end, first_word + words, 0


def _sparse_inputs(recipe: Recipe, tags: TagSet, sentences: Sequence[Sentence]) -> SparseInputs:
    rows = [FEATURE_SETS[_FEATURE_SET].keys(each.utterance.attributes, each.utterance.hints) for each in sentences]
    scales = np.repeat([recipe.form, recipe.wording, 1], [len(FORM), len(WORDING), max(row.shape[1] for row in rows)])
    gold, width = np.concatenate([each.tags for each in sentences]), column_count(tags)
    slot = np.where(gold > 0, len(tags) + (gold - 1) // 2, 0)
    columns = np.stack(np.broadcast_arrays(gold, slot, 0, width - 2, width - 1), axis=1)
    return SparseInputs(rows, [scales[: row.shape[1]] for row in rows], columns)


@compiled
def _chain_errors(
    firsts: Ints,
    first_rows: Ints,
    tags: Ints,
    weights: Floats,
    dense: Floats,
    scores: Floats,
    odds: Floats,
    dense_errors: Floats,
    transition_errors: Floats,
) -> float:
    """Returns the negative log likelihood. `scores` comes as the sparse part, and leaves as its gradient."""
    total, count = 0.0, scores.shape[1]
    expected, ahead = np.zeros_like(odds), np.empty(count)
    for index, weight in enumerate(weights):
        own, gold = scores[firsts[index] : firsts[index + 1]], tags[firsts[index] : firsts[index + 1]]
        _add(own, dense[first_rows[index] :])
        forward, backward, emission, log_partition = forward_backward(own, odds, 1.0)
        total += weight * log_partition
        for t in range(len(gold)):
            before = gold[t - 1] if t else count
            total -= weight * (own[t, gold[t]] + np.log(odds[before, gold[t]]))
            transition_errors[before, gold[t]] -= weight
            for k in range(count):
                ahead[k] = weight * emission[t, k] * backward[t, k]
                marginal = weight * forward[t, k] * backward[t, k]
                own[t, k] = marginal if marginal > 1e-12 else 0.0  # Denormal numbers would slow the sums down.
            own[t, gold[t]] -= weight
            for j in range(count) if t else range(count, count + 1):
                mass, row = forward[t - 1, j] if t else 1.0, expected[j]
                if mass > 1e-12:
                    for k in range(count):
                        row[k] += mass * ahead[k]
        _add(dense_errors[first_rows[index] : first_rows[index] + len(gold)], own)
    _add(transition_errors, expected * odds)
    return total


@compiled
def _add(rows: Floats, more: Floats) -> None:
    """`+=` on slices takes seconds longer to compile."""
    for t in range(len(rows)):
        for k in range(rows.shape[1]):
            rows[t, k] += more[t, k]


def head_trainer(recipe: Recipe, usual_temperature: float) -> Trainer:
    return Trainer(
        lambda lesson, _: partial(fit_head, recipe, lesson.trunk.manifest["context_width"] if lesson.trunk else 0),
        copies=lambda examples: min(600 // max(examples, 1), 5),
        usual_temperature=usual_temperature,
    )


TRANSFORMER = head_trainer(Recipe(), 1.5)
LSTM = head_trainer(Recipe(vector=0.16, neighbours=0.1), 1.5)
