"""Ranges of days, with two ends or one."""

from models.values.days import (
    ONE_DAY,
    CalendarDay,
    Context,
    Day,
    OpenPeriod,
    Period,
    Span,
    moved,
    span_between,
    span_of,
)
from models.values.grammar import Rules
from models.values.measures import Duration
from models.values.ordering import has_day_of_month, in_order, under_way

rules = Rules()
rules.table("TO", {"to|-|−|~|till|til|until|untill|through|thru|through to|up to|up until": True})
rules.table("SINCE", {"since|starting|starting on|starting from|starting in|beginning|beginning on": True})
rules.table("SINCE", {"as of|on or after|as early as|no earlier than|not before|>=": True})
rules.table("UNTIL", {"until|till|til|untill|up to|up until|no later than|on or before|as late as|<=": True})
rules.table("BEFORE", {"before|prior to|earlier than|<": True})
rules.table("AFTER", {"after|later than|>": True})
rules.table("ONWARDS", {"onwards|onward|or later|and later|or after|and after": True})


@rules.rule("RANGE", "within the? next? DAYS", "in less than DAYS")
def within_days(days: Duration) -> Period:
    return lambda context: Span(context.today, moved(context.today, days) + ONE_DAY)


@rules.rule("RANGE", "DAYS ,? SINCE DATE:day", "DATE:day for DAYS")
@rules.rule("SLOT_PERIOD", "for DAYS ,? from DATE:day")
def days_from_a_day(days: Duration, day: Day) -> Period:
    return lambda context: Span(day(context), moved(day(context), days))


@rules.rule("RANGE", "DAYS from DATE:day")
def nights_from_a_day(days: Duration, day: Day) -> Period | None:
    return days_from_a_day(days, day) if days.unit == "night" else None


@rules.rule("OPEN_RANGE", "more than DAYS ago")
def longer_ago(days: Duration) -> OpenPeriod:
    return lambda context: (None, moved(context.today, days.times(-1)))


@rules.rule("END", "now")
def today() -> Day:
    return lambda context: context.today


@rules.rule("BARE_DAY", "DAY")
def bare_day(day: int) -> Day:
    return CalendarDay(day)


rules.alias("END", "DATE|PERIOD|NAMED_YEAR")


@rules.rule("RANGE", "END:first TO END:last", "between END:first and|&|TO:to END:last")
def from_one_to_another(first: Day | Period, last: Day | Period) -> Period:
    """The last day or month is taken in."""

    def find(context: Context) -> Span:
        start, end = in_order(first, last, context)
        return under_way(first, last, context) or span_between(start.start, end.end)

    return find


@rules.rule(
    "RANGE",
    "BARE_DAY:first TO DATE:last",
    "DATE:first TO BARE_DAY:last",
    "between BARE_DAY:first and|&|TO:to DATE:last",
    "between DATE:first and|&|TO:to BARE_DAY:last",
    "LOOSE_DATE:first TO LOOSE_DATE:last",
)
def days_of_one_month(first: Day, last: Day) -> Period | None:
    """In "tomorrow to 5" and "3 to Friday", the number is no day."""
    return from_one_to_another(first, last) if has_day_of_month(first) and has_day_of_month(last) else None


@rules.rule("RANGE", "MONTH_DAY:first TO BARE_DAY:last ,? YEAR")
def days_of_one_month_and_year(first: CalendarDay, last: Day, year: int) -> Period:
    return from_one_to_another(CalendarDay(first.day, first.month, year), last)


@rules.rule("OPEN_RANGE", "ever? since END:first")
def since_a_past_day(first: Day | Period) -> OpenPeriod:
    return lambda context: (span_of(first, context.back_from(context.today)).start, None)


@rules.rule(
    "OPEN_RANGE", "SINCE END:first", "from? END:first ONWARDS", "AFTER the? start|beginning of ANY_PERIOD:first"
)
@rules.rule("SLOT_OPEN_RANGE", "from END:first")
def since(first: Day | Period) -> OpenPeriod:
    return lambda context: (span_of(first, context).start, None)


@rules.rule("OPEN_RANGE", "AFTER END:last")
def after(last: Day | Period) -> OpenPeriod:
    return lambda context: (span_of(last, context).end, None)


@rules.rule("OPEN_RANGE", "UNTIL END:last", "END:last or|and earlier|before", "BEFORE the? end of ANY_PERIOD:last")
@rules.rule("SLOT_OPEN_RANGE", "by|through END:last")
def until(last: Day | Period) -> OpenPeriod:
    return lambda context: (None, span_of(last, context).end)


@rules.rule("OPEN_RANGE", "BEFORE END:first")
def before(first: Day | Period) -> OpenPeriod:
    return lambda context: (None, span_of(first, context).start)
