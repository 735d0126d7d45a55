"""The `luis` format: an exported app, or a bare list of its utterances."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from models.schema.collector import Collector
from models.schema.declarations import Declaration
from models.schema.examples import Example, Span
from training.formats.document import Document
from training.formats.offsets import in_either_unit, leaves

_LEFT_OUT = {
    "Prebuilt entities": ("prebuiltEntities", "bing_entities"),
    "Phrase lists": ("phraselists", "model_features"),
    "Patterns and their entities": ("patterns", "patternAnyEntities"),
    "Regex features": ("regex_features",),
}


class Camel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Label(Camel):
    entity: str
    start_pos: int
    end_pos: int  # Inclusive.
    role: str | None = None
    children: list["_Label"] | None = None


class _Utterance(Camel):
    text: str
    intent: str | None = None
    entities: list[_Label] | None = None


class _Sublist(Camel):
    canonical_form: str
    synonyms: list[str] | None = Field(None, alias="list")


class _Entity(Camel):
    name: str
    roles: list[str] | None = None
    sub_lists: list[_Sublist] = Field([])
    regex_pattern: str | None = None


class _App(Camel):
    utterances: list[Any]
    closed_lists: list[_Entity] = Field([])
    regex_entities: list[_Entity] = Field([], alias="regex_entities")


def fits(document: Document) -> bool:
    return "luis_schema_version" in document.top or "utterances" in document.top or "startPos" in document.label_keys


def read(document: Document, collector: Collector) -> None:
    with collector.at("file"):
        app = _App.model_validate(document.top or {"utterances": [parse() for _, parse in document.rows()]})
        for kind, keys in _LEFT_OUT.items():
            for key in keys:
                if isinstance(items := document.top.get(key), list):
                    collector.warn(f"{kind}, left out", key, len(items))
        utterances = {}
        for index, entry in enumerate(collector.counted(app.utterances)):
            with collector.at(where := f"utterances[{index}]"):
                utterances[where] = _Utterance.model_validate(entry)
        _tell_children_apart([label for utterance in utterances.values() for label in utterance.entities or ()])
        for where, utterance in utterances.items():
            with collector.at(where):
                spans = in_either_unit(utterance.text, list(_spans(utterance.entities or (), collector)), collector)
                collector.add(
                    Example(utterance.text, leaves(utterance.text, spans, collector), intent=utterance.intent or None)
                )
        labelled = collector.slot_counts()
        for entity in (*app.closed_lists, *app.regex_entities):
            with collector.at(f"entity {entity.name[:128]!r}"):
                _declare(entity, labelled, collector)


def _tell_children_apart(labels: Sequence[_Label]) -> None:
    """Where two parents have a child of one name, as `From` and `To` have a `City`, it becomes `Parent::child`."""
    while pairs := [(label.entity, child) for label in labels for child in label.children or ()]:
        parents = Counter(name for _, name in {(parent, child.entity) for parent, child in pairs})
        for parent, child in pairs:
            child.entity = f"{parent}::{child.entity}" if parents[child.entity] > 1 else child.entity
        labels = [child for _, child in pairs]


def _spans(labels: Sequence[_Label], collector: Collector) -> Iterator[Span]:
    """Each before its children."""
    for label in labels:
        slot = f"{label.entity}.{label.role}" if label.role else label.entity
        if label.role:
            collector.declare(slot, Declaration(role=label.role))
        if "::" in slot:
            collector.warn("Labels of hierarchical entities, whose slots are named `Parent::child`", slot)
        yield Span(label.start_pos, label.end_pos + 1, slot)
        yield from _spans(label.children or (), collector)


def _declare(entity: _Entity, labelled: dict[str, int], collector: Collector) -> None:
    """LUIS finds these by matching alone, so its examples leave them unlabelled, except for their roles."""
    values = {sublist.canonical_form: sublist.synonyms or [] for sublist in entity.sub_lists}
    declaration = Declaration(values, [entity.regex_pattern] if entity.regex_pattern else [], closed=True)
    roles = {slot: role for role in entity.roles or () if (slot := f"{entity.name}.{role}") in labelled}
    for slot, role in roles.items():
        collector.declare(slot, replace(declaration, role=role))
    if values or entity.regex_pattern:
        collector.declare(entity.name, declaration)
