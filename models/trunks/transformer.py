"""The adapted encoder at tagging time. Each text runs alone, because int8 output depends on its batch."""

import numpy as np

from models.arrays import Floats, Ints, compiled
from models.artifacts.artifact import Artifact
from models.text.tokens import Tokens
from models.trunks.pieces import Splitter
from models.trunks.session import open_session

# A long text is read in stretches, each with a margin on both sides: the trunk knows sentences, not pages.
_STRETCH, _MARGIN = 40, 12


class TransformerTrunk:
    def __init__(self, artifact: Artifact, digest: str) -> None:
        self.digest, self.manifest = digest, artifact.manifest
        self.splitter = Splitter(artifact.arrays["tokenizer"].tobytes().decode())
        self._session = open_session(artifact)

    def vectors(self, tokens: Tokens) -> Floats:
        ids, ranges = self.splitter(tokens)
        return pooled(self._run(ids) if len(ids) <= _STRETCH + 2 * _MARGIN else self._in_windows(ids), ranges)

    def _in_windows(self, ids: Ints) -> Floats:
        states, end = np.zeros((len(ids), self.manifest["width"]), np.float32), len(ids) - 1
        for start in range(1, end, _STRETCH):
            first, stop = max(start - _MARGIN, 1), min(start + _STRETCH, end)
            window = np.concatenate([ids[:1], ids[first : min(stop + _MARGIN, end)], ids[-1:]])
            states[start:stop] = self._run(window)[1 + start - first : 1 + stop - first]
        return states

    def _run(self, ids: Ints) -> Floats:
        states: Floats = self._session.run(None, {"ids": ids[None]})[0][0]
        return states


@compiled
def pooled(states: Floats, ranges: Ints) -> Floats:
    vectors = np.zeros((len(ranges), states.shape[1]), np.float32)
    for word in range(len(ranges)):
        first, after = ranges[word]
        for piece in range(first, after):
            share, row, state = np.float32(1 / (after - first)), vectors[word], states[piece]
            for column in range(len(row)):
                row[column] += share * state[column]
    return vectors
