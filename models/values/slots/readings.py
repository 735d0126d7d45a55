"""Reads the words of one slot as a symbol of the grammar. It forgives the small words at the edges of a label."""

import re
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from slotsmith.models.values.arithmetic.times import timestamp
from slotsmith.models.values.languages.choice import languages_of
from slotsmith.models.values.languages.language import Fillers, Language
from slotsmith.models.values.languages.symbols import KINDS
from slotsmith.models.values.locales import Locale, Notation
from slotsmith.models.values.parser.chart import Grammar
from slotsmith.models.values.parser.rules import Cell
from slotsmith.models.values.resolutions import ValueType
from slotsmith.models.values.timestamps import find_timestamps

Chart = dict[tuple[int, int], Cell]  # Its keys are a stretch's first word, and the one after its last.

_MAX_CHARACTERS = 200
_MARKS = set(".,;:!?¿¡()[]{}\"'“”‘«»„*_-~@#=")
_COUNTING = ("number", "ordinal", "range")
_NOT_A_COUNT = {"TIME", "ZONED_TIME", "DATE", "PERIOD", "PART_HOURS", "PERCENT"}
_NO_COUNT_OF_NOUNS = {*_NOT_A_COUNT, "SPOKEN_NUMBER"}
_NO_NOUN = {"NUMBER", "ORDINAL", "PARTS", "MONTH", "LATE_BOUND", "BOUND", "CURRENCY_NAME"}
_NO_HOURS = re.compile(r"(?:0?[1-9]|1[0-2])-(?:1[3-9]|[23]\d)")  # Where the month comes first, "3-16" is a day.
_SPACED_DATE = re.compile(r"(?:\d{4}|\d\d?)(?:[ \\]| ?[/-] ?|\. )\d\d?(?:(?:[ \\]| ?[/-] ?|\. )\d{1,4})?")


class Reading(NamedTuple):
    symbol: str
    value: Any


def read(text: str, kind: ValueType, locale: Locale) -> Reading | None:
    """Reads the longest stretch of this type that leaves only filler words beside it."""
    return _read_in_any_language(text, kind, locale) if len(text) <= _MAX_CHARACTERS else None


@lru_cache(maxsize=256)
def slot_grammar(kind: ValueType, language: Language) -> Grammar:
    """Returns the grammar for a slot.

    A number is read beside the calendar, to refuse "7pm". A date is read beside recurrences, for "every".
    """
    if kind == "number":
        return language.grammar(["number", "date"])
    return language.grammar(["recurrence" if kind in ("date", "time", "datetime", "period") else kind])


@lru_cache(maxsize=2048)
def _read_in_any_language(text: str, kind: ValueType, locale: Locale) -> Reading | None:
    if kind in ("date", "time", "datetime"):
        for start, end, moment in find_timestamps(text):
            if end - start == len(text.strip()):
                return Reading("MOMENT", timestamp(moment))
    is_month_and_day = kind == "datetime" and not locale.notation.day_first and _NO_HOURS.fullmatch(text)
    if is_month_and_day or (kind == "date" and _SPACED_DATE.fullmatch(text)):
        text = re.sub(r"\D+", "/", text)
    readings = (_read(text, kind, language, locale.notation) for language in languages_of(text, locale))
    return next(filter(None, readings), None)


def _read(text: str, kind: ValueType, language: Language, notation: Notation) -> Reading | None:
    words, grammar = language.split(text).words, slot_grammar(kind, language)
    if kind == "range":
        words = _without_counted_nouns(words, grammar)
    meant = [each for word in words for each in language.respelled(word, grammar)]
    for spelling in [meant] if meant == words else [meant, words]:
        chart = {(first, after): cell for first, after, cell in grammar.parse(spelling, notation)}
        is_whole = not chart.get((0, len(spelling)), {}).keys().isdisjoint((*KINDS[kind].symbols, *_NO_COUNT_OF_NOUNS))
        # "A double and two singles" holds several counts, and so does not end at the first.
        if kind == "number" and not is_whole and (count := language.count_of_nouns(spelling)):
            return Reading("SLOT_NUMBER", count)
        if reading := _reading(spelling, kind, chart, language.fillers):
            return reading
    if kind != "number" or not _NOT_A_COUNT.isdisjoint(chart.get((0, len(words)), ())):
        return None
    money = _read(text, "money", language, notation)  # A number slot may hold an amount of money.
    return Reading("SLOT_NUMBER", money.value.amount) if money and money.symbol == "MONEY" else None


def _without_counted_nouns(words: list[str], grammar: Grammar) -> list[str]:
    """Lets "4 stars or more" be read as "4 or more"."""
    kept = words[:1]
    for before, word in pairwise(words[:-1]):
        if grammar.knows(word) or not grammar.knows(before):
            kept.append(word)
    return kept + words[1:][-1:]


def _reading(words: list[str], kind: ValueType, chart: Chart, fillers: Fillers) -> Reading | None:
    for stretch in _stretches(words, kind, chart, fillers):
        cell = chart[stretch]
        for symbol in KINDS[kind].symbols:
            if symbol in cell:
                return Reading(symbol, cell[symbol])
        if kind == "number" and not _NOT_A_COUNT.isdisjoint(cell):
            return None
        if kind in ("date", "datetime", "period") and "RECURRENCE" in cell:  # "On Fridays" is no single day.
            return None
        # "Two fifty" is 250, but not in "two fifty pound notes".
        if kind == "number" and "SPOKEN_NUMBER" in cell and stretch[1] == len(words):
            return Reading("SLOT_NUMBER", cell["SPOKEN_NUMBER"])
    return None


def _stretches(words: Sequence[str], kind: ValueType, chart: Chart, fillers: Fillers) -> Iterator[tuple[int, int]]:
    """Yields the stretches that have only fillers beside them, the longest first."""
    latest_first, earliest_after, bounds = 0, len(words), _dropped_bounds(kind, fillers)
    while latest_first < len(words) and any(words[latest_first] in each for each in (_MARKS, fillers.before, bounds)):
        latest_first += 1
    while earliest_after and _may_follow(words, earliest_after - 1, kind, chart, fillers):
        earliest_after -= 1
    fitting = [(first, after) for first, after in chart if first <= latest_first and after >= earliest_after]
    for first, after in sorted(fitting, key=lambda stretch: (stretch[0] - stretch[1], -stretch[0])):
        if not (after - first == 1 and words[first] in fillers.articles and any(map(str.isalnum, words[after:]))):
            yield first, after


def _dropped_bounds(kind: ValueType, fillers: Fillers) -> Set[str]:
    if kind in ("date", "time"):
        return fillers.time_bounds
    return fillers.amount_bounds if kind in ("number", "ordinal", "percent", "duration", "money", "quantity") else set()


def _may_follow(words: Sequence[str], index: int, kind: ValueType, chart: Chart, fillers: Fillers) -> bool:
    """Says whether a word may follow the value.

    A filler may, and so may what is counted or measured, as in "4 people", "2 kg of rice" and "the third one".
    """
    word = words[index]
    if word in _MARKS or word in fillers.after or (kind == "ordinal" and word == "one"):
        return True
    # A bound may follow, as in "7pm or later" and "$20+".
    if word in _dropped_bounds(kind, fillers) - {"no", "after", "before", "since"}:
        return True
    if kind in ("money", "range") and word in fillers.per:
        return True
    if kind not in (*_COUNTING, "percent", "money", "quantity") or not (word.isalpha() and fillers.takes_nouns):
        return False
    if word in fillers.never_counted or word.endswith(fillers.number_endings):
        return False
    if not _NO_NOUN.isdisjoint(chart.get((index, index + 1), ())):
        return False
    if kind == "quantity" and fillers.names_follow_measures:
        return True
    # "20 dollars a month" is money, but "20 apples" is not.
    return kind in _COUNTING or not (fillers.of if kind == "quantity" else fillers.per).isdisjoint(words[1 : index + 1])
