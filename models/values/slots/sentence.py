"""Resolves the slots of one sentence together, so that they help each other."""

from collections.abc import Sequence
from typing import NamedTuple

from slotsmith.models.values.arithmetic.days import FIRST_HOUR
from slotsmith.models.values.contacts import CONTACTS
from slotsmith.models.values.languages.choice import languages_of
from slotsmith.models.values.languages.lexed import lexed
from slotsmith.models.values.locales import load_locale
from slotsmith.models.values.reference import Reference
from slotsmith.models.values.resolutions import Prefer, Resolution, ValueType
from slotsmith.models.values.slots.bare_hours import first_hour_near
from slotsmith.models.values.slots.linked_times import TimeSlot, link_times, time_spoken_of
from slotsmith.models.values.slots.output import render
from slotsmith.models.values.slots.slot_value import context_of, resolve
from slotsmith.models.values.slots.whole_values import read_whole

_CALENDAR = ("date", "time", "datetime", "period", "recurrence")


class TypedSlot(NamedTuple):
    start: int
    end: int
    kind: ValueType
    prefer: Prefer = "future"
    first_hour: int = FIRST_HOUR


def resolve_all(text: str, slots: Sequence[TypedSlot], reference: Reference) -> list[Resolution | None]:
    """Returns a resolution for each slot, in the order in which they are given."""
    text, locale, usual = lexed(text), load_locale(reference.locale), context_of(reference)
    resolutions: list[Resolution | None] = [None] * len(slots)
    times: dict[int, TimeSlot] = {}
    in_order, room_start = sorted(range(len(slots)), key=slots.__getitem__), 0
    for place, index in enumerate(in_order, 1):
        start, end, kind, prefer, first_hour = slots[index]
        room = range(room_start, slots[in_order[place]].start if place < len(slots) else len(text))
        language, room_start = languages_of(text[start:end], locale)[-1], end
        if kind in CONTACTS:
            resolutions[index] = resolve(text[start:end], kind, reference)
        elif reading := read_whole(text, start, end, kind, room, locale, language):
            if kind in _CALENDAR:
                context = context_of(reference, prefer, first_hour_near(text, start, end, language) or first_hour)
                times[index] = TimeSlot(start, end, kind, context, reading)
            else:
                resolutions[index] = render(reading, kind, usual, locale)
    if len(times) > 1:
        link_times(text, [each for each in times.values() if each.kind in ("date", "time", "datetime")], locale)
    then = earlier = None
    for index, each in times.items():
        if earlier:
            then = time_spoken_of(earlier, then or reference.now) or then
        context = each.context._replace(then=then) if then else each.context
        resolutions[index] = earlier = render(each.reading, each.kind, context, locale)
    return resolutions
