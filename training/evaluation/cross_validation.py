"""Scores a domain on its own examples: each is tagged by a model that never saw it."""

from random import Random

from models.tagger import Parse
from training.engines.registry import TRAINERS
from training.evaluation.scores import Evaluation, compare_parses
from training.pipeline.dataset import Lesson
from training.pipeline.train import Course
from training.progress import Progress, part, silent

FOLDS = 5


def cross_validate(engine: str, lesson: Lesson, progress: Progress = silent) -> Evaluation:
    examples, course = lesson.examples, Course(TRAINERS[engine], lesson)
    order = Random(lesson.seed).sample(range(len(examples)), len(examples))
    order.sort(key=lambda index: examples[index].intent or "")  # Each fold gets its share of each intent.
    folds = min(FOLDS, len(examples))
    parses: dict[int, Parse] = {}
    for fold in range(folds):
        held = set(order[fold::folds])
        kept = [example for index, example in enumerate(examples) if index not in held]
        tagger = course.fit(kept, part(progress, fold / folds, (fold + 1) / folds))
        parses |= {index: tagger.parse(examples[index].text, examples[index].expected_slots) for index in held}
    return compare_parses(examples, [parses[index] for index in range(len(examples))])
