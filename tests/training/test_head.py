"""The head's descent follows the true gradient, and the head that it gives scores as it did in training."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from slotsmith.models.crf.chain import forward_backward
from slotsmith.models.encoded_text import Text
from slotsmith.models.schema.dataset import Dataset
from slotsmith.training.pipeline import featurize
from slotsmith.training.pipeline.featurize import Featurizer
from slotsmith.training.pipeline.linear.head import Descent, HeadSettings
from slotsmith.training.pipeline.linear.head_prior import HeadPrior
from slotsmith.training.pipeline.linear.optimizer import minimized
from slotsmith.training.pipeline.samples import Sample
from support.taggers import trained, trunk
from tests.samples import TRIPS, parsed

LINES = ["fly from [New York](origin) to [Rome](destination)", "leave [next Friday](day) for [Oslo](destination)"]
WORDS, EVERY_SLOT, OWN_SLOTS = slice(0, 6), np.arange(3), np.array([1, 2])


@pytest.fixture
def descent():
    """Its weights are random, and every input's scale is 1."""
    dataset, rng = Dataset(parsed(LINES)), np.random.default_rng(0)
    featurizer = Featurizer(dataset, trunk("lstm"))
    sentences = featurizer.featurize([Sample(each) for each in dataset.examples])
    prior = HeadPrior.of(trunk("lstm"), featurizer.tags, {})
    descent = Descent(featurizer.tags, sentences, HeadSettings(vector=1, neighbours=1, form=1, wording=1), prior)
    dense, sparse, odds = descent.weights
    dense[:], sparse[:] = rng.normal(0, 0.02, dense.shape), rng.normal(0, 0.05, sparse.shape)
    odds *= rng.uniform(0.5, 2, odds.shape)
    return descent


def slope(descent, slots, array, place):
    """Measures how the loss changes with one weight, or with the log of a transition's odds."""
    was, losses = array[place], []
    for change in (0.02, -0.02):
        array[place] = was * np.exp(change) if array is descent.weights.odds else was + change
        losses.append(descent.visit(0, WORDS, slots, rate=0.0))
    array[place] = was
    return (losses[0] - losses[1]) / 0.04


@pytest.mark.parametrize("slots", [EVERY_SLOT, OWN_SLOTS])
def test_a_step_goes_down_the_numerical_gradient(descent, slots):
    (dense, sparse, odds), rate = descent.weights, 0.01
    columns = range(0, dense.shape[1], 37)
    of_dense = np.array([[slope(descent, slots, dense, (row, at)) for at in columns] for row in range(len(dense))])
    of_dense[1:-2] += np.repeat(of_dense[1:-2:2] + of_dense[2:-2:2], 2, axis=0)  # A slot's tags share a column.
    of_sparse = [slope(descent, slots, sparse, at) for at in range(len(sparse))]
    of_odds = [slope(descent, slots, odds, place) for place in zip(*odds.nonzero(), strict=True)]
    before = [array.copy() for array in descent.weights]

    descent.visit(0, WORDS, slots, rate)

    moves = (before[0] - dense)[:, columns], before[1] - sparse, np.log(before[2][odds > 0] / odds[odds > 0])
    for move, measured in zip(moves, (of_dense, of_sparse, of_odds), strict=True):
        assert np.abs(measured).max() > 0.1
        np.testing.assert_allclose(move / rate, measured, atol=0.01, rtol=0.01)


def test_the_head_gives_the_loss_that_training_saw(descent):
    head, (inputs, gold, _) = descent.head(), descent.sentences[0]
    scores, transitions = head.scores(inputs), head.transitions + head.tags.barriers()
    path = scores[range(len(gold)), gold].sum() + sum(transitions[pair] for pair in pairwise([-1, *gold]))
    loss = forward_backward(scores, np.exp(transitions.astype(float)), 1.0)[3] - path
    assert loss == pytest.approx(descent.visit(0, WORDS, EVERY_SLOT, rate=0.0), abs=0.05)


def test_long_texts_are_learned_too():
    towns = ["Oslo", "Lima", "Paris", "Quito", "Cairo", "Leeds", "Porto", "Turin"]
    lines = [" ".join(f"Then we went on to [{town}](town) and had a rest." for town in towns[at:] * 9) for at in (0, 1)]
    found = trained("lstm", parsed(lines)).tag(text := "Then we went on to Bergen and had a rest. " * 20)
    assert [text[each.start : each.end] for each in found] == ["Bergen"] * 20


def test_a_dataset_whose_vectors_are_kept_in_half_precision_gives_nearly_the_same_tagger(monkeypatch):
    examples = [replace(each, intent=f"kind {number % 2}") for number, each in enumerate(parsed(TRIPS))]
    [usual] = trained("lstm", examples).parse(texts := [Text("fly from Bergen to Lima on Friday")])
    monkeypatch.setattr(featurize, "_MOST_CHARS_IN_SINGLE", 0)
    [halved] = trained("lstm", examples).parse(texts)
    assert [each.span for each in halved.slots] == [each.span for each in usual.slots] != []
    assert halved.confidence == pytest.approx(usual.confidence, abs=0.01) and halved.confidence != usual.confidence


def test_the_optimizer_finds_the_minimum_of_a_ridge_regression():
    rng = np.random.default_rng(0)
    rows, wanted = rng.normal(size=(30, 8)) * np.arange(1, 9), rng.normal(size=30)

    def loss(weights, gradients):
        gradients[0][:] += 2 * rows.T @ (errors := rows @ weights[0] - wanted)
        return errors @ errors

    exact = np.linalg.solve(rows.T @ rows + 0.5 * np.eye(8), rows.T @ wanted)
    np.testing.assert_allclose(minimized(loss, [(8,)], 0.5, 100)[0], exact, atol=0.01)
