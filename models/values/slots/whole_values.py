"""Reads a slot with the words beside it that belong to its value, though the tagger left them out.

A sign, a multiplier, an offset, a year, a bound, "every" and "and a half" are such words.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from slotsmith.models.values.arithmetic.measures import UNITS, Duration, Money, Quantity
from slotsmith.models.values.arithmetic.ranges import Range
from slotsmith.models.values.languages.choice import languages_of
from slotsmith.models.values.languages.language import Language
from slotsmith.models.values.languages.lexed import Lexed, lexed
from slotsmith.models.values.locales import Locale, Notation, load_locale
from slotsmith.models.values.parser.chart import Grammar, has_digits
from slotsmith.models.values.parser.rules import Cell
from slotsmith.models.values.resolutions import ValueType
from slotsmith.models.values.slots.readings import Reading, read, slot_grammar
from slotsmith.models.values.timestamps import find_timestamps

Side = Literal["minimum", "maximum"]

_REACH = 60  # So many characters on each side of a slot are read.
_NEGATION_REACH = 7  # It counts words.
# What the wider words must be, for each type. In a `datetime` slot they must be what the slot's own words are.
_WIDER: dict[ValueType, tuple[str, ...]] = {
    "number": ("NUMBER",),
    "ordinal": ("ORDINAL",),
    "percent": ("PERCENT",),
    "duration": ("DURATION",),
    "money": ("MONEY", "PRICE", "NUMBER"),
    "quantity": ("QUANTITY",),
    "date": ("DATE", "SHORT_DATE"),
    "time": ("TIME", "ZONED_TIME", "FROM_NOW"),
    "period": ("PERIOD", "DATE"),
    "range": ("AMOUNTS",),
    "recurrence": ("RECURRENCE",),
}
_CURRENCY_SIGN = re.compile("[$£€]")
_AMOUNTS = ("number", "percent", "duration", "money", "quantity")


class Stretch(NamedTuple):
    """Holds a stretch around a slot's words, and what it can be."""

    start: int
    end: int
    cell: Cell
    before: Sequence[str]  # These are all the earlier words within reach.
    added_before: Sequence[str]
    added_after: Sequence[str]
    following: str


def read_whole(
    text: Lexed, start: int, end: int, kind: ValueType, room: range, locale: Locale, language: Language
) -> Reading | None:
    """Reads a slot's whole value. It takes no words outside `room`, which lies between the slot's neighbours."""
    if text.startswith("-", start) and text[start - 1 : start].isalnum():  # In "3-4 million" it is no sign.
        start += 1
    if kind in ("date", "time", "datetime") and (stamp := _timestamp_around(text, start, end, room)):
        return read(stamp, kind, locale)
    start = _with_the_word_that_decides(text, start, end, language)
    own = read(text[start:end], kind, locale)
    if kind == "boolean":
        return own
    if stretches := _stretches_around(text, start, end, kind, language, locale.notation, only_wider=True):
        if kind in ("date", "datetime", "period") and _recurs(stretches, own):
            return None
        if kind in _AMOUNTS and (shared := _end_of_a_range(stretches, kind, language)):
            return shared
    for stretch in stretches:
        if stretch.start in room and stretch.end - 1 in room and _is_one_value(stretch, language):
            words = text[min(start, stretch.start) : stretch.end]
            for symbol in _wider_symbols(kind, own):
                if symbol in stretch.cell and (wider := read(words, kind, locale)):
                    return _as_negated(wider, stretch.before, language)
    if own and kind == "range":
        own = _with_a_late_bound(text, start, end, room, locale) or own
        return _as_negated(own, language.split(text[max(0, start - _REACH) : start]).words, language)
    return own


def _with_the_word_that_decides(text: Lexed, start: int, end: int, language: Language) -> int:
    """Returns an earlier start where the word before a slot changes its meaning, as in "por la mañana"."""
    if language.has_homonyms and text[start - 1 : start].isspace():
        split = text.words(language)
        first, after = split.touching(start, end)
        if 0 < first < after and split.words[first] != language.split(text[start : split.ends[after - 1]]).words[0]:
            return split.starts[first - 1]
    return start


def _with_a_late_bound(text: str, start: int, end: int, room: range, locale: Locale) -> Reading | None:
    """Reads a bound that follows a noun, as in "4 stars or more", where the grammar cannot see it."""
    language = languages_of(text[start:end], locale)[-1]
    following = language.split(text[end : min(room.stop, end + _REACH)])
    for index, word in enumerate(following.words[:2]):
        if (word in language.cues.either or word in language.cues.both) and index + 2 <= len(following.words):
            wider = read(text[start : end + following.bounds(index, index + 2)[1]], "range", locale)
            return wider if wider and wider.symbol == "AMOUNTS" else None
    return None


def bound_of(text: str, start: int, end: int, kind: ValueType, locale_tag: str) -> Side | None:
    """Says whether the words around an amount make it a minimum or a maximum."""
    locale = load_locale(locale_tag)
    language = languages_of(text[start:end], locale)[-1]
    for stretch in _stretches_around(lexed(text), start, end, kind, language, locale.notation, only_wider=False):
        if "TWO_ENDS" in stretch.cell:
            return _side(stretch, language)
        if amounts := stretch.cell.get("ONE_END"):
            return "maximum" if (amounts.minimum is None) != is_negated(stretch.before, language) else "minimum"
    return None


def is_negated(before: Sequence[str], language: Language) -> bool:
    """Says whether a negation comes earlier in the same clause, as in "I don't want to pay"."""
    for word in reversed(before[-_NEGATION_REACH:]):
        if word in language.cues.negation:
            return True
        if not word.isalnum() or word in language.cues.both or word in language.cues.but:
            break
    return False


def _stretches_around(
    text: Lexed, start: int, end: int, kind: ValueType, language: Language, notation: Notation, *, only_wider: bool
) -> list[Stretch]:
    """Returns the stretches that parse and that hold all of a slot's words, the longest first."""
    words, starts, ends = split = text.words(language)
    left, right = label_first, own_after = split.touching(start, end)
    if left >= right or end - start > 2 * _REACH:
        return []
    has_money = kind == "number" and _CURRENCY_SIGN.search(text, start - _REACH, end + _REACH)
    grammar = language.grammar(["number", "money"]) if has_money else slot_grammar(kind, language)
    while left and ends[left - 1] > start - _REACH and grammar.knows(words[left - 1]):
        left -= 1
    while right < len(words) and starts[right] < end + _REACH and grammar.knows(words[right]):
        right += 1
    if only_wider and right - left == own_after - label_first:
        return []
    own_first, found = label_first, []
    while own_first < own_after - 1 and words[own_first] in language.fillers.before:  # As in "[las 8] y media".
        own_first += 1
    for run_first, run_after, cell in _parsed(tuple(words[left:right]), grammar, notation):
        first, after = left + run_first, left + run_after
        is_wider = first < label_first or after > own_after
        if first > own_first or after < own_after or (only_wider and not is_wider):
            continue
        if split.stands_alone(text, first, after) and not (is_wider and language.is_ordinary(words, first, after)):
            before = words[split.touching(start - _REACH, start)[0] : first]
            added = words[first:label_first], words[own_after:after]
            following = words[after] if after < len(words) else ""
            found.append(Stretch(starts[first], ends[after - 1], cell, before, *added, following))
    return found


@lru_cache(maxsize=2048)
def _parsed(run: tuple[str, ...], grammar: Grammar, notation: Notation) -> list[tuple[int, int, Cell]]:
    return sorted(grammar.parse(run, notation), key=lambda stretch: stretch[0] - stretch[1])


def _timestamp_around(text: str, start: int, end: int, room: range) -> str | None:
    offset = max(room.start, start - _REACH)
    window = text[offset : min(room.stop, end + _REACH)]
    for first, last, _ in find_timestamps(window):
        if first <= start - offset < end - offset <= last:
            return window[first:last]
    return None


def _recurs(stretches: Sequence[Stretch], own: Reading | None) -> bool:
    """Says whether the slot is a day that recurs, and so no single date. A time of day stays what it is."""
    if own and own.symbol in ("TIME", "LOOSE_TIME", "SLOT_TIME", "HOURS", "LOOSE_HOURS", "PART_HOURS"):
        return False
    for stretch in stretches:
        recurrence = stretch.cell.get("RECURRENCE")
        if recurrence and not recurrence.last_day:
            return True
    return False


def _end_of_a_range(stretches: Sequence[Stretch], kind: ValueType, language: Language) -> Reading | None:
    """Reads the slot as one end of a range.

    In "5 to 10 thousand dollars", each end has the multiplier and the currency.
    """
    for stretch in stretches:
        if (amounts := stretch.cell.get("TWO_ENDS")) and (side := _side(stretch, language)):
            return _as_type(amounts.minimum if side == "minimum" else amounts.maximum, amounts, kind)
    return None


def _side(stretch: Stretch, language: Language) -> Side | None:
    """Says which end of a range the slot is."""
    joints = {"-", "~", *language.cues.to, *language.cues.both}
    is_first, is_last = (not joints.isdisjoint(added) for added in (stretch.added_after, stretch.added_before))
    return None if is_first == is_last else "minimum" if is_first else "maximum"


def _as_type(amount: float, amounts: Range, kind: ValueType) -> Reading | None:
    match kind:
        case "money" if not amounts.unit:
            return Reading("MONEY", Money(amount, amounts.currency or ()))
        case "quantity" if amounts.unit and amounts.unit not in (*UNITS, "percent"):
            return Reading("QUANTITY", Quantity(amount, amounts.unit))
        case "duration" if amounts.unit in UNITS:
            return Reading("DURATION", Duration.of(amount, UNITS[amounts.unit]))
        case "number" | "percent" if amounts.unit not in UNITS:
            return Reading("NUMBER", amount)
    return None


def _wider_symbols(kind: ValueType, own: Reading | None) -> tuple[str, ...]:
    if kind != "datetime":
        return _WIDER[kind]
    if own and own.symbol in ("TIME", "LOOSE_TIME", "SLOT_TIME"):
        return _WIDER["time"]
    if own and own.symbol in ("MOMENT", "SLOT_MOMENT", "INTERVAL"):
        return ("MOMENT",) if own.symbol != "INTERVAL" else ("PART_OF_DAY", "MOMENT")
    return ("DATE", "PERIOD") if own else ("DATE", "FROM_NOW")


def _is_one_value(stretch: Stretch, language: Language) -> bool:
    """Says whether the stretch is one value. "May 4, 2000 guests" is not, and nor is "for 3 days from Friday"."""
    cues = language.cues
    if stretch.added_after and stretch.following.isalpha() and stretch.following not in cues.function_words:
        last = stretch.added_after[-1]
        if (has_digits(last) and "/" not in last) or "SHORT_DATE" in stretch.cell:
            return False
    is_lasting = bool(stretch.before) and stretch.before[-1] in cues.lasting
    return not (is_lasting and stretch.added_before and "AWAY" in stretch.cell)


def _as_negated(reading: Reading, before: Sequence[str], language: Language) -> Reading:
    amounts = reading.value
    if isinstance(amounts, Range) and None in amounts[:2] and is_negated(before, language):
        return Reading(reading.symbol, amounts.opposite)
    return reading
