"""What the engines with a trunk and a CRF head share."""

from functools import partial

from models.schema.dataset import Dataset
from models.trunks.trunk import Trunk
from training.pipeline.featurize import Featurizer
from training.pipeline.language import ENGLISH, Language
from training.pipeline.linear.head import HeadSettings, fit_head
from training.pipeline.linear.head_prior import HeadPrior
from training.pipeline.train import Trainer


def head_trainer(dataset: Dataset, trunk: Trunk, settings: HeadSettings, language: Language = ENGLISH) -> Trainer:
    featurizer = Featurizer(dataset, trunk, language)
    fit = partial(fit_head, settings=settings, prior=HeadPrior.of(trunk, featurizer.tags, dataset.declarations))
    return Trainer(featurizer, fit, copies=min(600 // max(len(dataset.examples), 1), 5), temperature=1.5)
