"""Taggers trained in this process, as the service trains them with the shipped pack."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from threadpoolctl import threadpool_limits

from models.artifacts import pack
from models.crf.utterance import Trunk
from models.engines import load_tagger, load_trunk
from models.schema.declarations import Declarations
from models.schema.examples import Example
from models.schema.labels import slot_word_counts
from models.tagger import Tagger, Tags
from training.engines.registry import train
from training.engines.transformer.encoders import ENCODERS, load_bert
from training.engines.transformer.export import transformer_trunk
from training.evaluation.scores import evaluate
from training.mappings.clusters import nearest_source
from training.pipeline.dataset import Lesson, Source

threadpool_limits(1)


@cache
def shipped() -> pack.Pack:
    return pack.Pack(pack.SHIPPED)


@cache
def trunk(engine: str) -> Trunk:
    """`multilingual` stands for `transformer` with that encoder, here and below."""
    if engine == "lstm":
        return load_trunk(shipped().load(pack.LSTM), shipped().digests[pack.LSTM])
    if engine == "multilingual":
        return load_trunk(transformer_trunk(load_bert(ENCODERS[engine]), None), engine)
    return load_trunk(transformer_trunk(load_bert(ENCODERS["english"]), shipped().load(pack.ADAPTER)), engine)


def lesson(engine: str, examples: Sequence[Example]) -> Lesson:
    if engine != "hucrf":
        return Lesson(examples, trunk=trunk(engine))
    counts = shipped().counts
    name = nearest_source(slot_word_counts(examples), counts)
    source = Source(name, counts[name], None, shipped().load(pack.hucrf_file(name)))
    return Lesson(examples, "pretrain", source, counts, word_classes=shipped().word_classes)


def trained(
    engine: str, examples: Sequence[Example], declarations: Declarations | None = None, calibrated: bool = False
) -> Tagger:
    """Calibration changes no span, so most figures do without it."""
    taught = replace(lesson(engine, examples), declarations=declarations or {}, calibrated=calibrated)
    return load_tagger(train(engine.replace("multilingual", "transformer"), taught), taught.trunk)


def f1(tagger: Tags, examples: Sequence[Example]) -> float:
    return 100 * evaluate(tagger, examples).overall.f1


def mean_slot_f1(tagger: Tags, examples: Sequence[Example]) -> float:
    scores = evaluate(tagger, examples).slots.values()
    return 100 * sum(score.f1 for score in scores) / len(scores)
