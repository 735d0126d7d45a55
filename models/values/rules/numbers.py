"""Numbers in words, fractions, ordinals and percentages."""

from typing import NamedTuple

from models.values.grammar import Rules

ONES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
FIRSTS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_ORDINALS = (
    {word: value for value, word in enumerate(FIRSTS, 1)}
    | {f"{word}th".replace("veth", "fth"): value for value, word in enumerate(TEENS, 10)}
    | {f"{word[:-1]}ieth": 10 * value for value, word in enumerate(TENS, 2)}
    | {"nineth": 9, "twelth": 12, "eigth": 8}
)

rules = Rules()
rules.table("ONES", {word: value for value, word in enumerate(ONES, 1)})
rules.table("TENS", {word: 10 * value for value, word in enumerate(TENS, 2)} | {"fourty": 40, "ninty": 90})
rules.table("SMALL", {word: value for value, word in enumerate(TEENS, 10)})
rules.table("WHOLE", {"zero|nought|naught": 0})
rules.table("SCALE", _SCALES | {"dozen": 12, "lakh|lac": 10**5, "crore": 10**7})
rules.table("SHORT_SCALE", {"k|grand": 10**3, "mil|mn|mln": 10**6, "bn|bln": 10**9, "tn|tln": 10**12})
rules.table("SHORT_SCALE", {f"{word}s": value for word, value in _SCALES.items()})
rules.table("SHORT_SCALE", {"dozens|doz|dozs": 12, "lakhs": 10**5, "crores": 10**7})
rules.table("LETTER_SCALE", {"m|mm": 10**6, "b": 10**9, "t": 10**12})
rules.table("COUPLE", {"a couple|couple|a pair": 2})
rules.table("SLOT_NUMBER", {"a|an|single|a single|once": 1, "both|pair|twice": 2, "no|none|nil|no one|nobody": 0})
rules.alias("SMALL", "ONES|TENS")
rules.alias("WHOLE", "SMALL")


class Scaled(NamedTuple):
    value: float
    scale: int


@rules.rule("SMALL", "TENS -? ONES")
def tens_and_ones(tens: int, ones: int) -> int:
    return tens + ones


@rules.rule(
    "SCALED",
    "a? SCALE",
    "NUMERAL|MIXED|DECIMAL:count -? SCALE|SHORT_SCALE:scale",
    "FRACTION|COUPLE:count of? a? SCALE",
    "FRACTION:count - a? -? SCALE",
)
def times_a_scale(scale: int, count: float = 1) -> Scaled:
    return Scaled(count * scale, scale)


@rules.rule("SCALED", "CARDINAL:count -? SCALE|SHORT_SCALE:scale")
def words_times_a_scale(count: float, scale: int) -> Scaled | None:
    """In "a million two hundred thousand", only the hundreds are thousands."""
    return Scaled(count * scale, scale) if 0 < count < scale else None


@rules.rule("CARDINAL", "SCALED")
def scaled_number(scaled: Scaled) -> float:
    return scaled.value


@rules.rule("CARDINAL", "SCALED and|-? CARDINAL:rest")
def scaled_and_the_rest(scaled: Scaled, rest: float) -> float | None:
    return scaled.value + rest if 1 <= rest < scaled.scale != 12 else None


@rules.rule("CARDINAL", "SCALED and FRACTION")
def scaled_and_a_fraction(scaled: Scaled, fraction: float) -> float | None:
    """ "A million and a half" has half a million more, but "a hundred and a half" half of one."""
    return scaled.value + fraction * scaled.scale if fraction < 1 and scaled.scale != 100 else None


rules.alias("CARDINAL", "WHOLE|NUMERAL")
rules.table("DECIMALS", {"zero|oh|nought|naught": "0"} | {word: str(value) for value, word in enumerate(ONES, 1)})


@rules.rule("DECIMALS", "SMALL|DIGITS:last", "DECIMALS:head ONES|zero|oh:last")
def spoken_decimals(last: int | str, head: str = "") -> str:
    return head + ("0" if last in ("zero", "oh") else str(last))


@rules.rule("DECIMAL", "CARDINAL point|dot DECIMALS")
@rules.rule("SLOT_NUMBER", "point DECIMALS")
def spoken_decimal(decimals: str, cardinal: float = 0) -> float:
    return cardinal + float(f"0.{decimals}")


rules.table("ORDINAL", _ORDINALS)
rules.table("SCALE_ORDINAL", {f"{word}th": value for word, value in _SCALES.items()})
rules.alias("ORDINAL", "WHOLE st|nd|rd|th")


@rules.rule("ORDINAL", "TENS -? ORDINAL")
def tens_and_ordinal(tens: int, ordinal: int) -> int | None:
    return tens + ordinal if 0 < ordinal < 10 else None


@rules.rule("ORDINAL", "SCALED and? ORDINAL")
def scaled_and_ordinal(scaled: Scaled, ordinal: int) -> int | None:
    return int(scaled.value) + ordinal if ordinal < scaled.scale else None


@rules.rule("ORDINAL", "CARDINAL? SCALE_ORDINAL", "a CARDINAL SCALE_ORDINAL")
def scale_ordinal(scale_ordinal: int, cardinal: float = 1) -> int | None:
    return int(cardinal) * scale_ordinal if cardinal < scale_ordinal else None


rules.table("FRACTION", {"half|a half|a-half|one half|one-half": 0.5})
rules.table("SLOT_NUMBER", {"quarter": 0.25})
rules.table("PARTS", {"half|halves": 2, "quarter|quarters": 4})
rules.table("PARTS", {f"{word}s": value for word, value in _ORDINALS.items() if value > 2})
rules.table("PARTS", {f"{word}ths": value for word, value in _SCALES.items()})


@rules.rule("FRACTION", "a|an|one -? ORDINAL|PARTS:parts", "CARDINAL:count -? PARTS")
def parts_of_one(parts: int, count: float = 1) -> float | None:
    return count / parts if parts > 2 and count > 0 else None


@rules.rule("PARTS", "TENS -? PARTS")
def tens_of_parts(tens: int, parts: int) -> int | None:
    return tens + parts if parts < 10 else None


@rules.rule("SCALED", "quarter of? a? SCALE")
def quarter_of_a_scale(scale: int) -> Scaled:
    return Scaled(scale / 4, scale)


@rules.rule("SLOT_NUMBER", "CARDINAL:count over|/ CARDINAL:parts", "CARDINAL:count out of CARDINAL:parts")
def ratio(count: float, parts: float) -> float | None:
    return count / parts if parts else None


@rules.rule("MIXED", "CARDINAL and|&|-? FRACTION", "CARDINAL - and - FRACTION")
def whole_and_fraction(cardinal: float, fraction: float) -> float | None:
    return cardinal + fraction if fraction < 1 and cardinal % 1 == 0 else None


@rules.rule("SLOT_NUMBER", "NUMERAL LETTER_SCALE")
def number_and_letter(numeral: float, letter_scale: int) -> float:
    return numeral * letter_scale


rules.alias("AMOUNT", "CARDINAL|MIXED|FRACTION|DECIMAL|COUPLE")
rules.alias("NUMBER", "AMOUNT")
rules.alias("SLOT_NUMBER", "SPACED|POWER", "x|× WHOLE")


@rules.rule("NUMBER", "−|minus|negative AMOUNT")
@rules.rule("SLOT_NUMBER", "−|minus|negative POWER:amount")
def negative(amount: float) -> float:
    return -amount


rules.alias("PERCENT", "NUMBER -? %|percent|percents|pct|percentage", "NUMBER per -? cent", "AMOUNT a percent")
