"""An evaluation as the API reports it."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from models.schema.examples import Example, Span
from training.evaluation.scores import Evaluation, Kind, Score

MOST_MISTAKES = 5000  # Each repeats its text.


class Scores(TypedDict):
    f1: float
    precision: float
    recall: float
    support: int


class Labelled(TypedDict):
    slot: str
    start: int
    end: int
    text: str


class MistakeView(TypedDict):
    example: Annotated[int, Field(description="Its index in the request or, in a cross-validation, its id.")]
    text: str
    kind: Kind
    expected: Annotated[Labelled | str | None, Field(description="A span, or the name of an intent.")]
    predicted: Labelled | str | None


class Confusion(TypedDict):
    expected: str
    predicted: str
    count: int


class Report(Scores):
    domain: str
    version: int | None
    slots: dict[str, Scores]
    intent_accuracy: float | None
    confusions: list[Confusion]
    mistakes: list[MistakeView]


def report_of(
    name: str, version: int | None, examples: Sequence[Example], evaluation: Evaluation, ids: Sequence[int]
) -> Report:
    def shown(index: int, label: Span | str | None) -> Labelled | str | None:
        if isinstance(label, Span):
            return {"slot": label.slot, "start": label.start, "end": label.end, "text": examples[index].value(label)}
        return label

    return {
        "domain": name,
        "version": version,
        **_scores(evaluation.overall),
        "slots": {slot: _scores(score) for slot, score in sorted(evaluation.slots.items())},
        "intent_accuracy": evaluation.intents.recall if evaluation.intents.support else None,
        "confusions": [
            {"expected": a, "predicted": b, "count": n} for (a, b), n in evaluation.confusions().most_common()
        ],
        "mistakes": [
            {
                "example": ids[index],
                "text": examples[index].text,
                "kind": kind,
                "expected": shown(index, gold),
                "predicted": shown(index, found),
            }
            for index, kind, gold, found in evaluation.mistakes[:MOST_MISTAKES]
        ],
    }


def _scores(score: Score) -> Scores:
    return {"f1": score.f1, "precision": score.precision, "recall": score.recall, "support": score.support}
