"""Collects checked examples and declarations from any source, with every fault and warning and where it was."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, Protocol, TypeVar, cast

from pydantic import ValidationError

from models.errors import Fault, InvalidInputError, quote
from models.schema.checks import checked, describe_errors
from models.schema.declarations import Declaration
from models.schema.declaring import Declaring, check_pattern
from models.schema.examples import Example, Span
from models.schema.limits import LimitError, Limits
from models.schema.markup import NEAR_MARKUP
from models.schema.warnings import Warnings
from models.text.tokens import tokenize


class Pending(Protocol):
    """What a format can settle only when all files are read."""

    def settle(self, reading: "Reading") -> None: ...


Kind = TypeVar("Kind", bound=Pending)
Entry = TypeVar("Entry")


class Reading:
    def __init__(self, limits: Limits, file: str = "", known_slots: Iterable[str] = ()) -> None:
        self.limits = limits
        self.file = file  # Named in each place.
        self.known_slots = set(known_slots)  # Those that the domain has already.
        self.examples: list[Example] = []
        self.warnings = Warnings()
        self.where = ""
        self._places: list[str] = []
        self._declaring = Declaring()
        self._faults: list[Fault] = []
        self._pending: dict[object, Pending] = {}
        self._slots: set[str] = set()
        self._intents: set[str] = set()
        self._words = 0

    def counted(self, entries: Iterable[Entry]) -> list[Entry]:
        """Refuses too many examples before any is read, since counting them is far quicker."""
        listed = list(islice(entries, self.limits.examples + 1))
        self.limits.check(examples=len(listed))
        return listed

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Reads one entry. If that fails, the fault is noted and reading goes on."""
        self.where = place = f"{self.file}, {where}" if self.file else where
        try:
            yield
        except LimitError:
            raise
        except InvalidInputError as error:
            self._faults.append(Fault(place, error.code, error.detail))
        except ValidationError as error:
            self._faults += describe_errors(error.errors(), place)
        self.limits.check(examples=len(self.examples) + len(self._faults))

    def checked(self, example: Example) -> Example:
        return checked(example, self.limits.text_chars)

    def add(self, example: Example, values: Mapping[Span, str | None] | None = None) -> Example:
        """`values` says what spans stand for, which declares synonyms."""
        stored = self.checked(example)
        for span, value in (values or {}).items():
            if value and value != example.value(span).strip():
                self.declare(span.slot, Declaration({value: [example.value(span)]}))
        self._slots.update(span.slot for span in stored.spans)
        self._intents.update(filter(None, [stored.intent]))
        self.limits.check(slots=len(self._slots), intents=len(self._intents))
        self._words = self.limits.add_words(self._words, stored.text)
        self.examples.append(stored)
        self._places.append(self.where)
        return stored

    def declare(self, slot: str, declaration: Declaration) -> None:
        self.limits.check(list_values=len(declaration.values), patterns=len(declaration.patterns))
        for pattern in declaration.patterns:
            check_pattern(pattern)
        self._declaring.add(slot, declaration)
        self.limits.check(list_values=self._declaring.phrases, patterns=self._declaring.patterns)

    @property
    def declarations(self) -> dict[str, Declaration]:
        return self._declaring.declarations()

    def pending(self, kind: Callable[[], Kind]) -> Kind:
        return cast(Kind, self._pending.setdefault(kind, kind()))

    def warn(self, message: str, about: str = "", count: int = 1) -> None:
        if count:
            self.warnings.add(message, f"{self.where} {quote(about)}" if about else self.where, count)

    def finish(self) -> "Reading":
        """Raises with every fault, if there was any."""
        self.file = ""  # Pending places already name theirs.
        while self._pending:
            self._pending.popitem()[1].settle(self)
        if self._faults:
            raise InvalidInputError.listing("invalid_examples", self._faults)
        return self

    def for_training(self) -> "Reading":
        """Keeps the last labels of each text and context, and warns of what will be learned otherwise."""
        latest: dict[tuple[str, tuple[str, ...]], tuple[Example, str]] = {}
        for example, where in zip(self.examples, self._places, strict=True):
            if (key := example.key) in latest:
                same = latest[key][0] == example
                message = "Repeated examples, stored once" if same else "Texts labelled two ways; the later counts"
                self.warnings.add(message, f"{latest[key][1]} and {where} {quote(example.text)}")
            latest[key] = example, where
            if NEAR_MARKUP.search(example.text):
                self.warnings.add(
                    "Texts with something like markup, read as plain words", f"{where} {quote(example.text)}"
                )
            for span in _cutting_words(example):
                place = f"{where} {quote(example.value(span))} in {quote(example.text)}"
                self.warnings.add("Labels that cut a word, learned as the whole word", place)
        self.examples = [example for example, _ in latest.values()]
        self._places = [where for _, where in latest.values()]
        return self

    def slot_counts(self) -> dict[str, int]:
        return dict(sorted(Counter(span.slot for example in self.examples for span in example.spans).items()))

    def report(self, format_name: str) -> dict[str, Any]:
        return {
            "format": format_name,
            "examples": len(self.examples),
            "slots": self.slot_counts(),
            "intents": Counter(example.intent for example in self.examples if example.intent is not None),
            "declared": sorted(self.declarations),
            "warnings": self.warnings.lines(),
        }


def _cutting_words(example: Example) -> list[Span]:
    if not example.spans:
        return []
    starts, ends = map(set, zip(*tokenize(example.text).bounds, strict=True))
    return [span for span in example.spans if span.start not in starts or span.end not in ends]
