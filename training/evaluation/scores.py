"""Exact-span precision, recall and F1, as the CoNLL script computes them, and the kind of each mistake."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from models.schema.examples import Example, Span
from models.tagger import Parse, Query

Kind = Literal["missed", "spurious", "boundary", "wrong_slot", "wrong_intent"]


class Parser(Protocol):
    """A tagger, or a peer to compare it with."""

    def parse(self, queries: Iterable[Query]) -> list[Parse]: ...


@dataclass
class Score:
    correct: int = 0
    predicted: int = 0
    support: int = 0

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
    example: int  # Its index.
    kind: Kind
    expected: Span | str | None
    predicted: Span | str | None


@dataclass
class Evaluation:
    overall: Score = field(default_factory=Score)
    slots: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    intents: Score = field(default_factory=Score)
    mistakes: list[Mistake] = field(default_factory=list)

    def confusions(self) -> Counter[tuple[str, str]]:
        """How often a slot was taken for another."""
        pairs = ((mistake.expected, mistake.predicted) for mistake in self.mistakes if mistake.kind == "wrong_slot")
        return Counter((a.slot, b.slot) for a, b in pairs if isinstance(a, Span) and isinstance(b, Span))


def compare(examples: Iterable[Example], predictions: Iterable[Sequence[Span]]) -> Evaluation:
    evaluation = Evaluation()
    for index, (example, predicted) in enumerate(zip(examples, predictions, strict=True)):
        gold, found = set(example.spans), set(predicted)
        for span in gold | found:
            for score in (evaluation.overall, evaluation.slots[span.slot]):
                score.support += span in gold
                score.predicted += span in found
                score.correct += span in gold and span in found
        evaluation.mistakes += _mistakes(index, sorted(gold - found), sorted(found - gold))
    return evaluation


def compare_parses(examples: Sequence[Example], parses: Sequence[Parse]) -> Evaluation:
    """Intents count where an example has one and the tagger gives any."""
    evaluation = compare(examples, ([found.span for found in parse.slots] for parse in parses))
    for index, (example, parse) in enumerate(zip(examples, parses, strict=True)):
        if example.intent is not None and parse.intents:
            evaluation.intents.support += 1
            if (intent := parse.intents[0][0]) == example.intent:
                evaluation.intents.correct += 1
            else:
                evaluation.mistakes.append(Mistake(index, "wrong_intent", example.intent, intent))
    evaluation.mistakes.sort(key=lambda mistake: mistake.example)
    return evaluation


def evaluate(parser: Parser, examples: Sequence[Example]) -> Evaluation:
    return compare_parses(examples, parser.parse(examples))


def _mistakes(index: int, missed: list[Span], spurious: list[Span]) -> Iterator[Mistake]:
    """A missed span and a spurious one that overlap are one mistake."""
    for gold in missed:
        overlapping = [span for span in spurious if span.start < gold.end and gold.start < span.end]
        found = min(overlapping, key=lambda span: span.slot != gold.slot, default=None)
        if found:
            spurious.remove(found)
            yield Mistake(index, "boundary" if found.slot == gold.slot else "wrong_slot", gold, found)
        else:
            yield Mistake(index, "missed", gold, None)
    yield from (Mistake(index, "spurious", None, span) for span in spurious)
