"""The multi-task BiLSTM at tagging time."""

from collections.abc import Sequence

import numpy as np

from models.arrays import Floats
from models.artifacts.artifact import Artifact, check_all_taken, unknown_part
from models.artifacts.manifests import TrunkManifest
from models.text.tokens import Tokens
from models.trunks.prior import Prior
from models.trunks.session import open_session
from models.trunks.spelling import numbered, spelled, word_numbers


class LstmTrunk:
    prior: Prior | None = None

    def __init__(self, artifact: Artifact[TrunkManifest], digest: str) -> None:
        self.digest, self.manifest, arrays = digest, artifact.manifest, dict(artifact.arrays)
        if self.manifest.export != 1:
            raise unknown_part("export", self.manifest.export)
        self._numbers = numbered(arrays.pop("vocabulary").tobytes().decode().split("\n"))
        self._session = open_session(arrays.pop("graph").tobytes())
        check_all_taken(arrays)

    def vectors(self, sentences: Sequence[Tokens]) -> list[Floats]:
        """Each runs alone, since sums of floats round otherwise in a batch."""
        return [self._run(tokens.words) for tokens in sentences]

    def _run(self, words: Sequence[str]) -> Floats:
        inputs = {"words": word_numbers(words, self._numbers)[:, None], "lengths": np.array([len(words)], np.int32)}
        if self.manifest.cased:
            letters, inputs["letter_counts"] = spelled(words)
            inputs["letters"] = np.ascontiguousarray(letters.T)
        vectors: Floats = self._session.run(None, inputs)[0][:, 0]
        return vectors
