"""Fits the intent classifier, and those for the values that examples imply."""

import re
from collections.abc import Sequence

import numpy as np

from slotsmith.models.arrays import Floats, in_single, log_softmax
from slotsmith.models.artifacts.manifests import SignaturesManifest
from slotsmith.models.crf.hints import hints_for
from slotsmith.models.crf.scorer import Inputs
from slotsmith.models.crf.tags import TagSet
from slotsmith.models.intents.classifier import IntentClassifier, summary
from slotsmith.models.schema.dataset import Dataset
from slotsmith.models.schema.examples import Example
from slotsmith.models.schema.intents import Intent, Intents
from slotsmith.models.schema.out_of_scope import is_out_of_scope
from slotsmith.models.text.phrases import name_in_words, slot_phrase
from slotsmith.models.text.tokens import tokenize
from slotsmith.models.trunks.trunk import Trunk
from slotsmith.training.pipeline.featurize import Featurizer, Sentence
from slotsmith.training.pipeline.linear.optimizer import SparseInputs, minimized
from slotsmith.training.pipeline.samples import Sample, described
from slotsmith.training.pipeline.slot_wording import implied_values
from slotsmith.training.progress import Progress, silent

_VECTOR_SCALE, _FEATURE_SCALE = 0.2, 0.3
_PENALTY = 0.05
_NUMBER_AS_AN_ANSWER = re.compile(r"(?:(?:it|that)(?:'?s| is) )?\d+(?: please)?\.?", re.IGNORECASE)
_ITERATIONS = 30
_PRIOR_SHARE = 0.5
_DESCRIPTION_WEIGHT, _SLOTS_WEIGHT = 1.0, 0.5


def fit_intents(featurizer: Featurizer, sentences: Sequence[Sentence], progress: Progress) -> IntentClassifier | None:
    """Fits the classifier. Its weights start as what the trunk expects from the intents' names and descriptions."""
    declared, trunk = featurizer.signatures.declared, featurizer.trunk
    sentences = [each for each in sentences if each.sample.example.intent is not None and each.sample.weight > 0.15]
    sentences += featurizer.featurize([Sample(each, _DESCRIPTION_WEIGHT) for each in described(declared)])
    sentences += featurizer.featurize([Sample(each, _SLOTS_WEIGHT) for each in _slots_in_words(featurizer.signatures)])
    sentences += featurizer.featurize(_bare_numbers(sentences))
    if not sentences:
        return None
    labels = [str(each.sample.example.intent) for each in sentences]
    return _fit(featurizer, sentences, labels, _prior(sorted(set(labels)), declared, trunk), progress)


def fit_implied(dataset: Dataset, featurizer: Featurizer) -> dict[str, IntentClassifier]:
    """A slot's classifier learns from the examples of the intents that have it, whether they imply a value or not."""
    classifiers = {}
    for slot, values in featurizer.signatures.implied.items():
        labelled = implied_values(dataset, slot)
        sentences = featurizer.featurize([Sample(each) for each, _ in labelled])
        classifiers[slot] = _fit(featurizer, sentences, [value for _, value in labelled], None, silent)
        assert classifiers[slot].names == values
    return classifiers


def _fit(
    featurizer: Featurizer,
    sentences: Sequence[Sentence],
    labels: Sequence[str],
    known: tuple[Floats, Floats] | None,
    progress: Progress,
) -> IntentClassifier:
    names = sorted(set(labels))
    numbers = {name: number for number, name in enumerate(names)}
    gold = np.array([numbers[label] for label in labels])
    weight = np.array([each.sample.weight for each in sentences], np.float32)
    summaries = (summary(_told_from(each, featurizer.tags), featurizer.trunk) for each in sentences)
    vectors, features = zip(*summaries, strict=True)
    dense, rows = np.array(vectors), np.arange(len(gold))
    prior, prior_bias = known or (np.zeros((dense.shape[1], len(names)), np.float32), np.zeros(len(names), np.float32))
    expected, centre = _PRIOR_SHARE * (dense @ prior + prior_bias), dense.mean(axis=0)
    dense -= centre
    dense *= _VECTOR_SCALE
    inputs = SparseInputs([keys[None] for keys in features], [np.array(_FEATURE_SCALE)] * len(gold), gold[:, None])

    def loss(weights: Sequence[Floats], gradients: Sequence[Floats]) -> float:
        scores = dense @ weights[0] + weights[1] + inputs.sums(weights[2], 0, len(gold), len(names))
        log_odds = log_softmax(scores + expected)
        errors = np.exp(log_odds)
        errors[rows, gold] -= 1
        errors *= weight[:, None]
        gradients[0][:] += (errors.T @ dense).T
        gradients[1][:] += errors.sum(axis=0)
        inputs.add_gradient(gradients[2], 0, errors)
        return -float(weight @ log_odds[rows, gold])

    shapes = [prior.shape, (len(names),), inputs.columns.shape]
    own, bias, sparse = minimized(loss, shapes, _PENALTY, _ITERATIONS, progress)
    own *= _VECTOR_SCALE
    bias += _PRIOR_SHARE * prior_bias - centre @ own
    kept = np.vstack([prior, prior_bias]).T.copy() if prior.any() else None
    return IntentClassifier(names, own + _PRIOR_SHARE * prior, bias, inputs.trained(sparse), prior=kept)


def _bare_numbers(sentences: Sequence[Sentence]) -> list[Sample]:
    """An intent that has "it's 456" is also that of "4", which shares no word with it."""
    examples = (each.sample.example for each in sentences)
    intents = sorted({str(each.intent) for each in examples if _NUMBER_AS_AN_ANSWER.fullmatch(each.text)})
    return [Sample(Example(number, intent=intent), 0.5) for intent in intents for number in ("3", "8", "25")]


def _slots_in_words(signatures: SignaturesManifest) -> list[Example]:
    """Gives each intent without examples one more, made of its name and its slots' names."""
    untaught = (
        (name, each.slots) for name, each in sorted(signatures.declared.items()) if name not in signatures.examples
    )
    return [
        Example(", ".join(map(name_in_words, [name, *slots[:20]])), intent=name) for name, slots in untaught if slots
    ]


def _told_from(sentence: Sentence, tags: TagSet) -> Inputs:
    """Returns a sentence's inputs without the hints that depend on its intent or on lists."""
    (attributes, vectors, _), expected = sentence.inputs, tags.known(sentence.sample.example.expected_slots)
    return Inputs(attributes, in_single(vectors), hints_for(len(sentence.tags), expected))


def _prior(names: Sequence[str], declared: Intents, trunk: Trunk | None) -> tuple[Floats, Floats] | None:
    """Gives weights and biases for the log odds of each intent against none. An intent for what is none has zeros."""
    if not trunk or not (prior := trunk.readout.intent_prior):
        return None
    phrases = [tokenize(slot_phrase(name, declared.get(name, Intent()).description)) for name in names]
    weights = prior.weights(np.array([trunk.readout.sentence_vector(each) for each in trunk.vectors(phrases)]))
    is_request = np.array([not is_out_of_scope(name) for name in names], np.float32)
    return (weights * is_request).astype(np.float32), (prior.bias * is_request).astype(np.float32)
