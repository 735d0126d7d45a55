"""A day with a time, and times counted from now."""

from datetime import datetime

from models.values.clocks import Clock, Moment, Part, PartOfDay, later, moments_at
from models.values.days import Context, Day, Period
from models.values.grammar import Rules
from models.values.measures import DAY_SECONDS, Duration
from models.values.rules.dates import named_day, weekday_of_a_week
from models.values.rules.times import NIGHT

rules = Rules()
rules.table("TONIGHT", {"tonight|tonite|2nite|later tonight": PartOfDay(named_day(0), NIGHT)})


@rules.rule("TONIGHT", "SHIFT PART", "later|earlier this PART")
def part_of_a_near_day(part: Part, shift: int = 0) -> PartOfDay:
    return PartOfDay(named_day(shift), part)


@rules.rule("TONIGHT", "early|late:half TONIGHT")
def half_of_tonight(half: str, tonight: PartOfDay) -> PartOfDay:
    return PartOfDay(tonight.day, tonight.part.half(late=half == "late"))


@rules.rule("PART_OF_DAY", "DATE:day ,? PART", "DATE:day in|at the? PART", "the? PART of|on? DATE:day")
def part_of_a_day(day: Day, part: Part) -> PartOfDay:
    return PartOfDay(day, part)


@rules.rule("PART_OF_DAY", "WEEKDAY PART of|,? WEEK")
def part_of_a_day_of_a_week(weekday: int, part: Part, week: Period) -> PartOfDay:
    return PartOfDay(weekday_of_a_week(weekday, week), part)


rules.alias("PART_OF_DAY", "TONIGHT")


# A bare number needs an "at": in "a table for 2 tonight" it is no hour.
@rules.rule("MOMENT", "PART_OF_DAY ,? at|around|about|by|@ CLOCK", "PART_OF_DAY at around|about CLOCK")
@rules.rule("MOMENT", "PART_OF_DAY ,|for? TIME:clock", "TIME:clock on|,? PART_OF_DAY")
@rules.rule("SLOT_MOMENT", "PART_OF_DAY at? CLOCK|SLOT_TIME:clock", "CLOCK|SLOT_TIME:clock on? PART_OF_DAY")
def clock_in_a_part_of_a_day(part_of_day: PartOfDay, clock: Clock) -> Moment:
    return clock_on_a_day(part_of_day.day, part_of_day.part.place(clock))


@rules.rule(
    "MOMENT",
    "DATE:day ,|-|t? TIME:clock",
    "DATE:day ,? at|around|about|@ CLOCK",
    "DATE:day ,? at around|about CLOCK",
    "DATE:day for|by TIME:clock",
    "TIME:clock ,|-|for? DATE:day",
    "TIME:clock ,? on DATE:day",
    "LOOSE_DATE:day at CLOCK",
)
@rules.rule(
    "SLOT_MOMENT",
    "DATE|SLOT_DATE:day at|around? CLOCK|SLOT_TIME:clock",
    "CLOCK|SLOT_TIME:clock on? DATE:day",
)
def clock_on_a_day(day: Day, clock: Clock) -> Moment:
    def find(context: Context) -> list[datetime]:
        found = day(context)
        moments = [moment for seconds in clock.readings for moment in moments_at(found, seconds, context)]
        # At ten in the morning, "today at 7" is in the evening.
        return sorted(moments, key=lambda moment: (moment < context.now) != context.past)

    return find


@rules.rule("MOMENT", "the? end of the? DATE:day", "by? the? end of the? day", "the? eod")
def end_of_a_day(day: Day | None = None) -> Moment:
    return clock_on_a_day(day or named_day(0), Clock(DAY_SECONDS - 1, certain=True))


@rules.rule("FROM_NOW", "in WHILE:duration", "in WHILE:duration '? time", "WHILE:duration from now")
@rules.rule("FROM_NOW", "WHILE:duration later", "in about|around WHILE:duration")
@rules.rule("SLOT_FROM_NOW", "after WHILE:duration")
def after_a_while(duration: Duration) -> Moment:
    return lambda context: [later(context.now, duration)]


@rules.rule("FROM_NOW", "WHILE:duration ago|earlier|back")
def a_while_ago(duration: Duration) -> Moment:
    return after_a_while(duration.times(-1))


@rules.rule("FROM_NOW", "right? now", "at present", "at the moment", "at this time|moment")
@rules.rule("SLOT_FROM_NOW", "asap|immediately|currently", "right|straight away", "as soon as possible")
def now() -> Moment:
    return lambda context: [context.now]


@rules.rule("MOMENT", "this time DATE:day", "the? same time DATE:day", "DATE:day at this time")
def this_time_on_a_day(day: Day) -> Moment:
    return lambda context: [later(context.now, Duration.of((day(context) - context.today).days, "day"))]


rules.alias("MOMENT", "FROM_NOW")
rules.alias("SLOT_MOMENT", "SLOT_FROM_NOW")
