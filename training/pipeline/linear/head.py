"""Fits the CRF head on a trunk's vectors, by stochastic gradient descent.

Most sentences are copies of a few, so a few passes over them do what a batch method needs thirty for. Each sentence is
scored only on the tags that it could have.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import ceil, sqrt

import numpy as np

from slotsmith.models.arrays import Floats, Ints, in_single
from slotsmith.models.artifacts.manifests import SignaturesManifest
from slotsmith.models.crf.head import FEATURES, FORM, WORDING, Head, column_count
from slotsmith.models.crf.tags import TagSet
from slotsmith.models.schema.examples import Example
from slotsmith.models.schema.out_of_scope import is_out_of_scope
from slotsmith.training.pipeline.featurize import Sentence
from slotsmith.training.pipeline.linear.head_prior import HeadPrior
from slotsmith.training.pipeline.linear.head_step import Weights, step
from slotsmith.training.pipeline.linear.optimizer import SparseInputs
from slotsmith.training.progress import Progress

_PRIOR_BONUS = np.array([0.2, 0.7], np.float32)  # These are for `B-` and `I-`.
_LEAST_RATE = 0.25  # The largest sets get this share of the rate.
_FOREIGN_SLOTS = 3  # So many of other intents' slots join each visit, where an intent may have any.
_VISITS_BETWEEN_REPORTS = 200
# A step on a heavier or a longer sentence would overshoot.
_MOST_WEIGHT, _MOST_WORDS = 2.0, 40


@dataclass(frozen=True)
class HeadSettings:
    """Holds the settings of a fit. An input's scale says how fast its weights grow."""

    vector: float = 0.1
    neighbours: float = 0.06
    form: float = 0.6
    wording: float = 0.3
    rate: float = 0.12
    few_sentences: int = 600  # More have labels that disagree, and need shorter steps.
    epochs: int = 6
    most_visits: int = 30_000  # A large set gets fewer epochs, down to three.
    # A slot without examples has only its prior against the sharp weights of the others, so that counts for more.
    unlabelled_share: float = 1.5
    unlabelled_bonus: float = 2.0
    # This is taken from the score of `O`, since a head that is fitted on few examples misses more than it invents.
    eagerness: float = 0.5


def fit_head(
    tags: TagSet,
    sentences: Sequence[Sentence],
    progress: Progress,
    *,
    settings: HeadSettings,
    prior: HeadPrior,
    signatures: SignaturesManifest,
) -> Head:
    """Fits the head. Its weights start as the prior's, and stay so where no sentence has a slot."""
    words = np.concatenate([each.tags for each in sentences])
    labelled = np.bincount(words, minlength=len(tags))[1::2] > 0
    if labelled.any():
        prior = replace(prior, shares=np.where(labelled, prior.earned_shares(sentences), settings.unlabelled_share))
    descent = Descent(tags, sentences, settings, prior)
    if labelled.any():
        _descend(descent, _Rivals(tags, signatures), settings, progress)
    head = descent.head()
    if not labelled.any():  # The prior alone cuts long values short, and misses many.
        head.transitions[:, 1:] += np.tile(_PRIOR_BONUS, len(tags.slots))
    elif prior.slots.any():
        head.transitions[:, 1:] += settings.unlabelled_bonus * np.repeat(~labelled, 2)
    head.transitions[:, 0] -= settings.eagerness
    return head


class Descent:
    """Holds a head's weights while it is fitted."""

    def __init__(self, tags: TagSet, sentences: Sequence[Sentence], settings: HeadSettings, prior: HeadPrior) -> None:
        self.sentences, self._tags, self._context = sentences, tags, prior.context_width
        self._firsts = np.cumsum([0, *(len(each.tags) for each in sentences)]).tolist()
        total = reduce(np.add, (in_single(each.inputs.vectors).sum(axis=0) for each in sentences))
        self._centre: Floats = total / np.float32(self._firsts[-1])
        self._sparse = _sparse_inputs(settings, tags, sentences)
        expected, width = prior.weights(), len(self._centre)
        dense = np.zeros((len(tags) + 2, width + 2 * self._context), np.float32)
        dense[:-2, :width] = expected.T / settings.vector
        # Vectors are centred, and the prior's are not. A tag's bias is part of every transition to it.
        odds = np.exp((prior.transitions + self._centre @ expected).astype(float)) * (tags.barriers() == 0)
        self.weights = Weights(dense, np.zeros(len(self._sparse.columns), np.float32), odds)
        self._scales = settings.vector, settings.neighbours

    def visit(self, index: int, words: slice, slots: Ints, rate: float) -> float:
        """Takes a step for some words of a sentence, scored on these slots alone. Returns their loss before it."""
        (inputs, gold, sample), first = self.sentences[index], self._firsts[index]
        features = self._sparse.layout(first + words.start, first + words.stop)
        vectors = in_single(inputs.vectors[words]), self._centre, *self._scales
        return step(vectors, features, gold[words], slots, self.weights, rate * min(sample.weight, _MOST_WEIGHT))

    def head(self) -> Head:
        (dense, sparse, odds), (vector, neighbours), width = self.weights, self._scales, len(self._centre)
        untied = dense[:-2].copy()
        untied[1:] += np.tile(dense[-2:], (len(self._tags.slots), 1))
        own, before, after = np.split(untied.T, [width, width + self._context])
        transitions = np.log(odds, out=np.zeros_like(odds), where=odds > 0).astype(np.float32)
        sides = np.hstack([before, after]) * np.float32(neighbours)
        own = np.ascontiguousarray(own * np.float32(vector))
        return Head(self._tags, self._centre, own, sides, transitions, self._sparse.trained(sparse))


class _Rivals:
    """Chooses the slots that compete for a sentence's words."""

    def __init__(self, tags: TagSet, signatures: SignaturesManifest) -> None:
        self._tags, self._signatures = tags, signatures

    def of(self, example: Example) -> tuple[Ints, bool]:
        """Returns the numbers of the example's own slots, and whether any other might come."""
        signatures, begin = self._signatures, self._tags.begin
        own = signatures.own_slots(example.intent)
        slots = set(begin if own is None else own).difference(each.slot for each in example.unplaced)
        slots.update(span.slot for span in example.spans)
        declared = signatures.declared.get(example.intent or "")
        # A refused request, such as "do not sell Apple", has words that would be a value in any other.
        is_closed = (
            declared.slots is not None if declared else signatures.declared and is_out_of_scope(example.intent or "")
        )
        numbers = np.array(sorted(begin[slot] // 2 for slot in slots if slot in begin), np.int64)
        return numbers, not (is_closed or example.unplaced) and len(numbers) < len(begin)

    def with_foreign(self, own: Ints, rng: np.random.Generator) -> Ints:
        foreign = rng.integers(len(self._tags.slots), size=_FOREIGN_SLOTS)
        return np.array(sorted({*own.tolist(), *foreign.tolist()}), np.int64)


def _descend(descent: Descent, rivals: _Rivals, settings: HeadSettings, progress: Progress) -> None:
    """Runs the epochs. The rate falls to zero, so that the last sentences count no more than the others."""
    slots = [rivals.of(each.sample.example) for each in descent.sentences]
    pieces = [(index, words) for index, each in enumerate(descent.sentences) for words in _pieces(each.tags)]
    rng, epochs = np.random.default_rng(0), min(settings.epochs, max(ceil(settings.most_visits / len(pieces)), 3))
    order = [pieces[at] for _ in range(epochs) for at in rng.permutation(len(pieces)).tolist()]
    first_rate = settings.rate * min(max(sqrt(settings.few_sentences / len(pieces)), _LEAST_RATE), 1)
    for done, (index, words) in enumerate(order):
        (own, is_open), rate = slots[index], first_rate * (1 - done / len(order))
        descent.visit(index, words, rivals.with_foreign(own, rng) if is_open else own, rate)
        if done % _VISITS_BETWEEN_REPORTS == 0:
            progress(done / len(order))
    progress(1.0)


def _pieces(gold: Ints) -> Iterator[slice]:
    """Cuts a long text before words that are outside any value."""
    start = 0
    for at in range(_MOST_WORDS, len(gold) - _MOST_WORDS // 4):
        if at - start >= _MOST_WORDS and not gold[at]:
            yield slice(start, start := at)
    yield slice(start, len(gold))


def _sparse_inputs(settings: HeadSettings, tags: TagSet, sentences: Sequence[Sentence]) -> SparseInputs:
    rows = [FEATURES.keys(each.inputs.attributes, each.inputs.hints) for each in sentences]
    scales = np.repeat(
        [settings.form, settings.wording, 1], [len(FORM), len(WORDING), max(row.shape[1] for row in rows)]
    )
    gold, width = np.concatenate([each.tags for each in sentences]), column_count(tags)
    slot = np.where(gold > 0, len(tags) + (gold - 1) // 2, 0)
    columns = np.stack(np.broadcast_arrays(gold, slot, 0, width - 2, width - 1), axis=1)
    return SparseInputs(rows, [scales[: row.shape[1]] for row in rows], columns)
