import random
from itertools import pairwise

import pytest
from seqeval.metrics import classification_report
from seqeval.scheme import IOB2

from slotsmith.models.schema.examples import Example, Span
from slotsmith.models.schema.intents import Call
from slotsmith.models.tagger import Parse
from slotsmith.training.evaluation.scores import compare, compare_parses


def random_spans(rng):
    cuts = sorted(rng.sample(range(7), 4))
    return tuple(Span(a, b, rng.choice("xy")) for a, b in pairwise(cuts) if rng.random() < 0.7)


def bio(spans):
    tags = ["O"] * 6
    for start, end, slot, _ in spans:
        tags[start:end] = [f"B-{slot}"] + [f"I-{slot}"] * (end - start - 1)
    return tags


@pytest.mark.parametrize("seed", range(5))
def test_scores_equal_seqeval(seed):
    rng = random.Random(seed)
    gold = [random_spans(rng) for _ in range(60)]
    predicted = [spans if rng.random() < 0.4 else random_spans(rng) for spans in gold]
    ours = compare([Example("abcdef", spans) for spans in gold], predicted)
    theirs = classification_report(
        list(map(bio, gold)), list(map(bio, predicted)), mode="strict", scheme=IOB2, output_dict=True
    )
    for name, score in {"micro avg": ours.overall, **ours.slots}.items():
        expected = [theirs[name][key] for key in ("precision", "recall", "f1-score", "support")]
        assert [score.precision, score.recall, score.f1, score.support] == pytest.approx(expected)
    assert {mistake.example for mistake in ours.mistakes} == {i for i in range(60) if gold[i] != predicted[i]}


def test_each_mistake_has_its_kind():
    gold = Example("abcdefgh", (Span(0, 1, "x"), Span(2, 4, "x"), Span(5, 6, "x")))
    evaluation = compare([gold], [[Span(2, 3, "x"), Span(5, 6, "y"), Span(7, 8, "y")]])
    assert [mistake.kind for mistake in evaluation.mistakes] == ["missed", "boundary", "wrong_slot", "spurious"]
    assert evaluation.confusions() == {("x", "y"): 1}


def test_an_out_of_scope_example_has_the_right_intent_if_it_gets_no_call():
    refused = Parse([], [("transfer", 0.4)])
    acted_on = refused._replace(calls=[Call("transfer", {}, [])])
    evaluation = compare_parses([Example("tell me a joke", intent="none")] * 2, [refused, acted_on])
    assert [(each.example, each.kind) for each in evaluation.mistakes] == [(1, "wrong_intent")]
