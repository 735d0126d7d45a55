"""Defines the tagger that the library gives its users."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import repeat
from pathlib import Path
from typing import Any, TypeVar

from pydantic_core import to_json

from slotsmith.client import Answer, Report, Utterance
from slotsmith.client.from_json import decode, loads
from slotsmith.client.to_json import time_context
from slotsmith.library.inputs import Examples, File, read_examples
from slotsmith.library.progress_bar import progress_bar
from slotsmith.models.answers import Thresholds, tagged
from slotsmith.models.encoded_text import Query, encode_in_chunks
from slotsmith.models.errors import InvalidInputError
from slotsmith.models.schema.checks import check_text
from slotsmith.models.schema.dataset import Dataset
from slotsmith.models.schema.limits import UNLIMITED
from slotsmith.models.slot_types import TimeContext
from slotsmith.models.tagger import Parse
from slotsmith.training.bundle import Bundle, read_bundle, write_bundle
from slotsmith.training.evaluation.cases import cases_of, compare_trials, try_cases
from slotsmith.training.evaluation.reports import report_of
from slotsmith.training.intake.collector import Collector
from slotsmith.training.teaching.needs import DEFAULT_COUNT, needs_of
from slotsmith.training.teaching.outline import Outline
from slotsmith.training.teaching.prompts import whole_prompt

Result = TypeVar("Result")
_NO_DOMAIN, _VERSION = "", 1
_MOST_BUNDLE_BYTES = 2**32


class Tagger:
    """Tags texts for one trained domain. It never changes, so threads may share it, and it can be pickled."""

    def __init__(self, bundle: Bundle) -> None:
        assert bundle.trained
        self._bundle, (self._model, self._artifact, self.warnings) = bundle, bundle.trained

    @property
    def slots(self) -> list[str]:
        return list(self._model.slots)

    @property
    def intents(self) -> list[str]:
        return list(self._artifact.manifest.intents)

    @property
    def dataset(self) -> Dataset:
        """Holds all that it was trained on."""
        return replace(self._bundle.dataset, choices=self._bundle.choices.stored())

    def prompt(self, *, count: int = DEFAULT_COUNT, intents: Sequence[str] | None = None) -> str:
        """Gives a request for more examples, for any chat. Its reply, saved as a file, is one that `train` reads."""
        outline = Outline(self.dataset)
        return whole_prompt(outline, needs_of(outline, count, only=intents))

    def tag(
        self,
        text: str,
        *,
        expected_slots: Sequence[str] | None = None,
        now: datetime | str | None = None,
        timezone: str | None = None,
        locale: str | None = None,
        min_confidence: float = 0.0,
        min_intent_confidence: float = 0.0,
    ) -> Answer:
        """Answers as `POST /tag` does."""
        [answer] = self.tag_batch(
            [Utterance(text, expected_slots=expected_slots)],
            now=now,
            timezone=timezone,
            locale=locale,
            min_confidence=min_confidence,
            min_intent_confidence=min_intent_confidence,
            progress=False,
        )
        return answer

    def tag_batch(
        self,
        utterances: Iterable[str | Utterance],
        *,
        now: datetime | str | None = None,
        timezone: str | None = None,
        locale: str | None = None,
        min_confidence: float = 0.0,
        min_intent_confidence: float = 0.0,
        progress: bool = True,
    ) -> list[Answer]:
        """Answers each text as `tag` would, in order, and faster."""
        queries = as_queries(utterances)
        thresholds = Thresholds(min_confidence, min_intent_confidence)
        parses = self._parse(queries, TimeContext(**time_context(now, timezone, locale)), progress)
        return [
            _as_client_gives(Answer, {**tagged(_NO_DOMAIN, _VERSION, query.text, parse, thresholds), "id": query.id})
            for query, parse in zip(queries, parses, strict=True)
        ]

    def evaluate(
        self,
        examples: Examples,
        *,
        format: str | None = None,
        by_model: bool = False,
        now: datetime | str | None = None,
        timezone: str | None = None,
        locale: str | None = None,
        progress: bool = True,
    ) -> Report:
        """Scores the tagger on labelled examples, as `POST /domains/{name}/evaluate` does."""
        known = dict(zip(self.slots, repeat(None))) | dict(self._model.roles)
        collector = read_examples(Collector(UNLIMITED, known_slots=known, held=self.dataset), examples, format).finish()
        indices = collector.for_scoring(by_model=by_model)
        if not (cases := cases_of(collector)):
            raise InvalidInputError("nothing_to_score", "There are no `examples`. Give labelled sentences to score.")
        trials = []
        with progress_bar("tagging", progress) as done:
            for trial in try_cases(self._model, cases, TimeContext(**time_context(now, timezone, locale))):
                trials.append(trial)
                done(len(trials) / len(cases))
        report = report_of(_NO_DOMAIN, _VERSION, collector.examples, compare_trials(cases, trials), indices)
        return _as_client_gives(Report, {**report, "warnings": collector.warnings.lines()})

    def save(self, path: File) -> None:
        """Writes a bundle, which `load` and the service both take. It holds the examples too."""
        Path(path).write_bytes(self._to_bytes())

    def __reduce__(self) -> tuple[Callable[[bytes], "Tagger"], tuple[bytes]]:
        return _unpickled, (self._to_bytes(),)

    def __repr__(self) -> str:
        return f"<slotsmith.Tagger: {self._bundle.choices.engine}, slots {self.slots}, intents {self.intents}>"

    def _to_bytes(self) -> bytes:
        return write_bundle(self._bundle.dataset, self._bundle.choices, self._artifact.to_bytes(), self._bundle.trunk)

    def _parse(self, queries: Sequence[Query], context: TimeContext, progress: bool) -> list[Parse]:
        parses, reference = [], context.reference(self._model.types)
        with progress_bar("tagging", progress) as report:
            for chunk in encode_in_chunks(queries, self._model.trunk):
                parses += self._model.answers(chunk, reference)
                report(len(parses) / len(queries))
        return parses


def as_queries(utterances: Iterable[str | Utterance]) -> list[Utterance]:
    if isinstance(utterances, str):
        raise TypeError("`utterances` is a list of texts. For one text, call `tag`.")
    return [_checked(each, index) for index, each in enumerate(utterances)]


def bundle_of(data: bytes) -> Bundle:
    return read_bundle(data, UNLIMITED, _MOST_BUNDLE_BYTES)


def _unpickled(data: bytes) -> Tagger:
    return Tagger(bundle_of(data))


def _checked(given: str | Utterance, index: int) -> Utterance:
    utterance = given if hasattr(given, "text") and not isinstance(given, str) else Utterance(given)
    if not isinstance(utterance.text, str):
        raise TypeError(f"Text {index} is {utterance.text!r:.80}, which is no string.")
    if isinstance(utterance.expected_slots, str):
        raise TypeError("`expected_slots` is a list of names.")
    try:
        check_text(utterance.text, UNLIMITED.text_chars)
    except InvalidInputError as error:
        raise InvalidInputError(error.code, f"Text {index}: {error.detail}") from None
    return utterance


def _as_client_gives(kind: type[Result], content: dict[str, Any]) -> Result:
    return decode(kind, loads(to_json(content)))
