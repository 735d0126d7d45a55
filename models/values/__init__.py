"""This package finds typed values in text, and resolves a slot's words to a value that an app can act on."""

from slotsmith.models.values.arithmetic.days import FIRST_HOUR
from slotsmith.models.values.free_text.candidates import find
from slotsmith.models.values.free_text.mentions import extract
from slotsmith.models.values.languages.lexed import Lexed
from slotsmith.models.values.languages.samples import sample
from slotsmith.models.values.locales import DEFAULT_LOCALE, check_locale
from slotsmith.models.values.reference import Reference, check_timezone
from slotsmith.models.values.resolutions import TYPES, Prefer, Resolution, ValueType
from slotsmith.models.values.slots.bare_hours import first_hour_of_values
from slotsmith.models.values.slots.inferred_types import infer_type
from slotsmith.models.values.slots.sentence import TypedSlot, resolve_all
from slotsmith.models.values.slots.slot_value import resolve
from slotsmith.models.values.slots.whole_values import bound_of

__all__ = [
    "DEFAULT_LOCALE",
    "FIRST_HOUR",
    "TYPES",
    "Lexed",
    "Prefer",
    "Reference",
    "Resolution",
    "TypedSlot",
    "ValueType",
    "bound_of",
    "check_locale",
    "check_timezone",
    "extract",
    "find",
    "first_hour_of_values",
    "infer_type",
    "resolve",
    "resolve_all",
    "sample",
]
