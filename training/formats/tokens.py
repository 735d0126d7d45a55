"""The `tokens` format: JSON rows of `tokens` with `ner_tags`, as Hugging Face's datasets have them."""

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from models.errors import InvalidInputError
from models.schema.collector import Collector
from training.formats.document import Document
from training.formats.fields import warn_of_others
from training.formats.tags import add_tagged

_TOKENS = ("tokens", "words")
_TAGS = ("ner_tags", "ner", "slot_tags", "slot_labels", "tags", "labels", "slots")


class _Row(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    tokens: list[str] = Field(validation_alias=AliasChoices(*_TOKENS))
    tags: list[str] = Field(validation_alias=AliasChoices(*_TAGS))
    intent: str | None = None


def fits(document: Document) -> bool:
    return any(isinstance(row, dict) and _is_flat(row, _TOKENS) and _is_flat(row, _TAGS) for row in document.first_rows)


def read(document: Document, collector: Collector) -> None:
    for where, parse in collector.counted(document.rows()):
        with collector.at(where):
            row = _Row.model_validate(fields := parse())
            if row.tags and all(tag.isdigit() for tag in row.tags):
                detail = (
                    "The tags are numbers, and the file does not say what they stand for. Write their names, such as "
                    'B-city. A Hugging Face dataset has them in `features["ner_tags"].feature.names`.'
                )
                raise InvalidInputError("invalid_tag", detail)
            collector.warn("Rows with no text, left out", count=not row.tokens)
            add_tagged(row.tokens, row.tags, row.intent, collector)
            used = [next(key for key in keys if key in fields) for keys in (_TOKENS, _TAGS)]
            warn_of_others(fields, [*used, "intent"], collector)


def _is_flat(row: dict[str, object], keys: tuple[str, ...]) -> bool:
    items = next((row[key] for key in keys if key in row), None)
    return isinstance(items, list) and bool(items) and isinstance(items[0], str | int)
