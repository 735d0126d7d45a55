"""What is known of an utterance beside its words, as feature keys. A key counts as often as it is repeated."""

from collections.abc import Sequence

import numpy as np

from models.arrays import Ints, Keys
from models.lists.lexicon import match_hints
from models.text.keys import text_key

_EXPECTED_WEIGHT = 3
_INTENT_WEIGHT = 2


def hints_for(
    length: int, expected_slots: Sequence[str] = (), intent: str | None = None, matches: Ints | None = None
) -> Keys:
    hints = np.empty((length, 0), np.uint64) if matches is None or not len(matches) else match_hints(matches, length)
    if not expected_slots and intent is None:
        return hints
    shared = [text_key(slot) for slot in expected_slots] * _EXPECTED_WEIGHT
    if intent is not None:
        shared += [text_key(f"\0{intent}")] * _INTENT_WEIGHT
    return np.hstack([hints, np.tile(np.array(shared), (length, 1))])
