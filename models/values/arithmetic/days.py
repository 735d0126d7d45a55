"""Defines dates and periods as functions of a context, since parsing does not know today's date.

Such a function raises ValueError or OverflowError where the calendar has no such day.
"""

from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple, TypeVar

from slotsmith.models.values.arithmetic.measures import Duration, Unit

ONE_DAY = timedelta(days=1)
FIRST_HOUR = 7  # A bare hour lies in the twelve hours from this one, so 1 to 6 are in the afternoon.


class Context(NamedTuple):
    now: datetime
    region: str
    anchor: date  # The search for "Friday" or "the 3rd" starts here: today, or the other end of a range.
    past: bool  # The search goes backwards.
    other_reading: bool = False  # Words such as "next Friday" then get their second reading.
    takes_end_in: bool = False  # "4 to 6 May" then has the 6th in it.
    first_hour: int = FIRST_HOUR
    then: datetime | None = None  # "An hour later" counts from this, the time last spoken of.

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def as_of_then(self) -> "Context":
        return self._replace(now=self.then, anchor=self.then.date()) if self.then else self

    def after(self, day: date) -> "Context":
        """Returns the context of words that follow a mention of this day."""
        return self._replace(then=datetime.combine(day, self.now.timetz()))

    def onward_from(self, day: date) -> "Context":
        return self._replace(anchor=day, past=False)

    def back_from(self, day: date) -> "Context":
        return self._replace(anchor=day, past=True)


class DayRange(NamedTuple):
    start: date
    end: date  # This day is not in the range.


Day = Callable[[Context], date]
Period = Callable[[Context], DayRange]
OpenPeriod = Callable[[Context], tuple[date | None, date | None]]
Found = TypeVar("Found")


def from_then(when: Callable[[Context], Found]) -> Callable[[Context], Found]:
    """Counts from the time last spoken of, where there is one."""
    return lambda context: when(context.as_of_then)


class ShortYear(int):
    """Marks a year that was written with two digits, so that its century is open."""


@dataclass(slots=True)
class CalendarDay:
    """Finds the nearest day that has these parts."""

    day: int | None = None
    month: int | None = None
    year: int | None = None
    weekday: int | None = None

    def __call__(self, context: Context) -> date:
        anchor = context.anchor
        if self.day is None:
            ahead = ((self.weekday or 0) - anchor.weekday()) % 7
            return anchor + timedelta(ahead - 7 if context.past and ahead else ahead)
        if self.year and self.month:
            is_last_century = context.past and isinstance(self.year, ShortYear) and self.year > context.today.year + 1
            return date(self.year - 100 * is_last_century, self.month, self.day)
        found = self._nearest(self.day, context)
        if self.weekday in (None, found.weekday()):
            return found
        # The weekday says that the day lies the other way, or else it is a slip.
        other = self._nearest(self.day, context._replace(past=not context.past))
        return other if other.weekday() == self.weekday and abs(other - anchor).days < 183 else found

    def _nearest(self, day: int, context: Context) -> date:
        for year, month in self._months(context):
            if is_date(year, month, day):
                found = date(year, month, day)
                in_direction = found <= context.anchor if context.past else found >= context.anchor
                if in_direction and (self.month or self.weekday in (None, found.weekday())):
                    return found
        raise ValueError(self)

    def _months(self, context: Context) -> Iterator[tuple[int, int]]:
        """Yields months from the anchor on, far enough for a 29 February or a Friday the 31st."""
        step, anchor = -1 if context.past else 1, context.anchor
        for count in range(0, 24 * step, step):
            years, month = divmod(anchor.month - 1 + count, 12)
            yield (anchor.year + count, self.month) if self.month else (anchor.year + years, month + 1)


@dataclass(slots=True)
class DayWithin:
    """Finds a day inside a period, as in "Friday next week" and "the 3rd of next month"."""

    day: Day
    period: Period

    def __call__(self, context: Context) -> date:
        start, end = self.period(context)
        found = self.day(context.onward_from(start))
        if not start <= found < end:
            raise ValueError(found)
        return found


@dataclass(slots=True)
class Months:
    """Finds a month, a quarter or a season. Without a year it is the nearest, which may have begun."""

    first: int
    count: int = 1
    year: int | None = None

    def __call__(self, context: Context) -> DayRange:
        if self.year:
            return self._of_year(self.year)
        anchor = context.anchor
        spans = [self._of_year(anchor.year + offset) for offset in (-1, 0, 1)]
        if context.past:
            return max(span for span in spans if span.start <= anchor)
        return min(span for span in spans if span.end > anchor)

    def _of_year(self, year: int) -> DayRange:
        start = date(year, self.first, 1)
        return DayRange(start, add_months(start, self.count))


def full_year(digits: str) -> int:
    """Reads a year. Two digits are one from 1950 to 2049."""
    return int(digits) if len(digits) > 2 else ShortYear(1950 + (int(digits) + 50) % 100)


def is_date(year: int, month: int, day: int) -> bool:
    try:
        date(year, month, day)
    except (ValueError, OverflowError):
        return False
    return True


def calendar_day(day: int, month: int, year: int | None = None) -> CalendarDay | None:
    leap_year = 2000
    return CalendarDay(day, month, year) if is_date(leap_year if year is None else year, month, day) else None


def add_months(day: date, months: int) -> date:
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return day.replace(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def moved(day: date, duration: Duration) -> date:
    if duration.unit == "workday":
        step = ONE_DAY if duration.days > 0 else -ONE_DAY
        weeks, rest = divmod(abs(duration.days) - 1, 5)
        day += 7 * weeks * step
        for _ in range(rest + 1):
            day += step
            while day.weekday() > 4:
                day += step
        return day
    return (add_months(day, duration.months) if duration.months else day) + timedelta(duration.days)


def range_around(day: date, unit: Unit, shift: int = 0) -> DayRange:
    """Returns the week, month or year that holds a day, or the one `shift` after it. Weeks start on Monday."""
    length = Duration.of(1, unit)
    if length.months:
        year, month = divmod((day.year * 12 + day.month - 1) // length.months * length.months, 12)
        day = date(year, month + 1, 1)
    elif length.days > 1:
        day -= timedelta(day.weekday())
    start = moved(day, length.times(shift)) if shift else day
    return DayRange(start, moved(start, length))


def range_of(when: Day | Period, context: Context) -> DayRange:
    found = when(context)
    return DayRange(found, found + ONE_DAY) if isinstance(found, date) else found


def range_between(start: date, end: date) -> DayRange:
    if end <= start:
        raise ValueError(end)
    return DayRange(start, end)
