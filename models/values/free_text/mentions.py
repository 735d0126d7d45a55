"""Finds and resolves values of all types in any text, where no tagger says what is what."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from slotsmith.models.values.arithmetic.ranges import Range
from slotsmith.models.values.arithmetic.times import timestamp
from slotsmith.models.values.contacts import CONTACTS, find_contacts
from slotsmith.models.values.free_text.candidates import is_value, longest, runs
from slotsmith.models.values.free_text.likeliest_types import ORDER, Place, likeliest_type
from slotsmith.models.values.languages.choice import languages_of
from slotsmith.models.values.languages.language import Language
from slotsmith.models.values.languages.lexed import Lexed, lexed
from slotsmith.models.values.locales import Locale, load_locale
from slotsmith.models.values.reference import Reference
from slotsmith.models.values.resolutions import Resolution, ValueType
from slotsmith.models.values.slots.bare_hours import first_hour_near
from slotsmith.models.values.slots.linked_times import time_spoken_of
from slotsmith.models.values.slots.output import render
from slotsmith.models.values.slots.readings import Reading
from slotsmith.models.values.slots.slot_value import context_of, resolve
from slotsmith.models.values.slots.whole_values import is_negated
from slotsmith.models.values.timestamps import find_timestamps

Extracted = tuple[int, int, ValueType, Resolution]


class _Candidate(NamedTuple):
    start: int
    end: int
    kind: ValueType
    reading: Reading | None  # A contact has none.


def extract(
    text: str, reference: Reference, expected: Collection[ValueType] = (), unwanted: Collection[ValueType] = ()
) -> list[Extracted]:
    """Returns a text's values, sorted and without overlaps. Where words have several types, an expected one wins."""
    text, locale = lexed(text), load_locale(reference.locale)
    languages = languages_of(text, locale)
    stamps = [
        _Candidate(start, end, "datetime", Reading("MOMENT", timestamp(at))) for start, end, at in find_timestamps(text)
    ]
    contacts = [
        _Candidate(start, end, kind, None)
        for kind in CONTACTS
        for start, end in find_contacts(text, kind, locale.region)
        # Ten digits in a row may be an account's number or an amount.
        if kind in expected or not text[start:end].isdecimal() or text[start] == "0"
    ]
    parsed = [each for language in languages for each in _candidates(text, language, locale, expected, unwanted)]
    # What the grammar reads around a timestamp may have taken its offset for a range.
    in_stamps = {place for stamp in stamps for place in (stamp.start, stamp.end - 1)}
    parsed = [each for each in parsed if in_stamps.isdisjoint(range(each.start, each.end))] if stamps else parsed
    found: list[Extracted] = []
    then = None
    for start, end, kind, reading in sorted(longest([*stamps, *contacts, *parsed]), key=lambda each: each.start):
        if reading:
            context = context_of(reference)._replace(then=then)
            if kind in ("time", "datetime", "period", "recurrence"):
                context = context._replace(
                    first_hour=first_hour_near(text, start, end, languages[-1]) or context.first_hour
                )
            resolution = render(reading, kind, context, locale)
        else:
            resolution = resolve(text[start:end], kind, reference)
        if resolution:
            found.append((start, end, kind, resolution))
            then = time_spoken_of(resolution, then or reference.now) or then
    return found


def _candidates(
    text: Lexed, language: Language, locale: Locale, expected: Collection[ValueType], unwanted: Collection[ValueType]
) -> Iterator[_Candidate]:
    grammar, words = language.grammar(ORDER), text.words(language)
    padded = ["", "", *words.words, ""]
    wanted = [kind for kind in ORDER if kind in expected]
    cues = language.cues
    opening = len(list(takewhile(lambda word: word in cues.at or word in cues.on or word in cues.to, words.words)))
    for offset, run in runs(words.words, grammar):
        for run_first, run_after, cell in grammar.parse(run, locale.notation):
            first, after = offset + run_first, offset + run_after
            earlier, before, *own, following = padded[first : after + 3]
            place = Place(earlier, before, own, following, cues, opens_text=first <= opening)
            chosen = likeliest_type(cell, place, wanted)
            if chosen and chosen[0] not in unwanted and is_value(text, words, first, after, language):
                kind, symbol = chosen
                value = cell[symbol]
                if (
                    "ONE_END" in cell
                    and isinstance(value, Range)
                    and is_negated(words.words[max(0, first - 9) : first], language)
                ):
                    value = value.opposite
                yield _Candidate(*words.bounds(first, after), kind, Reading(symbol, value))
