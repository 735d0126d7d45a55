"""Compiles the inner loops, or loads them from the disk cache, so that no request waits for that."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slotsmith.models.arrays import Floats
from slotsmith.models.artifacts.manifests import TrunkManifest
from slotsmith.models.crf.hucrf import Guide, HucrfScorer
from slotsmith.models.crf.tags import TagSet
from slotsmith.models.persistence import load_tagger, tagger_artifact
from slotsmith.models.schema.dataset import Dataset
from slotsmith.models.schema.declarations import Declaration
from slotsmith.models.schema.markup import parse_markup
from slotsmith.models.text.tokens import Tokens
from slotsmith.models.text.word_classes import GRAINS, WordClasses
from slotsmith.models.trunks.prior import Prior
from slotsmith.models.trunks.readout import Readout
from slotsmith.models.trunks.transformer import pooled
from slotsmith.training.engines.heads import head_trainer
from slotsmith.training.engines.hucrf.engine import SCHEDULE, HucrfEngine, hucrf_trainer
from slotsmith.training.engines.hucrf.perceptron import fresh
from slotsmith.training.engines.hucrf.transfer import Learner
from slotsmith.training.engines.lstm import SETTINGS, LstmEngine
from slotsmith.training.pipeline.train import Trainer, train

_PLAIN = Dataset([parse_markup("[warm](how) [up](slot) [today](when)")])
_LISTED = replace(_PLAIN, declarations={"slot": Declaration({"up": []})})


class _BlankTrunk:
    digest = "blank"
    manifest = TrunkManifest(engine=LstmEngine.name, width=2, context_width=1, cased=False)
    prior: Prior | None = None
    readout = Readout()

    def vectors(self, sentences: Sequence[Tokens]) -> list[Floats]:
        return [pooled(np.zeros((1, 2), np.float32), np.zeros((len(each.words), 2), np.int64)) for each in sentences]


def warm_up_tagging() -> None:
    """Runs tiny taggers of each kind. They are not fitted, so none of training's loops is compiled."""
    _run(HucrfEngine.name, _PLAIN, replace(hucrf_trainer(_PLAIN, Learner(SCHEDULE)), fit_scorer=_blank_hucrf))
    # Lists come last, since at a first start the worker has compiled their loops by then.
    _run(LstmEngine.name, _LISTED, head_trainer(_LISTED, _BlankTrunk(), replace(SETTINGS, epochs=0)))


def warm_up_training() -> None:
    """Fits a tiny head. The first job that needs other loops compiles those, in a few seconds."""
    train(_LISTED, head_trainer(_LISTED, _BlankTrunk(), SETTINGS))


def _run(engine: str, dataset: Dataset, trainer: Trainer) -> None:
    tagger = train(dataset, trainer)
    load_tagger(tagger_artifact(tagger, engine), tagger.trunk).tag("warm ups today")


def _blank_hucrf(tags: TagSet, *_: object) -> HucrfScorer:
    model = fresh(tags, SCHEDULE, np.random.default_rng(0))
    classes = WordClasses(np.ones(1, np.uint64), np.zeros((1, len(GRAINS)), np.int16))
    return HucrfScorer(model, classes, Guide(model, np.zeros(len(tags), np.int64)))
