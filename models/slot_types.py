"""Finds where a text has values of a domain's types, and resolves the typed slots that were found."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from slotsmith.models.arrays import Ints
from slotsmith.models.artifacts.manifests import TypesManifest
from slotsmith.models.schema.examples import Prediction
from slotsmith.models.text.tokens import Tokens
from slotsmith.models.values import (
    FIRST_HOUR,
    TYPES,
    Reference,
    TypedSlot,
    ValueType,
    bound_of,
    find,
    resolve,
    resolve_all,
)
from slotsmith.models.values.reference import ANY_TIME

# Types are numbered past any slot, since both make hints.
TYPE_NUMBERS = {kind: number for number, kind in enumerate(TYPES, 1_000_000)}
_END = itemgetter(1)
# Whether a label takes these words in is a domain's own habit, so no hint does.
_LEADING = ("the", "on", "at", "am", "um", "den", "im", "el", "las", "le", "à")
_WHOLE_RANGES = ("datetime", "period", "range", "recurrence")


class TimeContext(NamedTuple):
    """Holds when and where a request says that its texts were said."""

    now: str | None = None
    timezone: str | None = None
    locale: str | None = None

    def reference(self, types: "SlotTypes | None" = None) -> Reference:
        """Returns the reference for resolving values.

        The domain fills in what is open, and an invalid context raises.
        """
        if types is None:
            return Reference.of(*self)
        locale = types.manifest.locale if self.locale is None else self.locale
        return Reference.of(self.now, self.timezone, locale, types.manifest.timezone)


class SlotTypes:
    def __init__(self, manifest: TypesManifest) -> None:
        self.manifest, self.of_slot = manifest, manifest.types
        self.language = re.split("[-_]", manifest.locale)[0].lower()
        sought: set[ValueType] = set(manifest.types.values())
        if "datetime" in sought:  # "12/31 at 20:00" and "Monday to Friday" may be two slots each.
            sought |= {"date", "time"}
        if manifest.timed:
            sought.add("duration")
        self._sought = frozenset(sought)
        self._ways = {
            slot: (kind, manifest.prefer.get(slot, "future"), manifest.first_hours.get(slot, FIRST_HOUR))
            for slot, kind in manifest.types.items()
        }

    def matches(self, text: str, tokens: Tokens) -> list[Ints]:
        """Returns hints as rows of (first word, last word, type). Periods come apart, lest they hide their parts."""
        words, bounds = tokens
        parts: tuple[list[tuple[int, int, int, int]], ...] = [], []
        for start, end, kind in find(text, self._sought, self.manifest.locale) if self._sought else ():
            first, last = bisect_right(bounds, start, key=_END), bisect_left(bounds, (end, 0)) - 1
            while first < last and words[first].lower() in _LEADING:
                first += 1
            parts[kind in _WHOLE_RANGES].append((first, last, TYPE_NUMBERS[kind], 0))
        return [np.array(rows, np.int32) for rows in parts if rows]

    def takes(self, slot: str, words: str) -> bool:
        """Says whether the words resolve as this slot's type. The request has no say, so it changes no span."""
        return resolve(words, self.of_slot[slot], Reference(ANY_TIME, self.manifest.locale)) is not None

    def resolved(self, text: str, found: Sequence[Prediction], reference: Reference) -> list[Prediction]:
        """Gives the typed slots their resolutions. The words of a bound may move a value to its slot's twin."""
        for twins in self.manifest.twins:
            found = self._with_bounds_heeded(text, found, twins)
        found, ways = list(found), self._ways
        typed = [index for index, each in enumerate(found) if each.slot in ways]
        if not typed:
            return found
        slots = [TypedSlot(found[index].start, found[index].end, *ways[found[index].slot]) for index in typed]
        for index, resolution in zip(typed, resolve_all(text, slots, reference), strict=True):
            start, end, slot, confidence, value, _, group = found[index]
            if value and value.casefold() != text[start:end].casefold():  # It is a synonym, such as "a brace" for "2".
                kind, prefer, first_hour = ways[slot]
                resolution = resolve(value, kind, reference, prefer, first_hour) or resolution
            found[index] = Prediction(start, end, slot, confidence, value, resolution, group)
        return found

    def _with_bounds_heeded(
        self, text: str, found: Sequence[Prediction], twins: tuple[str, str]
    ) -> Sequence[Prediction]:
        """Nothing changes where that would give one of the twins two values."""

        def heeded(each: Prediction) -> Prediction:
            side = bound_of(text, each.start, each.end, self.of_slot[each.slot], self.manifest.locale)
            return each._replace(slot=twins[side == "maximum"]) if side else each

        changed = [heeded(each) if each.slot in twins else each for each in found]
        names = [each.slot for each in changed if each.slot in twins]
        return changed if len(names) == len(set(names)) else found
