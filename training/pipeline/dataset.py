"""Everything that a trainer is given."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from models.artifacts.artifact import Artifact
from models.crf.utterance import Trunk
from models.schema.declarations import Declarations
from models.schema.examples import Example, slot_names
from models.schema.labels import SlotCounts, labelled_values
from models.text.word_classes import WordClasses
from training.mappings.cca import Catalogue

Transfer = Literal["pretrain", "pretrain-hidden", "daume", "c2f", "union", "none"]


@dataclass(frozen=True)
class Source:
    """The domain to learn from, with its examples, its trained model, or both."""

    name: str
    counts: SlotCounts
    examples: Sequence[Example] | None = None
    artifact: Artifact | None = None


@dataclass(frozen=True)
class Lesson:
    examples: Sequence[Example]
    transfer: Transfer = "none"
    source: Source | None = None
    background: Catalogue = field(default_factory=dict)  # More labels, to steady the mapping to the source.
    seed: int = 0
    declarations: Declarations = field(default_factory=dict)
    trunk: Trunk | None = None
    word_classes: WordClasses | None = None
    calibrated: bool = True  # Without, the spans are the same, but their confidences are rougher.

    @property
    def slots(self) -> list[str]:
        return slot_names(labelled_values(self.examples, self.declarations))
