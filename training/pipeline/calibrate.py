"""Fits the temperature that turns a model's scores into probabilities that mean what they say."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar

from models.schema.examples import Example
from models.tagger import Scored, Tagger

_FOLDS = 4
_ENOUGH_HELD_OUT = 300
_TRUST_IN_USUAL = 30  # A few odd labels among a few dozen held-out spans would otherwise set the temperature.


class HeldOut(NamedTuple):
    """What a tagger scored on examples that it was not trained on."""

    tagger: Tagger
    scored: list[tuple[Example, Scored]]

    @classmethod
    def of(cls, tagger: Tagger, examples: Sequence[Example]) -> "HeldOut":
        return cls(tagger, [(e, scored) for e in examples if (scored := tagger.score(e.text, e.expected_slots))])


def folds(examples: Sequence[Example], seed: int = 0) -> list[tuple[list[Example], list[Example]]]:
    """(training, held-out) splits: only as many as it takes to hold out enough. None of a tiny set."""
    order = np.random.default_rng(seed).permutation(len(examples))
    splits: list[tuple[list[Example], list[Example]]] = []
    for fold in range(_FOLDS if len(examples) >= 2 * _FOLDS else 0):
        held = set(order[fold::_FOLDS][:_ENOUGH_HELD_OUT].tolist())
        kept = [example for index, example in enumerate(examples) if index not in held]
        splits.append((kept, [examples[index] for index in sorted(held)]))
        if len(splits) * len(held) >= _ENOUGH_HELD_OUT:
            break
    return splits


def span_temperature(held_out: Sequence[HeldOut], usual: float) -> float:
    def outcomes(temperature: float) -> Iterator[float]:
        for trained, each in held_out:
            tagger = replace(trained, temperature=temperature)
            for example, scored in each:
                for found in tagger.slots(scored):
                    yield found.confidence if found.span in example.spans else 1 - found.confidence

    return _fitted(outcomes, usual)


def intent_temperature(held_out: Sequence[HeldOut]) -> float:
    def outcomes(temperature: float) -> Iterator[float]:
        for _, each in held_out:
            for example, scored in each:
                if example.intent is not None and scored.intents:
                    (best, top), *_ = scored.intents
                    confidence = 1 / sum((probability / top) ** (1 / temperature) for _, probability in scored.intents)
                    yield confidence if best == example.intent else 1 - confidence

    return _fitted(outcomes, 1.0)


def _fitted(outcomes: Callable[[float], Iterator[float]], usual: float) -> float:
    """Minimizes the log loss of the answers given. With little evidence, it stays near `usual`."""

    def loss(log_ratio: float) -> float:
        probabilities = np.fromiter(outcomes(usual * np.exp(log_ratio)), float)
        return float(-np.log(probabilities + 1e-3).sum() + _TRUST_IN_USUAL * log_ratio**2)

    best = minimize_scalar(loss, bounds=(-2, 2), method="bounded", options={"xatol": 0.02})
    return usual * float(np.exp(best.x))
