"""The `rasa` format: YAML of Rasa 2 and 3."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from models.errors import InvalidInputError, quote
from models.schema.collector import Collector
from models.schema.dataset import Dataset
from models.schema.declarations import Declaration, Declarations
from models.schema.limits import UNLIMITED
from models.schema.warnings import Warnings
from training.formats.document import Document
from training.formats.markup_lines import on_one_line
from training.formats.rasa.features import Feature, Features
from training.formats.rasa.markup import read_line, write_line
from training.formats.yaml_tree import Text, place_of, yaml_documents

_KINDS = ("intent", "synonym", "lookup", "regex")
_USUAL_INTENT = "inform"


def fits(document: Document) -> bool:
    return document.has_line(
        r"""["']?(nlu|stories|rules|responses|pipeline|intents|flows)["']?:[ \t]*($|#|\[)"""
        r"""|version: *["']?[23]\.\d|- intent: .*\n +examples:"""
    )


def read(document: Document, collector: Collector) -> None:
    for top in filter(None, yaml_documents(document.text)):
        with collector.at(place_of(top)):
            if not isinstance(top, dict):
                raise _invalid("Rasa's training data starts with `nlu:`. Add that line above the items.")
            for key, content in top.items():
                with collector.at(place_of(key)):
                    if key == "nlu":
                        _read_items(content, collector)
                    elif key != "version":
                        collector.warn("Sections that are not NLU data, left out", key)


def write(dataset: Dataset, warnings: Warnings) -> str:
    warnings.lost(dataset, kept=["intents", "declarations", "groups"])
    declarations = dataset.declarations
    by_intent = defaultdict(list)
    for example in dataset.examples:
        if example.intent is None:
            warnings.add(f"Examples without an intent, written under `{_USUAL_INTENT}`", quote(example.text))
        if line := write_line(on_one_line(example, warnings), declarations):
            by_intent[example.intent or _USUAL_INTENT].append(line)
        else:
            warnings.add("Examples left out, because their text reads as markup", quote(example.text))
    items = [_item("intent", intent, lines) for intent, lines in by_intent.items()]
    for slot, declaration in declarations.items():
        items += [_item("lookup", slot, declaration.values), _item("regex", slot, declaration.patterns)]
        items += [_item("synonym", value, synonyms) for value, synonyms in declaration.values.items()]
    text = 'version: "3.1"\nnlu:\n' + "".join(items)
    for slot in _changed(text, declarations):
        warnings.add(
            "Slots whose declarations change: Rasa has no closed slots, types or descriptions, and shares synonyms",
            quote(slot),
        )
    return text


def _read_items(items: object, collector: Collector) -> None:
    if not isinstance(items, list) and items:
        raise _invalid("`nlu` is a list. Start each item with a dash, as in `- intent: greet`.")
    features, items = collector.pending(Features), items if isinstance(items, list) else []
    blocks = (item.get("examples") for item in items if isinstance(item, dict) and "intent" in item)
    collector.counted(line for block in blocks for line in _lines(block, Collector(UNLIMITED)))
    for item in items:
        with collector.at(place_of(item)):
            kinds = [kind for kind in _KINDS if isinstance(item, dict) and kind in item]
            if len(kinds) != 1 or not isinstance(item[kinds[0]], str):
                raise _invalid(f"An item has one of {', '.join(_KINDS)}, with a name, and then `examples`.")
            kind, name, where = kinds[0], str(item[kinds[0]]), collector.where
            for key in item.keys() - {kind, "examples"}:
                collector.warn("Metadata and unknown keys, left out", key)
            lines = list(_lines(item.get("examples"), collector))
            if not lines:
                collector.warnings.add("Items without examples", where)
            if kind != "intent":
                chosen = {"synonym": features.synonyms, "lookup": features.lookups, "regex": features.regexes}[kind]
                if lines:
                    chosen.append(Feature(where, name, [line for _, line in lines]))
                continue
            for number, line in lines:
                with collector.at(f"line {number}"):
                    read_line(line, name, collector)


def _lines(examples: object, collector: Collector) -> Iterator[tuple[int, str]]:
    """From a block of `- ` lines, or a list of `text:` items."""
    if isinstance(examples, Text):
        for number, line in enumerate(map(str.strip, examples.split("\n")), examples.line):
            if line.startswith("-") and line[1:].strip():
                yield number, line[1:].strip()
            elif line:
                with collector.at(f"line {number}"):
                    collector.warn("Lines that are not a dash and an example, left out", line)
        return
    for item in examples if isinstance(examples, list) else filter(None, [examples]):
        with collector.at(place_of(item)):
            text = item.get("text") if isinstance(item, dict) else item
            if not isinstance(text, Text):
                raise _invalid("This example is not plain text to YAML. Write `examples: |` above the lines.")
            if isinstance(item, dict) and len(item) > 1:
                collector.warn("Metadata and unknown keys, left out")
            yield text.line, text.strip()


def _item(kind: str, name: str, lines: Iterable[str]) -> str:
    body = "".join(f"    - {' '.join(line.splitlines())}\n" for line in lines)
    return body and f"- {kind}: {json.dumps(name, ensure_ascii=False)}\n  examples: |\n{body}"


def _changed(text: str, declarations: Declarations) -> list[str]:
    """The slots whose declarations do not come back from the text as they were."""
    if not declarations:
        return []
    collector = Collector(UNLIMITED)
    with suppress(InvalidInputError):
        read(Document(text.encode()), collector)
        collector.finish()
    again, empty = collector.declarations, Declaration()
    return sorted(slot for slot in {*again, *declarations} if again.get(slot, empty) != declarations.get(slot, empty))


def _invalid(detail: str) -> InvalidInputError:
    return InvalidInputError("invalid_value", detail)
