"""Computes exact-span precision, recall and F1 as the CoNLL script does, and names the kind of each mistake."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from slotsmith.models.encoded_text import Query
from slotsmith.models.schema.examples import Example, ExpectedValues, Prediction, Span
from slotsmith.models.schema.out_of_scope import is_out_of_scope
from slotsmith.models.tagger import Parse
from slotsmith.training.evaluation.calls import Verdict

Kind = Literal["missed", "spurious", "boundary", "wrong_slot", "wrong_intent"]


class Parser(Protocol):
    """Parses queries. It is a tagger, or a peer to compare one with."""

    def parse(self, queries: Iterable[Query]) -> list[Parse]: ...


@dataclass
class Score:
    correct: int = 0
    predicted: int = 0
    support: int = 0

    def count(self, *, right: bool) -> None:
        self.support += 1
        self.correct += right

    @property
    def precision(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.support if self.support else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.predicted + self.support) if self.correct else 0.0


class Mistake(NamedTuple):
    example: int  # This is the example's index.
    kind: Kind
    expected: Span | str | None
    predicted: Span | str | None
    confidence: float | None = None  # This is the model's confidence in what it predicted.


class WrongValue(NamedTuple):
    example: int
    found: Prediction
    expected: str | dict[str, Any]


@dataclass
class Evaluation:
    overall: Score = field(default_factory=Score)
    slots: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    intents: Score = field(default_factory=Score)
    values: Score = field(default_factory=Score)  # This counts the found spans that have an expected value.
    groups: Score = field(default_factory=Score)  # This counts the grouped examples whose spans are all right.
    sentences: Score = field(default_factory=Score)  # An example counts here only if it is right in every way.
    mistakes: list[Mistake] = field(default_factory=list)
    wrong_values: list[WrongValue] = field(default_factory=list)
    wrong_groups: list[int] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)  # There is one for each example, if calls were judged.

    def confusions(self) -> Counter[tuple[str, str]]:
        """Counts how often each slot was taken for another."""
        pairs = ((mistake.expected, mistake.predicted) for mistake in self.mistakes if mistake.kind == "wrong_slot")
        return Counter((a.slot, b.slot) for a, b in pairs if isinstance(a, Span) and isinstance(b, Span))


def compare(examples: Iterable[Example], predictions: Iterable[Sequence[Span]]) -> Evaluation:
    evaluation = Evaluation()
    for index, (example, predicted) in enumerate(zip(examples, predictions, strict=True)):
        gold, found = {span.ungrouped for span in example.spans}, set(predicted)
        if unplaced := {each.slot for each in example.unplaced}:  # Nobody knows which words are right for these.
            found = {span for span in found if span in gold or span.slot not in unplaced}
        for span in gold | found:
            for score in (evaluation.overall, evaluation.slots[span.slot]):
                score.support += span in gold
                score.predicted += span in found
                score.correct += span in gold and span in found
        evaluation.mistakes += _mistakes(index, sorted(gold - found), sorted(found - gold))
    return evaluation


def compare_parses(
    examples: Sequence[Example], parses: Sequence[Parse], values: ExpectedValues | None = None
) -> Evaluation:
    """Scores the parses against their examples.

    An intent counts only if the example has one and the tagger gives any.
    """
    evaluation = compare(examples, ([found.span for found in parse.slots] for parse in parses))
    evaluation.mistakes = [_with_confidence(mistake, parses[mistake.example]) for mistake in evaluation.mistakes]
    wrong_spans = {mistake.example for mistake in evaluation.mistakes}
    for index, (example, parse) in enumerate(zip(examples, parses, strict=True)):
        if example.intent is not None and parse.intents:
            # A domain may refuse a text without having an intent for that.
            right = (intent := parse.intents[0][0]) == example.intent or (
                is_out_of_scope(example.intent) and not parse.calls
            )
            evaluation.intents.count(right=right)
            if not right:
                evaluation.mistakes.append(Mistake(index, "wrong_intent", example.intent, intent, parse.intents[0][1]))
        for found in parse.slots:
            if values and (expected := values.get((index, found.span))):
                evaluation.values.count(right=(right := has_value(example, found, expected)))
                if not right:
                    evaluation.wrong_values.append(WrongValue(index, found, expected))
        if example.has_groups and index not in wrong_spans:
            evaluation.groups.count(right=(right := _numbered(example.spans) == _numbered(parse.slots)))
            if not right:
                evaluation.wrong_groups.append(index)
    wrong = {mistake.example for mistake in evaluation.mistakes}.union(evaluation.wrong_groups)
    wrong.update(value.example for value in evaluation.wrong_values)
    evaluation.sentences = Score(correct=len(examples) - len(wrong), support=len(examples))
    evaluation.mistakes.sort(key=lambda mistake: mistake.example)
    return evaluation


def evaluate(parser: Parser, examples: Sequence[Example]) -> Evaluation:
    return compare_parses(examples, parser.parse(examples))


def _with_confidence(mistake: Mistake, parse: Parse) -> Mistake:
    return mistake._replace(confidence=next((f.confidence for f in parse.slots if f.span == mistake.predicted), None))


def has_value(example: Example, found: Prediction, expected: str | dict[str, Any]) -> bool:
    """Says whether the slot has the expected value.

    A text may match its resolution's value too, as "2" does for "two".
    """
    resolution = dict(found.resolution or {})
    if isinstance(expected, dict):
        return all(key in resolution and resolution[key] == value for key, value in expected.items())
    given = found.value or example.value(found.span), resolution.get("value", "")
    return expected.casefold() in (str(each).casefold() for each in given)


def _numbered(spans: Sequence[Span] | Sequence[Prediction]) -> list[int | None]:
    """Numbers the groups in order, so that their names do not matter."""
    numbers: dict[str, int] = {}
    return [None if span.group is None else numbers.setdefault(span.group, len(numbers)) for span in spans]


def _mistakes(index: int, missed: list[Span], spurious: list[Span]) -> Iterator[Mistake]:
    """Yields an example's mistakes. A missed span and a spurious one that overlap are one mistake."""
    for gold in missed:
        overlapping = [span for span in spurious if span.start < gold.end and gold.start < span.end]
        found = min(overlapping, key=lambda span: span.slot != gold.slot, default=None)
        if found:
            spurious.remove(found)
            yield Mistake(index, "boundary" if found.slot == gold.slot else "wrong_slot", gold, found)
        else:
            yield Mistake(index, "missed", gold, None)
    yield from (Mistake(index, "spurious", None, span) for span in spurious)
