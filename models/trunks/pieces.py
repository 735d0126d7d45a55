"""An encoder's word pieces, lined up with our words."""

from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from models.arrays import Ints
from models.text.tokens import Tokens


class Pieces(NamedTuple):
    ids: Ints  # Between the encoder's start and end marks.
    ranges: Ints  # For each word, its first piece and the one after its last. Words may share a piece.


class Splitter:
    def __init__(self, definition: str) -> None:
        self.tokenizer = Tokenizer.from_str(definition)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()

    def __call__(self, tokens: Tokens) -> Pieces:
        """The encoder reads lower case with single spaces, so neither case nor spacing changes its vectors."""
        parts, bounds, length, before = [], [], 0, tokens.bounds[0][0]
        for word, (start, end) in zip(tokens.words, tokens.bounds, strict=True):
            gap, lower = start > before, word.lower().replace("’", "'")
            parts.append(" " + lower if gap else lower)
            bounds.append((length + gap, length := length + gap + len(lower)))
            before = end
        encoding = self.tokenizer.encode("".join(parts))
        offsets, ranges, first = encoding.offsets, [], 1
        last = len(offsets) - 1
        for start, end in bounds:
            while first < last and offsets[first][1] <= start:
                first += 1
            after = first
            while after < last and offsets[after][0] < end:
                after += 1
            ranges.append((first, after))
        return Pieces(np.array(encoding.ids), np.array(ranges))
