"""F1 when the test text loses its letter case, and whether confidences mean what they say."""

from collections.abc import Callable, Sequence
from statistics import mean

import numpy as np

from benchmarks.corpora import SNIPS_DOMAINS, restaurants, restaurants_train, snips_test, snips_train
from benchmarks.report import print_table
from benchmarks.taggers import f1, trained
from models.schema.examples import Example
from models.tagger import Tagger
from training.engines.registry import ENGINES


def recased(examples: Sequence[Example], case: Callable[[str], str]) -> list[Example]:
    return [example.rewritten((case(text), slot) for text, slot in example.pieces()) for example in examples]


def calibration_error(outcomes: Sequence[tuple[float, bool]]) -> float:
    """Over ten equal bins of confidence: the gap between it and the share that is right, weighted by size."""
    confidences, right = np.array(outcomes).T
    gaps = np.bincount(np.minimum(10 * confidences, 9).astype(int), confidences - right)
    return float(np.abs(gaps).sum() / len(outcomes))


def span_outcomes(tagger: Tagger, examples: Sequence[Example]) -> list[tuple[float, bool]]:
    parses = zip(examples, tagger.parse(examples), strict=True)
    return [(found.confidence, found.span in example.spans) for example, parse in parses for found in parse.slots]


def row(engine: str) -> list[object]:
    models = {domain: trained(engine, snips_train(domain, 20), calibrated=True) for domain in SNIPS_DOMAINS}
    cases = (str, str.lower, str.upper)
    outcomes = (
        [each for domain, model in models.items() for each in span_outcomes(model, snips_test(domain))],
        span_outcomes(trained(engine, restaurants_train(64), calibrated=True), restaurants("test")),
    )
    scores = [mean(f1(model, recased(snips_test(domain), case)) for domain, model in models.items()) for case in cases]
    return [f"`{engine}`", *scores, *(f"{calibration_error(each):.3f}" for each in outcomes)]


if __name__ == "__main__":
    header = ["engine", "SNIPS-20 as typed", "lower case", "upper case", "calibration error, SNIPS-20", "R8K-64"]
    print_table(header, map(row, ENGINES))
