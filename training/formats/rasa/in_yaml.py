"""The `rasa` format: YAML of Rasa 2 and 3."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from models.errors import InvalidInputError, quote
from models.schema.collector import Reading
from models.schema.declarations import Declaration, Declarations
from models.schema.examples import Example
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


def read(document: Document, reading: Reading) -> None:
    for top in filter(None, yaml_documents(document.text)):
        with reading.at(place_of(top)):
            if not isinstance(top, dict):
                raise _invalid("Rasa's training data starts with `nlu:`. Add that line above the items.")
            for key, content in top.items():
                with reading.at(place_of(key)):
                    if key == "nlu":
                        _read_items(content, reading)
                    elif key != "version":
                        reading.warn("Sections that are not NLU data, left out", key)


def write(examples: Sequence[Example], declarations: Declarations, warnings: Warnings) -> str:
    warnings.no_place_for(examples, {})
    by_intent = defaultdict(list)
    for example in examples:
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
    for slot in _changed(text, declarations) if declarations else ():
        warnings.add("Slots whose declarations change: Rasa has no closed slots, and shares synonyms", quote(slot))
    return text


def _read_items(items: object, reading: Reading) -> None:
    if not isinstance(items, list) and items:
        raise _invalid("`nlu` is a list. Start each item with a dash, as in `- intent: greet`.")
    features, items = reading.pending(Features), items if isinstance(items, list) else []
    blocks = (item.get("examples") for item in items if isinstance(item, dict) and "intent" in item)
    reading.counted(line for block in blocks for line in _lines(block, Reading(UNLIMITED)))
    for item in items:
        with reading.at(place_of(item)):
            kinds = [kind for kind in _KINDS if isinstance(item, dict) and kind in item]
            if len(kinds) != 1 or not isinstance(item[kinds[0]], str):
                raise _invalid(f"An item has one of {', '.join(_KINDS)}, with a name, and then `examples`.")
            kind, name, where = kinds[0], str(item[kinds[0]]), reading.where
            for key in item.keys() - {kind, "examples"}:
                reading.warn("Metadata and unknown keys, left out", key)
            lines = list(_lines(item.get("examples"), reading))
            if not lines:
                reading.warnings.add("Items without examples", where)
            if kind != "intent":
                chosen = {"synonym": features.synonyms, "lookup": features.lookups, "regex": features.regexes}[kind]
                chosen += [Feature(where, name, [line for _, line in lines])] if lines else []
                continue
            for number, line in lines:
                with reading.at(f"line {number}"):
                    read_line(line, name, reading)


def _lines(examples: object, reading: Reading) -> Iterator[tuple[int, str]]:
    """From a block of `- ` lines, or a list of `text:` items."""
    if isinstance(examples, Text):
        for number, line in enumerate(map(str.strip, examples.split("\n")), examples.line):
            if line.startswith("-") and line[1:].strip():
                yield number, line[1:].strip()
            elif line:
                with reading.at(f"line {number}"):
                    reading.warn("Lines that are not a dash and an example, left out", line)
        return
    for item in examples if isinstance(examples, list) else filter(None, [examples]):
        with reading.at(place_of(item)):
            text = item.get("text") if isinstance(item, dict) else item
            if not isinstance(text, Text):
                raise _invalid("This example is not plain text to YAML. Write `examples: |` above the lines.")
            reading.warn("Metadata and unknown keys, left out", count=isinstance(item, dict) and len(item) > 1)
            yield text.line, text.strip()


def _item(kind: str, name: str, lines: Iterable[str]) -> str:
    body = "".join(f"    - {' '.join(line.splitlines())}\n" for line in lines)
    return body and f"- {kind}: {json.dumps(name, ensure_ascii=False)}\n  examples: |\n{body}"


def _changed(text: str, declarations: Declarations) -> list[str]:
    """The slots whose declarations do not come back from the text as they were."""
    reading = Reading(UNLIMITED)
    with suppress(InvalidInputError):
        read(Document(text.encode()), reading)
        reading.finish()
    again, empty = reading.declarations, Declaration()
    return sorted(slot for slot in {*again, *declarations} if again.get(slot, empty) != declarations.get(slot, empty))


def _invalid(detail: str) -> InvalidInputError:
    return InvalidInputError("invalid_value", detail)
