"""Puts a request's slots together as a call."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from slotsmith.models.calls.signatures import Signature
from slotsmith.models.calls.tool_values import tool_value
from slotsmith.models.schema.examples import Prediction
from slotsmith.models.schema.intents import Call
from slotsmith.models.schema.parameters import Parameter
from slotsmith.models.values import Reference

# A call is right so often, for each value that has no place in it, that is not of its type, or that has two readings.
_LEFT_OUT, _UNRESOLVED, _AMBIGUOUS = 0.4, 0.45, 0.88


class Assembled(NamedTuple):
    call: Call
    left_out: int  # So many values have no place in the call.


def assemble(signature: Signature, text: str, found: Sequence[Prediction], reference: Reference) -> Assembled:
    declared = signature.declared
    if declared.parameters:
        filler = _ToolFiller(text, reference)
        arguments = filler.properties(declared.parameters, found, "")
        own = {name: (each.items or each).slot for name, each in declared.parameters.properties.items()}
        needed = [name for name, slot in own.items() if slot in declared.required] + declared.parameters.required
        missing = [name for name in dict.fromkeys(needed) if name not in arguments] + filler.missing
        return Assembled(Call(signature.name, arguments, missing), len(found) - filler.used)
    arguments, left_out = {}, 0
    surest: dict[str, float] = {}
    for each in found:
        value = plain_value(text, each)
        if each.slot in signature.multiple:
            arguments.setdefault(each.slot, []).append(value)
        elif each.confidence > surest.get(each.slot, -1):
            arguments[each.slot], surest[each.slot] = value, each.confidence
    if len(found) > len(arguments):
        left_out = sum(plain_value(text, each) != arguments[each.slot] for each in found if each.slot in surest)
    missing = [slot for slot in declared.required if slot not in arguments]
    return Assembled(Call(signature.name, arguments, missing), left_out)


def plain_value(text: str, found: Prediction) -> Any:
    """Returns the listed value, or else what the words resolve to, or else the words."""
    if found.value is not None or found.resolution is None:
        return found.value or text[found.start : found.end]
    parts: dict[str, Any] = dict(found.resolution)
    if "value" in parts:
        return parts["value"]
    return {key: part for key, part in parts.items() if key not in ("type", "alternatives")}


def trust_in_values(signature: Signature, found: Sequence[Prediction], left_out: int) -> float:
    """Gives the probability that a call is right, if its spans are."""
    trust = _LEFT_OUT**left_out
    for each in found:
        if each.resolution:
            trust *= _AMBIGUOUS if "alternatives" in each.resolution else 1
        elif each.slot in signature.typed and not each.value:
            trust *= _UNRESOLVED
    return trust


def _surest(found: Sequence[Prediction]) -> Prediction:
    return max(found, key=lambda each: each.confidence)


class _ToolFiller:
    """Fills a tool's parameters. A value that breaks a rule of its parameter is left out."""

    def __init__(self, text: str, reference: Reference) -> None:
        self._text, self._reference = text, reference
        self.used = 0
        self.missing: list[str] = []  # These are the dotted names of what inner objects need and lack.

    def properties(self, parameter: Parameter, found: Sequence[Prediction], prefix: str) -> dict[str, Any]:
        values = {name: self._value(each, found, prefix + name) for name, each in parameter.properties.items()}
        given = {name: value for name, value in values.items() if value is not None}
        if prefix and not given:
            return {}
        return {name: given.get(name) for name, each in parameter.properties.items() if name in given or each.nullable}

    def _value(self, parameter: Parameter, found: Sequence[Prediction], name: str) -> Any:
        if parameter.items:
            return self._array(parameter, parameter.items, found, name)
        if parameter.type == "object":
            if values := self.properties(parameter, found, f"{name}."):
                lacking = (f"{name}.{key}" for key in parameter.required if key not in values)
                self.missing += [each for each in lacking if each not in self.missing]
            return values or None
        own = [each for each in found if each.slot == parameter.slot]
        value = tool_value(parameter, self._text, _surest(own), self._reference) if own else None
        self.used += value is not None
        return value

    def _array(self, array: Parameter, item: Parameter, found: Sequence[Prediction], name: str) -> list[Any] | None:
        repeats = {leaf.slot: repeated for _, leaf, repeated in item.leaves()}
        groups: list[list[Prediction]] = []
        for each in (each for each in found if each.slot in repeats):
            last = groups[-1] if groups else []
            clashes = not repeats[each.slot] and any(other.slot == each.slot for other in last)
            if not last or clashes or each.group != last[-1].group:
                groups.append([])
            groups[-1].append(each)
        values = [value for group in groups[: array.max_items] if (value := self._value(item, group, name)) is not None]
        if array.unique_items:
            values = [value for at, value in enumerate(values) if value not in values[:at]]
        if len(values) < (array.min_items or 1):
            self.used -= len(values)
            return None
        return values
