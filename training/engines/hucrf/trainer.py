"""The `hucrf` engine's part in training: it prepares the transfer that a lesson asks for."""

from models.crf.hucrf import Hucrf, HucrfScorer
from models.schema.examples import slot_names
from models.schema.labels import slot_word_counts
from training.engines.hucrf import transfer
from training.engines.hucrf.perceptron import Schedule
from training.engines.hucrf.transfer import Bridge, Learner
from training.mappings.cca import embed
from training.mappings.clusters import Clusters
from training.pipeline import augment
from training.pipeline.dataset import Lesson, Source
from training.pipeline.train import Trainer
from training.progress import Progress

FEATURE_SET = "rich-1"
SCHEDULE = Schedule(epochs=15, spread=50.0, margin=1000.0, dropout=0.2)
_TARGET = ""  # No domain has this name.


def _learner(lesson: Lesson, progress: Progress) -> Learner:
    learner, source = Learner(FEATURE_SET, SCHEDULE, lesson.seed, lesson.word_classes), lesson.source
    if source is None or not slot_names(lesson.examples):
        return learner
    bridge = _bridge(lesson, source)
    examples = list(source.examples or ())
    examples += [augment.lower_cased(example) for example in examples if augment.has_case(example)]
    match lesson.transfer:
        case "union":
            return transfer.union(learner, examples, bridge)
        case "daume":
            return transfer.daume(learner, examples, bridge)
        case "c2f" if examples:
            return transfer.coarse_to_fine(learner, examples, bridge)
        case "c2f":
            return transfer.coarse_to_fine_from_model(learner, _model(source, learner, progress), bridge)
        case "pretrain-hidden":
            return transfer.pretrain_hidden(learner, _model(source, learner, progress))
        case _:
            return transfer.pretrain(learner, _model(source, learner, progress), bridge)


def _bridge(lesson: Lesson, source: Source) -> Bridge:
    space = embed({**lesson.background, source.name: source.counts, _TARGET: slot_word_counts(lesson.examples)})
    return Bridge(
        to_source=space.slot_map(_TARGET, source.name),
        to_target=space.slot_map(source.name, _TARGET),
        to_coarse=Clusters(space).coarse_slots(source.name),
    )


def _model(source: Source, learner: Learner, progress: Progress) -> Hucrf:
    """The source's own HUCRF, or a new one if it is on another engine or has other features."""
    manifest = source.artifact.manifest if source.artifact else {}
    if source.artifact and manifest["engine"] == "hucrf" and manifest["features"] == FEATURE_SET:
        return HucrfScorer.from_artifact(source.artifact).model
    assert source.examples, "A source has a HUCRF or examples."
    samples = augment.augmented(source.examples, {}, _copies(len(source.examples)), learner.seed)
    return learner.fit_examples([sample.example for sample in samples], progress).model


def _copies(examples: int) -> int:
    return min(2000 // max(examples, 1), 5)


HUCRF = Trainer(lambda lesson, progress: _learner(lesson, progress).fit, _copies, usual_temperature=400.0)
