"""From a lesson to a tagger: the steps that all engines share, around the part that each supplies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from models.crf.tags import TagSet
from models.crf.utterance import Scorer
from models.lists.lexicon import Lexicon
from models.schema.examples import Example, slot_names
from models.tagger import Tagger
from training.pipeline import calibrate as calibration
from training.pipeline.augment import augmented
from training.pipeline.calibrate import HeldOut
from training.pipeline.dataset import Lesson
from training.pipeline.featurize import Reader, RememberingTrunk, Sample, Sentence
from training.pipeline.linear.intents import fit_intents
from training.progress import Progress, part, reporting, silent

Fit = Callable[[TagSet, Sequence[Sentence], Progress], Scorer]


@dataclass(frozen=True)
class Trainer:
    prepare: Callable[[Lesson, Progress], Fit]
    copies: Callable[[int], int]  # How many swapped copies to make of each of so many examples.
    usual_temperature: float


class Course:
    """Fits taggers to a lesson's examples, or to a part of them. Its trunk reads each text once for them all."""

    def __init__(self, trainer: Trainer, lesson: Lesson, progress: Progress = silent) -> None:
        self._trainer, self._lesson = trainer, lesson
        self._fit = trainer.prepare(lesson, progress)
        tags = TagSet(lesson.slots)
        self.reader = Reader(
            tags,
            RememberingTrunk(lesson.trunk) if lesson.trunk else None,
            Lexicon.of(lesson.declarations, tags) if lesson.declarations else None,
            with_intents=len({example.intent for example in lesson.examples} - {None}) > 1,
        )

    def fit(self, examples: Sequence[Example], progress: Progress = silent) -> Tagger:
        lesson, reader = self._lesson, self.reader
        if reader.lexicon and (unlabelled := set(lesson.slots) - set(slot_names(lesson.examples))):
            examples = [reader.with_matches(example, unlabelled) for example in examples]
        samples = augmented(examples, lesson.declarations, self._trainer.copies(len(lesson.examples)), lesson.seed)
        sentences = [reader(sample) for sample in reporting(samples, part(progress, 0, 0.2))]
        scorer = self._fit(reader.tags, sentences, part(progress, 0.2, 1))
        # An intent is told without the hints that depend on it, or on lists.
        labelled = [s for s in samples if s.example.intent is not None and s.weight > 0.15]
        utterances = [reader(Sample(s.example, knows_lists=False, knows_intent=False)).utterance for s in labelled]
        intents = fit_intents(utterances, labelled) if labelled else None
        return Tagger(scorer, self._trainer.usual_temperature, reader.trunk, intents, reader.lexicon)

    def calibrated(self, progress: Progress = silent) -> Tagger:
        """Fitted to all examples, with temperatures from those held out of other fits."""
        examples = self._lesson.examples
        splits = calibration.folds(examples, self._lesson.seed) if self._lesson.calibrated else []
        step = 1 / (len(splits) + 1)
        held_out = [
            HeldOut.of(self.fit(kept, part(progress, fold * step, (fold + 1) * step)), held)
            for fold, (kept, held) in enumerate(splits)
        ]
        tagger = self.fit(examples, part(progress, 1 - step, 1))
        if tagger.intents:
            tagger = replace(
                tagger, intents=replace(tagger.intents, temperature=calibration.intent_temperature(held_out))
            )
        return replace(tagger, temperature=calibration.span_temperature(held_out, self._trainer.usual_temperature))
