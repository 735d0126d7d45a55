"""The `tokens` format: JSON rows of `tokens` with `ner_tags`, as Hugging Face's datasets have them."""

from collections.abc import Mapping
from posixpath import dirname
from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from models.errors import InvalidInputError
from models.schema.collector import Collector
from training.formats.document import Document
from training.formats.fields import warn_of_others
from training.formats.folder import Folder
from training.formats.tags import add_tagged

_TOKENS = ("tokens", "words")
_TAGS = ("ner_tags", "ner", "slot_tags", "slot_labels", "tags", "labels", "slots")
_INFO = "dataset_info.json"


class _Row(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    tokens: list[str] = Field(validation_alias=AliasChoices(*_TOKENS))
    tags: list[str] = Field(validation_alias=AliasChoices(*_TAGS))
    intent: str | None = None


class _Feature(BaseModel):
    """A `ClassLabel` has `names`, and a list of them has that as its `feature`."""

    names: list[str] = []
    feature: "_Feature | None" = None


class _Info(BaseModel):
    features: dict[str, _Feature | list[_Feature]] | None = None

    def names_by_column(self) -> dict[str, list[str]]:
        items = {
            key: each[0] if isinstance(each, list) else each for key, each in (self.features or {}).items() if each
        }
        return {key: names for key, item in items.items() if (names := (item.feature or item).names)}


def fits(document: Document) -> bool:
    return any(isinstance(row, dict) and _is_flat(row, _TOKENS) and _is_flat(row, _TAGS) for row in document.first_rows)


def fits_folder(folder: Folder) -> bool:
    return bool(folder.names(_INFO))


def read_folder(folder: Folder, collector: Collector) -> None:
    """A dataset's info names the numbers in the files beside it."""
    names = {}
    for path in folder.names(_INFO):
        with folder.taking(path, collector) as document, collector.at("file"):
            names[dirname(path)] = _Info.model_validate(document.json).names_by_column()
    for path in folder.names("*.json", "*.jsonl"):
        if names.get(dirname(path)) and _has_rows(folder.data(path)):
            with folder.taking(path, collector) as document:
                read(document, collector, names[dirname(path)])


def read(document: Document, collector: Collector, names: Mapping[str, list[str]] | None = None) -> None:
    for where, parse in collector.counted(document.rows()):
        with collector.at(where):
            fields = parse()
            if names and isinstance(fields, dict):
                fields |= {
                    key: _named(fields[key], names[key]) for key in (*_TAGS, "intent") if key in names and key in fields
                }
            row = _Row.model_validate(fields)
            if row.tags and all(tag.isdigit() for tag in row.tags):
                detail = (
                    "The tags are numbers, and the file does not say what they stand for. Write their names, such as "
                    f"B-city, or give a folder with the file and its `{_INFO}`."
                )
                raise InvalidInputError("invalid_tag", detail)
            collector.warn("Rows with no text, left out", count=not row.tokens)
            text = _own_text(fields.get("text"), row.tokens)
            add_tagged(row.tokens, row.tags, row.intent, collector, text)
            used = [next(key for key in keys if key in fields) for keys in (_TOKENS, _TAGS)]
            warn_of_others(fields, [*used, "intent", "text"] if text else [*used, "intent"], collector)


def _own_text(text: object, tokens: list[str]) -> str | None:
    """A row's `text` keeps the spacing that its tokens lost. It is of no use once they differ in more than that."""
    return text if isinstance(text, str) and "".join(text.split()) == "".join(tokens) else None


def _has_rows(data: bytes) -> bool:
    try:
        return fits(Document(data))
    except InvalidInputError:
        return False  # Reading it alone will name the fault, and the file.


def _named(value: Any, names: list[str]) -> Any:
    """-1 is Hugging Face's mark of a label that is withheld."""
    if isinstance(value, list):
        return [_named(each, names) or "_" if isinstance(each, int) else each for each in value]
    if not isinstance(value, int):
        return value
    if not -1 <= value < len(names):
        raise InvalidInputError("invalid_tag", f"`{_INFO}` has no name for the label {value}. It has {len(names)}.")
    return None if value == -1 else names[value]


def _is_flat(row: dict[str, object], keys: tuple[str, ...]) -> bool:
    items = next((row[key] for key in keys if key in row), None)
    return isinstance(items, list) and bool(items) and isinstance(items[0], str | int)
