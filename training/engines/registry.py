"""The trainers, by engine name."""

from dataclasses import replace

from models.artifacts.artifact import Artifact
from models.engines import tagger_artifact
from training.engines.hucrf.trainer import HUCRF
from training.mappings.blend import slot_vectors
from training.pipeline.dataset import Lesson
from training.pipeline.linear.head import LSTM, TRANSFORMER
from training.pipeline.train import Course, Trainer
from training.progress import Progress, part, silent

TRAINERS: dict[str, Trainer] = {"transformer": TRANSFORMER, "lstm": LSTM, "hucrf": HUCRF}
DEFAULT_ENGINE = "transformer"


def train(engine: str, lesson: Lesson, progress: Progress = silent) -> Artifact:
    """The same examples give the same artifact, in whatever order they arrived."""
    examples = sorted(lesson.examples, key=lambda example: example.key)
    course = Course(TRAINERS[engine], replace(lesson, examples=examples), part(progress, 0, 0.05))
    artifact = tagger_artifact(engine, course.calibrated(part(progress, 0.05, 1)))
    artifact.manifest["roles"] = {slot: each.role for slot, each in lesson.declarations.items() if each.role}
    if (trunk := course.reader.trunk) and "encoder" in trunk.manifest:
        vectors = slot_vectors(trunk, examples, lesson.declarations)
        artifact |= Artifact({"encoder": vectors.encoder}, {"slot_vectors": vectors.rows})
    return artifact
