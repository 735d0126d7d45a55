"""Slot declarations: their checks, their shape in JSON, and gathering them from a file's many places."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import regex
from pydantic import Field

from models.errors import InvalidInputError, quote
from models.schema.checks import Strict, check_name, check_text
from models.schema.declarations import Declaration, Declarations
from models.text.patterns import compile_pattern
from models.text.tokens import ANY_WORD

_PHRASE_CHARS = 500
_PATTERN_CHARS = 2000
_UNROLLED_SIZE = 10_000
_PATTERN_PART = re.compile(r"\\.|\{(\d*)(?:,\d*)?\}|.", re.DOTALL)


class DeclarationEntry(Strict):
    values: dict[str, list[str]] | list[str] = Field([], description="A list, or each value with its synonyms.")
    patterns: list[str] = Field([], description="Regular expressions, matched on whole words in any letter case.")
    closed: bool = Field(False, description="Never return anything outside the values and patterns.")
    role: str | None = Field(None, description="For Rasa clients: this slot is named `entity.role`.")

    def declaration(self) -> Declaration:
        values = self.values if isinstance(self.values, dict) else {value: [] for value in self.values}
        return Declaration(values, self.patterns, self.closed, self.role)


def to_entries(declarations: Declarations) -> dict[str, dict[str, Any]]:
    return {
        slot: {"values": dict(each.values), "patterns": list(each.patterns), "closed": each.closed}
        | ({"role": each.role} if each.role else {})
        for slot, each in sorted(declarations.items())
    }


def from_entries(entries: dict[str, dict[str, Any]]) -> dict[str, Declaration]:
    """The inverse of `to_entries`, for entries that were checked before."""
    return {slot: Declaration(**entry) for slot, entry in entries.items()}


class Declaring:
    """Merges declarations as they come, in time that grows with their size alone."""

    def __init__(self) -> None:
        self.phrases = self.patterns = 0
        self._values: dict[str, dict[str, dict[str, None]]] = defaultdict(dict)
        self._rest: dict[str, Declaration] = {}

    def add(self, slot: str, declaration: Declaration) -> None:
        check_name(slot)
        if declaration.role is not None and not slot.endswith(f".{declaration.role}"):
            detail = f"A slot with the role {quote(declaration.role)} is named `entity.role`, and not {quote(slot)}."
            raise InvalidInputError("invalid_role", detail)
        known = self._values[slot]
        for value, synonyms in declaration.values.items():
            self.phrases += (value := _phrase(value)) not in known
            own = known.setdefault(value, {})
            for synonym in map(_phrase, synonyms):
                if synonym != value and synonym not in own:
                    own[synonym] = None
                    self.phrases += 1
        before = self._rest.get(slot, Declaration())
        self._rest[slot] = before.merged(replace(declaration, values={}))
        self.patterns += len(self._rest[slot].patterns) - len(before.patterns)

    def declarations(self) -> dict[str, Declaration]:
        return {
            slot: replace(rest, values={value: list(synonyms) for value, synonyms in self._values[slot].items()})
            for slot, rest in self._rest.items()
        }


def check_pattern(pattern: str) -> None:
    check_text(pattern, _PATTERN_CHARS)
    try:
        if not ANY_WORD.search(pattern):
            raise ValueError("it is blank")
        if _unrolled_size(_PATTERN_PART.finditer(re.sub(r"\s", "", pattern))) > _UNROLLED_SIZE:
            raise ValueError(f"its repeats unroll to over {_UNROLLED_SIZE:,} parts")
        regex.compile(pattern, cache_pattern=False)
        compile_pattern(pattern)
    except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
        raise InvalidInputError(
            "invalid_pattern", f"{quote(pattern)} is no usable regular expression: {error}."
        ) from None


def _unrolled_size(parts: Iterable[re.Match[str]]) -> int:
    """Compiling writes out each counted repeat, with no time limit, so nested ones could fill the memory."""
    groups, last = [0], 0
    for part in parts:
        if part[1] is not None:
            times = max(int(part[1][:9] or 1), 1)
            groups[-1] += last * (times - 1)
            last *= times
        elif part[0] == "(":
            groups.append(0)
        else:
            # A `)` that closes nothing may end a group whose start a character class hid.
            last = 1 if part[0] != ")" else groups.pop() if len(groups) > 1 else groups[0]
            groups[-1] += last
    return sum(groups)


def _phrase(phrase: str) -> str:
    check_text(phrase, _PHRASE_CHARS)
    if not ANY_WORD.search(phrase):
        raise InvalidInputError("empty_value", "A listed value or synonym is empty. Remove it.")
    return phrase.strip()
