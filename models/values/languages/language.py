"""Defines what the code that finds and resolves values must know of a language."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib import import_module
from random import Random
from typing import NamedTuple

from slotsmith.models.values.parser.chart import Grammar
from slotsmith.models.values.parser.lexer import Words
from slotsmith.models.values.resolutions import ValueType

# Each name has templates with `|` between them, or a function that draws. `{name}` in a template is filled in.
Samples = Mapping[str, str | Callable[[Random], object]]

_FOLDERS = {"en": "english", "de": "german", "es": "spanish", "fr": "french"}
_NONE: Set[str] = frozenset()


class Fillers(NamedTuple):
    """Lists the words that may stand at the edges of a label without changing its value."""

    before: Set[str] = _NONE
    after: Set[str] = _NONE
    time_bounds: Set[str] = _NONE  # A date or time slot drops them, as in "after 6pm".
    amount_bounds: Set[str] = _NONE
    articles: Set[str] = _NONE  # They count only alone, since "a few" is no number.
    never_counted: Set[str] = _NONE  # A number is no count before these.
    number_endings: tuple[str, ...] = ()  # Nor is it before a word with one of these endings.
    of: Set[str] = _NONE  # One stands in "2 kg of rice".
    per: Set[str] = _NONE  # One stands in "$20 a month".
    names_follow_measures: bool = False  # It is true for German's "2 kg Reis".
    takes_nouns: bool = True  # It is false where an unknown word after a number could be a multiplier.


class Cues(NamedTuple):
    """Lists the words around a value that say how to read it."""

    at: Set[str] = _NONE  # A bare number after one of these is an hour.
    surely_at: Set[str] = _NONE  # After one or two such words it is an hour, unless it counts a noun.
    counted: Set[str] = _NONE  # These are the nouns that people most often count.
    on: Set[str] = _NONE  # After one of these, it is a day.
    during: Set[str] = _NONE  # After one of these, it is a year.
    lasting: Set[str] = _NONE  # A duration after one of these is no offset, as in "for 3 days from Friday".
    function_words: Set[str] = _NONE  # A number before one of these counts no noun.
    articles: Set[str] = _NONE
    to: Set[str] = _NONE
    between: Set[str] = _NONE
    both: Set[str] = _NONE  # One joins the ends of "between this and that".
    but: Set[str] = _NONE
    either: Set[str] = _NONE
    change: Set[str] = _NONE  # The second of two times then takes the place of the first.
    replaced_by: Set[str] = _NONE  # It says so between the two, as German's "auf" does.
    beginning: Set[str] = _NONE
    ending: Set[str] = _NONE
    negation: Set[str] = _NONE  # It turns a later bound round, as in "I can't pay more than $50".
    first_hours: Mapping[str, int] = {}  # Near such a word, a bare hour lies in the twelve hours from this one.
    bare_hours: bool = True  # It is false where an hour is never said without a word such as "heures".
    clear_answers: Set[str] = _NONE  # They mean yes or no wherever they stand.


@dataclass(frozen=True, eq=False)
class Language:
    """Holds a language's lexer, grammar and word lists. All its words are written as `split` gives them."""

    split: Callable[[str], Words]
    grammar: Callable[[Iterable[ValueType]], Grammar]  # It has at least the rules of these types.
    fillers: Fillers = Fillers()  # noqa: RUF009
    cues: Cues = Cues()  # noqa: RUF009
    # It is true where the words from the first index up to the second only look like a value, as "may" does.
    is_ordinary: Callable[[Sequence[str], int, int], bool] = lambda words, first, after: False
    respelled: Callable[[str, Grammar], tuple[str, ...]] = lambda word, grammar: (word,)
    count_of_nouns: Callable[[Sequence[str]], int | None] = lambda words: None  # "A honeymoon suite" is 1.
    samples: Samples = field(default_factory=dict)
    has_homonyms: bool = False  # Its lexer may spell a word differently after another.


def has_grammar(code: str) -> bool:
    return code in _FOLDERS


def load_language(code: str) -> Language:
    """Imports a language when it is first used, so that the others cost a process nothing."""
    return _with_a_grammar(_FOLDERS[code]) if has_grammar(code) else _from_cldr(code)


@cache
def _with_a_grammar(folder: str) -> Language:
    language: Language = import_module(f"{__package__}.{folder}.language").LANGUAGE
    return language


@lru_cache(maxsize=8)
def _from_cldr(code: str) -> Language:
    from slotsmith.models.values.languages.others import language_from_cldr

    return language_from_cldr(code)
