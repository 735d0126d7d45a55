"""Typed values: finds them in text, and resolves a slot's words to a value that an app can act on."""

from typing import Final

from models.values.extracting import extract
from models.values.finding import find
from models.values.inferring import infer_type
from models.values.linking import resolve_all
from models.values.locales import DEFAULT_LOCALE, check_locale
from models.values.reference import Reference, check_timezone
from models.values.resolutions import TYPES, Prefer, Resolution, ValueType
from models.values.resolving import resolve
from models.values.sampling import sample

# A stored version records it. A change to what `find` or `resolve` gives needs a new name.
GRAMMAR: Final = "values-1"

__all__ = [
    "DEFAULT_LOCALE",
    "GRAMMAR",
    "TYPES",
    "Prefer",
    "Reference",
    "Resolution",
    "ValueType",
    "check_locale",
    "check_timezone",
    "extract",
    "find",
    "infer_type",
    "resolve",
    "resolve_all",
    "sample",
]
