"""Days that are counted from another day."""

from models.values.days import CalendarDay, Day, moved, span_around
from models.values.grammar import Rules
from models.values.measures import Duration
from models.values.rules.dates import named_day, weekday_of_a_week

rules = Rules()


@rules.rule(
    "AWAY",
    "in DAYS",
    "in about|around|exactly DAYS",
    "in? DAYS '? time",
    "DAYS later|hence",
    "DAYS from now",
    "DAYS from|after DATE:day",
)
@rules.rule("SLOT_DATE", "after|within DAYS")
def days_after(days: Duration, day: Day | None = None) -> Day | None:
    if day and days.unit == "night":  # "Three nights from Friday" is a stay.
        return None
    return lambda context: moved(day(context) if day else context.today, days)


@rules.rule("AWAY", "DAYS ago|back|earlier", "DAYS before DATE:day", "DAYS ago today")
def days_before(days: Duration, day: Day | None = None) -> Day | None:
    return days_after(days.times(-1), day)


@rules.rule("DATE", "the? day after|before:direction DATE:day")
def day_beside(direction: str, day: Day) -> Day | None:
    return days_after(Duration.of(1, "day").times(1 if direction == "after" else -1), day)


@rules.rule("SLOT_DATE", "the? day after|before:direction")
def day_beside_today(direction: str) -> Day:
    return named_day(1 if direction == "after" else -1)


@rules.rule("DATE", "DAYS on|this|next? WEEKDAY", "in? DAYS on? DAYS_AHEAD")
def weeks_on_a_day(days: Duration, weekday: int | None = None, days_ahead: int = 0) -> Day | None:
    """ "A week on Friday", "two weeks tomorrow"."""
    day = named_day(days_ahead) if weekday is None else CalendarDay(weekday=weekday)
    return days_after(days, day) if days.unit in ("week", "fortnight") else None


@rules.rule("DATE", "WEEKDAY ,? AWAY:day", "AWAY:day ,? on WEEKDAY")
def weekday_around_a_day(weekday: int, day: Day) -> Day:
    """ "Friday in two weeks"."""
    return weekday_of_a_week(weekday, lambda context: span_around(day(context), "week"))


@rules.rule("DATE", "WEEKDAY week", "DAYS_AHEAD week")
@rules.rule("SLOT_DATE", "week on|from WEEKDAY|DAYS_AHEAD")
def day_week(weekday: int | None = None, days_ahead: int = 0) -> Day | None:
    return weeks_on_a_day(Duration.of(1, "week"), weekday, days_ahead)


rules.alias("DATE", "AWAY")
