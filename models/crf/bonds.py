"""Tells where a value should not begin or end: inside a number, an address, a code or a word with a hyphen."""

import re
from bisect import bisect_left

import numpy as np

from slotsmith.models.arrays import Floats
from slotsmith.models.text.tokens import Tokens

# Every bond needs one of these, and most texts have none. The leading class lets the search skip ahead.
_GLUED = re.compile(r"[-./_@&:,\d](?:(?<=\D)\w|[^\W\d]|(?<=[^\W\d]\d))")
# The words inside each match hold together so firmly.
_BONDS = (
    (re.compile(r"(?=(\d[^\W\d_]|[^\W\d_]\d|[^\W_][-/][^\W_]|(?<![\w-])-\d))"), 0.6),
    (re.compile(r"(?=([^\W_][._@&][^\W_]))"), 1.0),
    (re.compile(r"""(\b[a-z]{2,10}://[^\s"'<>]*[\w/]|(?<![^\s"'`(])[~.]{0,2}/\w[\w./-]*\w)"""), 1.0),
    (re.compile(r"(?=(\d[.,:]\d))"), 4.0),
)


def bonds_of(text: str, tokens: Tokens) -> Floats:
    """Returns how firmly each word holds to the one before it, and a zero for the end."""
    bonds = np.zeros(len(tokens.words) + 1, np.float32)
    for pattern, firmness in _BONDS if _GLUED.search(text) else ():
        for match in pattern.finditer(text):
            start, end = match.span(1)
            bonds[bisect_left(tokens.bounds, (start + 1, 0)) : bisect_left(tokens.bounds, (end, 0))] = firmness
    return bonds
