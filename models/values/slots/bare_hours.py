"""Decides which half of the day a bare hour means. It lies in the twelve hours from a first hour."""

import cmath
from collections.abc import Iterable
from math import tau

from slotsmith.models.values.arithmetic.clocks import HOUR, Clock
from slotsmith.models.values.arithmetic.days import FIRST_HOUR
from slotsmith.models.values.languages.language import Language
from slotsmith.models.values.languages.lexed import Lexed
from slotsmith.models.values.locales import load_locale
from slotsmith.models.values.slots.readings import read

_REACH = 80  # So many characters on each side of a value are searched for a cue.
_FEWEST_TIMES = 3
_GREETINGS = {"good", "guten", "bon", "buenas"}


def first_hour_of_values(values: Iterable[str], locale: str) -> int:
    """Learns from the labelled times that name their half of the day, such as "7pm"."""
    readings = (read(value, "time", load_locale(locale)) for value in values)
    clocks = [reading.value for reading in readings if reading and isinstance(reading.value, Clock)]
    hours = [clock.seconds / HOUR % 24 for clock in clocks if clock.certain]
    if len(hours) < _FEWEST_TIMES:
        return FIRST_HOUR
    # The default counts as one more value, in the mean around the clock.
    mean = cmath.phase(sum(cmath.rect(1, tau * hour / 24) for hour in [*hours, FIRST_HOUR + 6])) / tau * 24 % 24

    def fit(first: int) -> tuple[int, float]:
        return sum(first <= hour < first + 12 for hour in hours), -abs(first + 6 - mean)

    return max(range(1, 13), key=fit)


def first_hour_near(text: Lexed, start: int, end: int, language: Language) -> int | None:
    """Follows the nearest word such as "dinner" or "alarm"."""
    split, first_hours = text.words(language), language.cues.first_hours
    left, right = split.touching(start - _REACH, end + _REACH)
    if first_hours.keys().isdisjoint(split.words[left:right]):
        return None
    first, after = split.touching(start, end)
    before = split.words[left:first]
    words = before + split.words[after:right]
    cues = [
        (abs(index + 0.5 - len(before)), first_hours[word])
        for index, word in enumerate(words)
        if word in first_hours and _GREETINGS.isdisjoint(words[index - 1 : index])
    ]
    return min(cues)[1] if cues else None
