"""Amounts with a unit. A unit has CLDR's name, and Babel gives its singular and plural."""

from babel.units import format_unit

from models.values.grammar import Rules
from models.values.measures import Quantity

# CLDR's units by category, each with the other ways in which people write it.
_UNITS = {
    "length": {
        "kilometer": "km|kms",
        "meter": "m",
        "decimeter": "dm",
        "centimeter": "cm|cms",
        "millimeter": "mm",
        "micrometer": "μm|micron|microns",
        "nanometer": "nm",
        "picometer": "",
        "mile": "mi",
        "yard": "yd|yds",
        "foot": "ft|'",
        "inch": '"',
        "nautical-mile": "nmi",
        "light-year": "light-year|light-years",
    },
    "mass": {
        "tonne": "tonne|tonnes|metric ton|metric tons",
        "kilogram": "kg|kgs|kilo|kilos",
        "gram": "g|gm|gms|gr|gramme|grammes",
        "milligram": "mg",
        "microgram": "μg|mcg",
        "ton": "",
        "stone": "",
        "pound": "lb|lbs",
        "ounce": "oz",
        "carat": "",
    },
    "volume": {
        "liter": "l|ltr|ltrs",
        "hectoliter": "hl",
        "deciliter": "dl",
        "centiliter": "cl",
        "milliliter": "ml",
        "cubic-meter": "m3|m³",
        "cubic-centimeter": "cc|cm3|cm³",
        "cubic-foot": "cu ft",
        "cubic-inch": "cu in",
        "cubic-yard": "cu yd",
        "gallon": "gal",
        "quart": "qt",
        "pint": "pt",
        "cup": "",
        "fluid-ounce": "fl oz|fl. oz",
        "tablespoon": "tbsp",
        "teaspoon": "tsp",
        "barrel": "bbl",
        "bushel": "",
    },
    "area": {
        "square-kilometer": "km2|km²|sq km",
        "square-meter": "m2|m²|sq m|sqm",
        "square-centimeter": "cm2|cm²",
        "square-mile": "sq mi",
        "square-yard": "sq yd",
        "square-foot": "sq ft|sq. ft|sqft",
        "square-inch": "sq in",
        "hectare": "ha",
        "acre": "",
    },
    "speed": {
        "kilometer-per-hour": "km/h|kph|kmh|kmph|km per hour|kilometers an hour",
        "mile-per-hour": "mph|miles an hour",
        "meter-per-second": "m/s",
        "knot": "",
    },
    "temperature": {
        "celsius": "°c|℃|celsius|celcius|centigrade",
        "fahrenheit": "°f|℉|fahrenheit|farenheit",
        "kelvin": "",
    },
    "angle": {"degree": "°|deg|deg.", "radian": "rad", "revolution": ""},
    "digital": {
        "bit": "",
        "byte": "",
        "kilobyte": "kb",
        "megabyte": "mb",
        "gigabyte": "gb|gig|gigs",
        "terabyte": "tb",
        "petabyte": "pb",
        "kilobit": "kbit",
        "megabit": "mbit",
        "gigabit": "gbit",
    },
    "energy": {"kilocalorie": "kcal", "calorie": "cal", "joule": "", "kilojoule": "kj", "kilowatt-hour": "kwh"},
    "power": {"watt": "w", "kilowatt": "kw", "megawatt": "mw", "horsepower": "hp"},
    "electric": {"volt": "v", "ampere": "amp|amps"},
    "frequency": {"hertz": "hz", "kilohertz": "khz", "megahertz": "mhz", "gigahertz": "ghz"},
}
# How many of the second unit make one of the first, as in "5 ft 2 in".
_SUBUNITS = {
    ("foot", "inch"): 12,
    ("pound", "ounce"): 16,
    ("stone", "pound"): 14,
    ("kilogram", "gram"): 1000,
    ("meter", "centimeter"): 100,
    ("kilometer", "meter"): 1000,
}

rules = Rules()


def _add_units() -> None:
    for category, units in _UNITS.items():
        for unit, short_forms in units.items():
            names = {format_unit(count, f"{category}-{unit}", "long", locale="en")[2:] for count in (1, 2)}
            names |= {name.replace("meter", "metre").replace("liter", "litre") for name in names}
            rules.table("UNIT_NAME", dict.fromkeys(names, unit))
            if short_forms:
                rules.table("MEASURE", {short_forms: unit})


_add_units()
rules.alias("MEASURE", "UNIT_NAME")
rules.table("SCALE_LETTER", {"c|celsius|celcius|centigrade": "celsius", "f|fahrenheit|farenheit": "fahrenheit"})
rules.alias("MEASURE", "degree|degrees|deg|° .? SCALE_LETTER")


@rules.rule(
    "QUANTITY",
    "NUMBER:amount -? MEASURE",
    "a|an UNIT_NAME:measure",
    "FRACTION:amount of? a|an MEASURE",
    "COUPLE:amount of MEASURE",
)
@rules.rule("SLOT_QUANTITY", "NUMBER:amount SCALE_LETTER:measure", "NUMBER:amount (|[ MEASURE )|]", "a|an MEASURE")
def amount_of_a_unit(measure: str, amount: float = 1) -> Quantity:
    return Quantity(amount, measure)


@rules.rule("QUANTITY", "a kilo")
def a_kilo() -> Quantity:
    return Quantity(1, "kilogram")


@rules.rule("SLOT_QUANTITY", "NUMBER in")
def inches(number: float) -> Quantity:
    return Quantity(number, "inch")


@rules.rule("QUANTITY", "QUANTITY and a half")
def quantity_and_a_half(quantity: Quantity) -> Quantity | None:
    return Quantity(quantity.amount + 0.5, quantity.unit) if quantity.amount % 1 == 0 else None


@rules.rule("QUANTITY", "QUANTITY:large and|,? QUANTITY:small")
def unit_and_subunit(large: Quantity, small: Quantity) -> Quantity | None:
    parts = _SUBUNITS.get((large.unit, small.unit), 0)
    return Quantity(large.amount + small.amount / parts, large.unit) if 0 < small.amount < parts else None


@rules.rule("QUANTITY", "WHOLE:feet foot|feet|ft|' WHOLE:inches in?")
def feet_and_bare_inches(feet: int, inches: int) -> Quantity | None:
    return Quantity(feet + inches / 12, "foot") if inches < 12 else None
