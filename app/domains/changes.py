"""What a request asks of a domain, and what the domain holds afterwards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import regex

from app.domains.choices import Choices
from app.errors import NotFoundError
from models.errors import InvalidInputError, quote
from models.schema.data_warnings import data_warnings
from models.schema.declarations import Declaration, Declarations
from models.schema.examples import Example, slot_names
from models.schema.labels import labelled_values
from models.schema.limits import Limits

Mode = Literal["add", "replace"]

_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}]")
_BEYOND_ENGLISH = regex.compile(r"[^\P{L}A-Za-z]")


class Content(NamedTuple):
    examples: Sequence[Example]
    declarations: Declarations

    def check(self, name: str, limits: Limits) -> None:
        slots, declared = slot_names(labelled_values(*self)), self.declarations.values()
        intents = {example.intent for example in self.examples} - {None}
        limits.check(examples=len(self.examples), slots=len({*slots, *self.declarations}), intents=len(intents))
        limits.check(list_values=sum(len(d.phrases) for d in declared), patterns=sum(len(d.patterns) for d in declared))
        words = 0
        for example in self.examples:
            words = limits.add_words(words, example.text)
        if not self.examples or (not slots and len(intents) < 2):
            detail = (
                f"No example of {name} would have a slot. Label one, as in `fly to [Rome](destination)`: "
                "as a string, or in an object's `markup` and not its `text`."
            )
            raise InvalidInputError("nothing_to_learn", detail)
        for slot, declaration in self.declarations.items():
            if declaration.closed and not declaration.values and not declaration.patterns:
                detail = f"{quote(slot)} is closed, and so could never be found. Give it values or patterns."
                raise InvalidInputError("invalid_declaration", detail)

    def warnings(self, choices: dict[str, Any]) -> list[str]:
        lines = data_warnings(*self)
        if choices["encoder"] == "english" or choices["engine"] == "lstm":
            # Names bring accents into English too, so those count only outside the slots.
            foreign = sum(
                any((_OTHER_SCRIPT if slot else _BEYOND_ENGLISH).search(text) for text, slot in example.pieces())
                for example in self.examples
                if not example.text.isascii()
            )
            if foreign >= 0.15 * len(self.examples):
                reader = "`lstm`" if choices["engine"] == "lstm" else "The English encoder"
                lines.append(
                    f'{reader} cannot read {foreign:,} of these examples well. Use `"encoder": "multilingual"`.'
                )
        return lines


@dataclass(frozen=True)
class Change:
    examples: Sequence[Example] = ()
    declarations: Declarations = field(default_factory=dict)  # Merged into the domain's.
    undeclare: Collection[str] = ()  # These slots lose their old declarations first.
    remove: Sequence[int] = ()
    mode: Mode = "add"
    choices: Choices = field(default_factory=Choices)
    publish: bool = True
    warnings: Sequence[str] = ()
    report: dict[str, Any] | None = None

    def idle_removals(self, declarations: Declarations) -> list[str]:
        """Warns of each `null` that removes nothing, which may be a typo."""
        idle = [slot for slot in self.undeclare if slot not in declarations and slot not in self.declarations]
        return [f"{quote(slot)} had no declaration to remove." for slot in idle]

    def applied(self, name: str, examples: dict[int, Example], declarations: Declarations) -> Content:
        removed = set(self.remove)
        if unknown := sorted(removed - examples.keys()):
            detail = f"{name} has no example {quote(unknown)}. Ids are listed at /domains/{name}/examples."
            raise NotFoundError("example_not_found", detail)
        kept = [example for number, example in examples.items() if self.mode == "add" and number not in removed]
        declared = {slot: each for slot, each in declarations.items() if slot not in self.undeclare}
        for slot, each in self.declarations.items():
            declared[slot] = declared.get(slot, Declaration()).merged(each)
        return Content(list({each.key: each for each in (*kept, *self.examples)}.values()), declared)
