"""The fields of other tools' JSON."""

from collections.abc import Collection, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from models.schema.collector import Collector

_BOOKKEEPING = {"id", "idx", "index", "created_at", "updated_at", "lead_time", "annotator", "annotation_id"}


class Camel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


def warn_of_others(row: Mapping[str, Any], known: Collection[str], collector: Collector) -> None:
    others = [
        key for key, value in row.items() if value and not (key in known or key in _BOOKKEEPING or key[:1] == "_")
    ]
    collector.warn("Other fields, left out", ", ".join(others), len(others))


def one_intent(categories: Collection[str], collector: Collector) -> str | None:
    if len(categories) > 1:
        collector.warn("Texts with several categories, left without an intent", ", ".join(categories))
        return None
    return next(iter(categories), None) or None
