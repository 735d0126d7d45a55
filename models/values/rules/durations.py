"""Lengths of time."""

from models.values.grammar import Rules
from models.values.measures import Duration, Unit

rules = Rules()
rules.table(
    "UNIT",
    {
        "second|seconds|sec|secs": "second",
        "minute|minutes|min|mins": "minute",
        "hour|hours|hr|hrs": "hour",
        "day|days": "day",
        "business day|business days|working day|working days|work days|workday|workdays|weekdays": "workday",
        "week|weeks|wk|wks": "week",
        "fortnight|fortnights": "fortnight",
        "month|months|mth|mths": "month",
        "quarter|quarters": "quarter",
        "year|years|yr|yrs|calendar year": "year",
        "decade|decades": "decade",
        "century|centuries": "century",
    },
)
# These are units only after a count.
rules.table("COUNTED_UNIT", {"night|nights|nite|nites": "night"})
rules.table("UNIT_LETTER", {"h": "hour", "d": "day", "w": "week", "mo|mos": "month", "y": "year"})
rules.table("DOUBTFUL_LETTER", {"m": "minute", "s": "second"})
rules.table("LENGTH", {"quarter hour|quarter of an hour|quarter an hour": Duration.of(15, "minute")})
rules.table("SLOT_DURATION", {"overnight": Duration.of(1, "day")})


@rules.rule(
    "LENGTH",
    "AMOUNT:count -|more|full|whole|extra|additional|further|calendar? UNIT|COUNTED_UNIT:unit",
    "NUMERAL:count UNIT_LETTER:unit",
    "a|an|another full|whole|extra|single? UNIT|COUNTED_UNIT:unit",
    "FRACTION:count of? a|an UNIT",
    "COUPLE:count of UNIT|COUNTED_UNIT:unit",
)
@rules.rule("SLOT_DURATION", "NUMERAL:count DOUBTFUL_LETTER:unit", "all|whole|entire? UNIT|COUNTED_UNIT:unit")
def count_of_a_unit(unit: Unit, count: float = 1) -> Duration | None:
    # "A quarter" and "three quarters" are fractions.
    return Duration.of(count, unit) if count < 10**9 and unit != "quarter" else None


@rules.rule("DURATION", "LENGTH and|& FRACTION")
def length_and_a_fraction(length: Duration, fraction: float) -> Duration | None:
    return length.plus(Duration.of(fraction, length.unit)) if fraction < 1 else None


@rules.rule("DURATION", "DURATION and|,? LENGTH")
def larger_and_smaller(duration: Duration, length: Duration) -> Duration | None:
    return duration.plus(length) if length.total_seconds < Duration.of(1, duration.unit).total_seconds else None


@rules.rule("DURATION", "LENGTH WHOLE:minutes m", "LENGTH SPARE_MINUTES:minutes")
@rules.rule("SLOT_DURATION", "LENGTH and? WHOLE:minutes")
def hours_and_minutes(length: Duration, minutes: int) -> Duration | None:
    return length.plus(Duration.of(minutes, "minute")) if length.unit == "hour" and minutes < 60 else None


rules.table("SPARE_MINUTES", {"15|fifteen": 15, "30|thirty": 30, "45|forty five": 45})
rules.alias("DURATION", "LENGTH")


@rules.rule("DAYS", "DURATION")
def whole_days(duration: Duration) -> Duration | None:
    return duration if not duration.seconds and (duration.days or duration.months) else None


@rules.rule("WHILE", "DURATION")
def less_than_whole_days(duration: Duration) -> Duration | None:
    return duration if duration.seconds else None
