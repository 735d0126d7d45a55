"""What a slot's name and description say, as words that an encoder can read."""

import regex

_NAME_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\d+")


def name_in_words(name: str) -> str:
    """`timeRange` and `time_range` are both "time range"."""
    return " ".join(_NAME_PART.findall(name)).lower() or "slot"


def slot_phrase(name: str, description: str | None) -> str:
    return f"{name_in_words(name)}: {description.lower()}" if description else name_in_words(name)
