"""What an engine is given, and what it must do."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from models.arrays import Floats, Keys
from models.artifacts.artifact import Artifact
from models.crf.tags import TagSet
from models.text.tokens import Tokens

NO_VECTORS = np.zeros((0, 0), np.float32)


class Utterance(NamedTuple):
    """Each array has a row for each word."""

    attributes: Keys  # See `models.text.features`.
    vectors: Floats  # From the engine's trunk, if it has one.
    hints: Keys  # Expected slots, the intent, and matches of lists and patterns.


class Trunk(Protocol):
    digest: str
    manifest: dict[str, Any]  # Has `width`, `context_width` (the last columns, which neighbours see) and `cased`.

    def vectors(self, tokens: Tokens) -> Floats:
        """A row for each word. There is at least one."""


class Scorer(Protocol):
    @property
    def tags(self) -> TagSet: ...

    @property
    def transitions(self) -> Floats: ...

    def scores(self, utterance: Utterance) -> Floats:
        """For each word and tag."""

    def to_artifact(self) -> Artifact: ...
