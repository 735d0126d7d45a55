"""Runs the adapted encoder at tagging time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from slotsmith.models.arrays import Floats, Ints, compiled
from slotsmith.models.artifacts.artifact import Artifact, check_all_taken
from slotsmith.models.artifacts.manifests import TrunkManifest
from slotsmith.models.text.tokens import Tokens
from slotsmith.models.trunks.pieces import Pieces, Splitter
from slotsmith.models.trunks.prior import Prior
from slotsmith.models.trunks.readout import Readout
from slotsmith.models.trunks.session import open_session

# A long text is read in stretches, each with a margin on both sides: the trunk knows sentences, not pages.
_STRETCH, _MARGIN = 40, 12
_WHOLE = _STRETCH + 2 * _MARGIN  # A text of up to so many pieces is read at once.
LONGEST_WINDOW = _WHOLE + 2
_PIECES_A_PASS = 256  # More would spill out of the processor's cache.


class _Window(NamedTuple):
    """Holds what the encoder reads at once. Its `kept` rows go to `states`, which is a view of the text's."""

    ids: Ints
    cases: Ints
    kept: slice
    states: Floats


class TransformerTrunk:
    def __init__(self, artifact: Artifact[TrunkManifest], digest: str) -> None:
        self.digest, self.manifest, arrays = digest, artifact.manifest, dict(artifact.arrays)
        self.prior = Prior.from_arrays(arrays) if "prior_up" in arrays else None
        self.readout = Readout.from_arrays(arrays)
        self._splitter = Splitter(arrays.pop("tokenizer").tobytes().decode(), keeps_case=self.manifest.keeps_case)
        self._session = open_session(arrays.pop("graph").tobytes(), bounded=True)
        check_all_taken(arrays)

    def vectors(self, sentences: Sequence[Tokens]) -> list[Floats]:
        """Encodes the sentences.

        Windows of one length share a pass, and nothing is padded, so no sum depends on the others.
        """
        pieces = [self._splitter(tokens) for tokens in sentences]
        if len(pieces) == 1 and len(pieces[0].ids) <= _WHOLE:  # This is how most requests come.
            ids, cases, ranges = pieces[0]
            return [pooled(self._run(ids[None], cases[None])[0], ranges)]
        states = [np.zeros((len(each.ids), self.manifest.width), np.float32) for each in pieces]
        by_length = defaultdict(list)
        for each, rows in zip(pieces, states, strict=True):
            for window in _windows(each, rows):
                by_length[len(window.ids)].append(window)
        for length, windows in by_length.items():
            size = _PIECES_A_PASS // length
            for start in range(0, len(windows), size):
                self._fill(windows[start : start + size])
        return [pooled(rows, each.ranges) for each, rows in zip(pieces, states, strict=True)]

    def _fill(self, windows: Sequence[_Window]) -> None:
        ids, cases = np.array([each.ids for each in windows]), np.array([each.cases for each in windows])
        for window, states in zip(windows, self._run(ids, cases), strict=True):
            window.states[:] = states[window.kept]

    def _run(self, ids: Ints, cases: Ints) -> Floats:
        states: Floats = self._session.run(None, {"ids": ids, "cases": cases})[0]
        return states


def _windows(pieces: Pieces, states: Floats) -> Iterator[_Window]:
    end = len(pieces.ids) - 1
    if len(pieces.ids) <= _WHOLE:
        yield _Window(pieces.ids, pieces.cases, slice(None), states)
        return
    for start in range(1, end, _STRETCH):
        first, stop = max(start - _MARGIN, 1), min(start + _STRETCH, end)
        read = np.r_[0, first : min(stop + _MARGIN, end), end]
        kept = slice(1 + start - first, 1 + stop - first)
        yield _Window(pieces.ids[read], pieces.cases[read], kept, states[start:stop])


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
