"""Sorts alike words into classes, at several grains. So a HUCRF that has seen "rainy" also knows "foggy"."""

from weakref import WeakValueDictionary

import numpy as np

from slotsmith.models.arrays import Arrays, Ints, Keys, compiled, digest_of
from slotsmith.models.text.features import WORD
from slotsmith.models.text.keys import buckets_of, find, mix, text_key

GRAINS = (32, 64, 128, 256, 512, 1024)  # Each grain has so many classes.
# Each feature is a grain and an offset from the word.
_FEATURES = np.array([*((grain, 0) for grain in range(len(GRAINS))), (1, -1), (1, 1), (3, -1), (3, 1)])

_in_use: "WeakValueDictionary[str, WordClasses]" = WeakValueDictionary()


class WordClasses:
    """Adds words' classes to their features.

    `classes` has a row for each of the sorted `keys`, with a class for each grain.
    """

    def __init__(self, keys: Keys, classes: Ints) -> None:
        self.keys, self._classes, self._buckets = keys, classes, buckets_of(keys)
        self._digest = digest_of(keys.tobytes() + classes.tobytes())
        self._salt = text_key(self._digest)  # Weights learned under other classes must not apply to these.

    def extend(self, features: Keys, attributes: Keys) -> Keys:
        return _extended(features, attributes, self.keys, self._buckets, self._classes, self._salt)

    def arrays(self) -> Arrays:
        return {"class_keys": self.keys, "classes": self._classes}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "WordClasses":
        """Takes the classes out of `arrays`. Every version stores its own copy, but equal ones share their memory."""
        loaded = cls(arrays.pop("class_keys"), arrays.pop("classes"))
        return _in_use.setdefault(loaded._digest, loaded)


@compiled
def _extended(features: Keys, attributes: Keys, keys: Keys, buckets: Ints, classes: Ints, salt: np.uint64) -> Keys:
    length, width = features.shape
    rows, extended = np.empty(length, np.int64), np.empty((length, width + len(_FEATURES)), np.uint64)
    for t in range(length):
        rows[t] = find(keys, buckets, attributes[t, WORD])
        for index in range(width):
            extended[t, index] = features[t, index]
    for t in range(length):
        for index in range(len(_FEATURES)):
            grain, at = _FEATURES[index, 0], t + _FEATURES[index, 1]
            number = 0 if not 0 <= at < length else 1 if rows[at] < 0 else 2 + classes[rows[at], grain]
            extended[t, width + index] = mix(mix(salt, index), number)
    return extended
