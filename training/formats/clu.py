"""The `clu` format: a project of Azure's conversational language understanding, or a bare list of its utterances."""

from typing import Any, Literal

from pydantic import Field

from models.schema.checks import check_text
from models.schema.collector import Collector
from models.schema.declarations import Declaration
from models.schema.examples import Example, Span
from training.formats.document import Document
from training.formats.luis import Camel
from training.formats.offsets import from_units, in_either_unit, leaves

_ENCODINGS = {"Utf16CodeUnit": "utf-16-le", "Utf8CodeUnit": "utf-8", "UnicodeCodePoint": "utf-32-le"}


class _Label(Camel):
    category: str
    offset: int
    length: int


class _Utterance(Camel):
    text: str
    intent: str | None = None
    dataset: str | None = None
    entities: list[_Label] | None = None


class _Synonyms(Camel):
    values: list[str]


class _Sublist(Camel):
    list_key: str
    synonyms: list[_Synonyms] = Field([])


class _Expression(Camel):
    regex_pattern: str


class _Component(Camel):
    sublists: list[_Sublist] = Field([])
    expressions: list[_Expression] = Field([])


class _Entity(Camel):
    category: str
    listed: _Component | None = Field(None, alias="list")
    regex: _Component | None = None
    prebuilts: list[Any] | None = None
    required_components: list[str] | None = None


class _Assets(Camel):
    utterances: list[Any] = Field([])
    entities: list[_Entity] = Field([])


class _Project(Camel):
    assets: _Assets
    string_index_type: Literal["Utf16CodeUnit", "Utf8CodeUnit", "UnicodeCodePoint"] | None = None


def fits(document: Document) -> bool:
    rows = (row for row in document.first_rows if isinstance(row, dict))
    return (
        "assets" in document.top
        or "category" in document.label_keys
        or any({"text", "language", "intent"} <= row.keys() for row in rows)
    )


def read(document: Document, collector: Collector) -> None:
    with collector.at("file"):
        bare = "assets" not in document.top
        project = _Project.model_validate(
            {"assets": {"utterances": [parse() for _, parse in document.rows()]}} if bare else document.top
        )
        for index, entry in enumerate(collector.counted(project.assets.utterances)):
            with collector.at(f"utterances[{index}]"):
                _read_utterance(_Utterance.model_validate(entry), project.string_index_type, collector)
        for index, entity in enumerate(project.assets.entities):
            with collector.at(f"entities[{index}]"):
                _declare(entity, collector)


def _read_utterance(utterance: _Utterance, units: str | None, collector: Collector) -> None:
    if (utterance.dataset or "").lower() == "test":
        collector.warn("Utterances of the Test dataset, left out")
        return
    check_text(text := utterance.text, collector.limits.text_chars)
    spans = [Span(label.offset, label.offset + label.length, label.category) for label in utterance.entities or ()]
    if not text.isascii():
        spans = from_units(text, spans, _ENCODINGS[units]) if units else in_either_unit(text, spans, collector)
    collector.add(Example(text, leaves(text, spans, collector), intent=utterance.intent or None))


def _declare(entity: _Entity, collector: Collector) -> None:
    collector.warn("Prebuilt components, left out", entity.category, len(entity.prebuilts or ()))
    sublists = entity.listed.sublists if entity.listed else []
    values = {each.list_key: [value for synonyms in each.synonyms for value in synonyms.values] for each in sublists}
    patterns = [expression.regex_pattern for expression in entity.regex.expressions] if entity.regex else []
    if values or patterns:
        closed = bool({"list", "regex"} & set(entity.required_components or ()))
        collector.declare(entity.category, Declaration(values, patterns, closed))
