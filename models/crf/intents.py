"""The intent of an utterance: a softmax over its mean word vector and its bag of features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.arrays import Floats, Keys
from models.artifacts.artifact import Artifact
from models.crf.sparse import SparseWeights
from models.crf.utterance import Utterance
from models.text.features import PREFIX3, SUFFIX3, WORD, FeatureSet, run

_FEATURES = FeatureSet([run(WORD, 0, 0), run(WORD, -1, 0), run(PREFIX3, 0, 0), run(SUFFIX3, 0, 0)])
_RANKED = 10


def summary(utterance: Utterance) -> tuple[Floats, Keys]:
    vectors = utterance.vectors
    mean = vectors.mean(axis=0) if len(vectors) else np.zeros(0, np.float32)
    return mean, np.unique(_FEATURES.keys(utterance.attributes, utterance.hints))


@dataclass(frozen=True)
class Intents:
    names: Sequence[str]
    dense: Floats
    bias: Floats
    sparse: SparseWeights
    temperature: float = 1.0

    def scores(self, utterance: Utterance) -> Floats:
        mean, features = summary(utterance)
        scores: Floats = mean @ self.dense + self.bias + self.sparse.sums(features[None], len(self.names))[0]
        return scores

    def ranking(self, utterance: Utterance) -> list[tuple[str, float]]:
        """The likeliest intents, each with its probability."""
        scores = self.scores(utterance)
        odds = np.exp((scores - scores.max()) / self.temperature)
        total = float(odds.sum())
        return [(self.names[index], float(odds[index]) / total) for index in np.argsort(-odds, stable=True)[:_RANKED]]

    def to_artifact(self) -> Artifact:
        arrays = {"intent_dense": self.dense.astype(np.float16), "intent_bias": self.bias}
        manifest = {"intents": self.names, "intent_temperature": self.temperature}
        return Artifact(manifest, arrays | self.sparse.arrays("intent_"))

    @classmethod
    def from_artifact(cls, artifact: Artifact) -> "Intents":
        manifest, arrays = artifact.manifest, artifact.arrays
        weights = arrays["intent_dense"].astype(np.float32), arrays["intent_bias"]
        return cls(
            manifest["intents"], *weights, SparseWeights.from_arrays(arrays, "intent_"), manifest["intent_temperature"]
        )
