"""The multi-task BiLSTM at tagging time."""

from collections.abc import Sequence

import numpy as np

from models.arrays import Floats
from models.artifacts.artifact import Artifact
from models.text.tokens import Tokens
from models.trunks.session import open_session
from models.trunks.spelling import numbered, spelled, word_numbers


class LstmTrunk:
    def __init__(self, artifact: Artifact, digest: str) -> None:
        self.digest, self.manifest = digest, artifact.manifest
        self._numbers = numbered(artifact.arrays["vocabulary"].tobytes().decode().split("\n"))
        self._session = open_session(artifact)

    def vectors(self, tokens: Tokens) -> Floats:
        return self.padded_vectors([tokens.words])[:, 0]

    def padded_vectors(self, sentences: Sequence[Sequence[str]]) -> Floats:
        """(time, sentence, width)."""
        lengths = [len(words) for words in sentences]
        words = [words[step] if step < len(words) else "." for step in range(max(lengths)) for words in sentences]
        inputs = {
            "words": word_numbers(words, self._numbers).reshape(-1, len(sentences)),
            "lengths": np.array(lengths, np.int32),
        }
        if self.manifest["cased"]:
            letters, inputs["letter_counts"] = spelled(words)
            inputs["letters"] = np.ascontiguousarray(letters.T)
        vectors: Floats = self._session.run(None, inputs)[0]
        return vectors
