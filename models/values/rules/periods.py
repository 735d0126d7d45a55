"""Periods that have a name: weeks, months, seasons and years."""

import re
from datetime import date, timedelta

from models.values.days import ONE_DAY, Context, Day, DayWithin, Months, Period, Span, span_around, span_of
from models.values.grammar import Cell, Rules
from models.values.locales import Notation
from models.values.measures import Unit
from models.values.rules.calendar import full_year
from models.values.rules.dates import weekday_beside
from models.values.rules.numbers import TENS

_SOUTHERN = {"AR", "AU", "BR", "CL", "NZ", "PY", "UY", "ZA"}

rules = Rules()
rules.table("SEASON", {"spring|springtime": 3, "summer|summertime": 6, "autumn|fall": 9, "winter|wintertime": 12})
rules.table("WEEKEND", {"weekend|week end|week-end|wknd": (5, 7), "working week|work week|workweek": (0, 5)})
rules.table("UNIT_SHIFT", {"the week after next|week after next": 2, "the week before last|week before last": -2})


def shifted(unit: Unit, shift: int) -> Period:
    return lambda context: span_around(context.today, unit, shift)


@rules.rule("WEEK", "SHIFT|COMING:shift week|weeks|wk", "UNIT_SHIFT:shift")
def shifted_week(shift: int) -> Period:
    return shifted("week", shift)


@rules.rule("SHIFTED_MONTH", "SHIFT|COMING:shift calendar? month|months|mth")
def shifted_month(shift: int) -> Period:
    return shifted("month", shift)


@rules.rule("SHIFTED_YEAR", "SHIFT|COMING:shift calendar? year|years|yr")
def shifted_year(shift: int) -> Period:
    return shifted("year", shift)


@rules.rule("PERIOD", "SHIFT|COMING:shift quarter|decade|century|fortnight:unit")
@rules.rule("THE_PERIOD", "the|that? week|month|quarter|year|decade|fortnight:unit")
def shifted_unit(unit: Unit, shift: int = 0) -> Period:
    return shifted(unit, shift)


@rules.rule("PERIOD", "the? month|year:unit after next", "the? month|year:unit before:direction last")
def unit_beyond(unit: Unit, direction: str = "after") -> Period:
    return shifted(unit, 2 if direction == "after" else -2)


@rules.rule("PERIOD", "SHIFT|COMING|GONE:shift WEEKEND", "the|that? WEEKEND")
def shifted_weekend(weekend: tuple[int, int], shift: int = 0) -> Period:
    def find(context: Context) -> Span:
        monday = span_around(context.today, "week", shift).start
        return Span(monday + timedelta(weekend[0]), monday + timedelta(weekend[1]))

    return find


@rules.rule("PERIOD", "the? weekend after next", "the? weekend before:way last")
def weekend_beyond(way: str = "after") -> Period:
    return shifted_weekend((5, 7), 2 if way == "after" else -2)


@rules.rule("PERIOD", "the? weekend of|in? WEEK", "WEEK weekend")
def weekend_of_a_week(week: Period) -> Period:
    return lambda context: Span(week(context).end - 2 * ONE_DAY, week(context).end)


@rules.rule("PERIOD", "the? weekend after|before:way DATE:day")
def weekend_beside(way: str, day: Day) -> Period:
    if way == "after":
        return weekend_of_a_day(weekday_beside(5, way, day))
    return weekend_of_a_day(weekday_beside(6, way, day))


@rules.rule("WEEK", "the week:unit after|before:way DATE|WEEK:when")
@rules.rule("PERIOD", "the month|year:unit after|before:way PERIOD|NAMED_YEAR:when")
def unit_beside(unit: Unit, way: str, when: Day | Period) -> Period:
    return lambda context: span_around(span_of(when, context).start, unit, 1 if way == "after" else -1)


@rules.rule("PERIOD", "the? weekend of DATE:day", "HOLIDAY:day weekend")
def weekend_of_a_day(day: Day) -> Period:
    """The nearest weekend, stretched to take the day in."""

    def find(context: Context) -> Span:
        found = day(context)
        saturday = span_around(found - 2 * ONE_DAY, "week").start + 5 * ONE_DAY
        return Span(min(found, saturday), max(found + ONE_DAY, saturday + 2 * ONE_DAY))

    return find


@rules.rule("PERIOD", "HOLIDAY:day weekend of? NAMED_YEAR:year", "HOLIDAY:day NAMED_YEAR:year weekend")
def holiday_weekend_of_a_year(day: Day, year: Period) -> Period:
    return weekend_of_a_day(DayWithin(day, year))


@rules.rule("WEEK", "the? week of|commencing|beginning|starting on? DATE:day", "w / c DATE:day")
@rules.rule("WEEK", "HOLIDAY:day week", "the? week of|commencing LOOSE_DATE:day", "the week AWAY:day")
def week_of_a_day(day: Day) -> Period:
    return lambda context: span_around(day(context), "week")


@rules.rule("WEEK", "the? week ending on? DATE:day", "w / e DATE:day")
def week_ending(day: Day) -> Period:
    return lambda context: Span(day(context) - 6 * ONE_DAY, day(context) + ONE_DAY)


rules.alias("WEEK_NUMBER", "calendar? week|wk|cw number|#? WHOLE")


@rules.rule("WEEK", "WEEK_NUMBER:number", "WEEK_NUMBER:number of|,|in? NAMED_YEAR|SHIFTED_YEAR:year")
@rules.rule("WEEK", "NAMED_YEAR:year -? w|week WHOLE:number")
@rules.rule("SLOT_PERIOD", "w WHOLE:number")
def numbered_week(number: int, year: Period | None = None) -> Period | None:
    def find(context: Context) -> Span:
        day = year(context).start if year else context.today
        return span_around(date.fromisocalendar(day.year, number, 1), "week")

    return find if 1 <= number <= 53 else None


@rules.rule("NAMED_YEAR", "YEAR")
@rules.rule("PERIOD", "the? calendar? year of? YEAR", "YEAR ad|ce", "cy YEAR|SHORT_YEAR:year")
def whole_year(year: int) -> Months:
    return Months(1, 12, year)


@rules.rule("MONTHS", "MONTH", "the? month of MONTH")
def whole_month(month: int) -> Months:
    return Months(month)


@rules.rule(
    "QUARTER",
    "q|h:letter WHOLE:nth",
    "WHOLE:nth q",
    "quarter WHOLE:nth",
    "the? ORDINAL:nth quarter",
    "the? ORDINAL:nth quarter of the year",
    "the? ORDINAL:nth half:letter of the year",
)
def quarter_or_half_year(nth: int, letter: str = "q") -> Months | None:
    count = 3 if letter == "q" else 6
    return Months(count * (nth - 1) + 1, count) if 1 <= nth <= 12 // count else None


rules.alias("MONTHS", "QUARTER")


@rules.rule("PERIOD", "MONTHS ,|of|in|-|/|.? YEAR", "YEAR ,|-|/? MONTHS", "MONTHS of SHORT_YEAR:year")
@rules.rule("SLOT_PERIOD", "QUARTER:months -|/? SHORT_YEAR:year")
def months_of_a_year(months: Months, year: int) -> Months:
    return Months(months.first, months.count, year)


@rules.rule("PERIOD", "WHOLE:nth h YEAR")
def half_year_in_digits(nth: int, year: int) -> Months | None:
    return Months(6 * nth - 5, 6, year) if nth in (1, 2) else None


@rules.rule("SLOT_PERIOD", "WHOLE:month - YEAR", "YEAR - WHOLE:month")
def month_and_year_in_digits(month: int, year: int) -> Months | None:
    return Months(month, 1, year) if 1 <= month <= 12 else None


@rules.digits
def month_in_digits(word: str, _: Notation) -> Cell:
    if match := re.fullmatch(r"(\d\d?)[/.]((?:19|20)\d\d)|((?:19|20)\d\d)[/.](\d\d?)", word):
        symbol = "PERIOD" if "/" in word else "SLOT_PERIOD"
        return {symbol: month_and_year_in_digits(int(match[1] or match[4]), int(match[2] or match[3]))}
    return {}


@rules.rule("SEASONAL", "the? SEASON", "the? SEASON of|in|,? YEAR", "YEAR SEASON")
def season_by_the_weather(season: int, year: int | None = None) -> Period:
    return lambda context: Months((season + 5) % 12 + 1 if context.region in _SOUTHERN else season, 3, year)(context)


@rules.rule(
    "PERIOD",
    "MONTHS|SEASONAL:months of|,|in? SHIFTED_YEAR:year",
    "SHIFTED_YEAR:year in? MONTHS:months",
)
def months_of_a_shifted_year(months: Period, year: Period) -> Period:
    return lambda context: months(context.onward_from(year(context).start))


@rules.rule("PERIOD", "SHIFT|COMING|GONE:shift MONTHS|SEASONAL:months")
def shifted_months(shift: int, months: Period) -> Period:
    """ "Next May" and "last May" are never the present one."""

    def find(context: Context) -> Span:
        if shift == 0:
            return months(context.onward_from(date(context.today.year, 1, 1)) if context.past else context)
        start, end = months(context._replace(anchor=context.today, past=shift < 0))
        if start <= context.today < end:
            return months(context.onward_from(end) if shift > 0 else context.back_from(start - ONE_DAY))
        return Span(start, end)

    return find


@rules.rule("PERIOD", "the '? DIGITS '? s")
@rules.rule("DECADE", "'? DIGITS '? s")
def decade(digits: str) -> Period | None:
    year = (
        int(digits) if len(digits) == 4 else full_year(digits) if digits in ("00", "10", "20") else 1900 + int(digits)
    )
    return Months(1, 120, year) if len(digits) in (2, 4) and year % 10 == 0 and year else None


rules.table("DECADE_NAME", {f"{word[:-1]}ies": 10 * tens for tens, word in enumerate(TENS, 2)})
rules.table("DECADE", {"noughties|two thousands": Months(1, 120, 2000)})


@rules.rule("PERIOD", "the eighteen|nineteen|twenty:century? -? DECADE_NAME")
@rules.rule("DECADE", "eighteen|nineteen|twenty:century? DECADE_NAME")
def decade_in_words(decade_name: int, century: str = "") -> Period | None:
    return decade({"eighteen": "18", "nineteen": "19", "twenty": "20", "": ""}[century] + str(decade_name))


@rules.rule("PERIOD", "the? ORDINAL century")
def century(ordinal: int) -> Period | None:
    return Months(1, 1200, 100 * (ordinal - 1)) if 1 < ordinal < 30 else None


rules.alias("PERIOD", "WEEK|SHIFTED_MONTH|SHIFTED_YEAR|MONTHS|SEASONAL")
rules.alias("LOOSE_PERIOD", "NAMED_YEAR")
rules.alias("SLOT_PERIOD", "THE_PERIOD|DECADE")
rules.alias("ANY_PERIOD", "PERIOD|NAMED_YEAR|THE_PERIOD|DECADE")
