"""Finds the stretches of a text that parse as values. It runs on every sentence, so it parses as little as it can."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from slotsmith.models.values.contacts import CONTACTS, find_contacts
from slotsmith.models.values.languages.choice import languages_of
from slotsmith.models.values.languages.language import Language
from slotsmith.models.values.languages.lexed import Lexed, lexed
from slotsmith.models.values.languages.symbols import KINDS
from slotsmith.models.values.locales import DEFAULT_LOCALE, Notation, load_locale
from slotsmith.models.values.parser.chart import Grammar
from slotsmith.models.values.parser.lexer import Words
from slotsmith.models.values.resolutions import ValueType

Found = tuple[int, int, ValueType]
Stretch = TypeVar("Stretch", bound=tuple[int, int, *tuple[object, ...]])

_CACHED_WORDS = 12


@dataclass(frozen=True, eq=False)
class _Search:
    grammar: Grammar
    symbols: tuple[tuple[ValueType, frozenset[str]], ...]


def find(text: str, kinds: Collection[ValueType], locale: str = DEFAULT_LOCALE) -> list[Found]:
    """Returns each type's longest stretches, in the order of the text. Those of different types may overlap."""
    text, kinds, conventions = lexed(text), frozenset(kinds), load_locale(locale)
    languages = languages_of(text, conventions)
    found: list[Found] = []
    for language in languages:
        found += _parsed(text, kinds, language, conventions.notation)
    if len(languages) > 1:
        found = [each for kind in kinds for each in longest(one for one in found if one[2] == kind)]
    for kind in kinds.intersection(CONTACTS):
        found += [(start, end, kind) for start, end in find_contacts(text, kind, conventions.region)]
    return sorted(found)


def _parsed(text: Lexed, kinds: frozenset[ValueType], language: Language, notation: Notation) -> list[Found]:
    found: list[Found] = []
    if search := _search(kinds, language):
        words = text.words(language)
        for offset, run in runs(words.words, search.grammar):
            stretches = _stretches if len(run) > _CACHED_WORDS else _cached_stretches
            for first, after, kind in stretches(run, search, notation):
                if is_value(text, words, offset + first, offset + after, language):
                    found.append((words.starts[offset + first], words.ends[offset + after - 1], kind))
    return found


def runs(words: list[str], grammar: Grammar) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Yields the runs of words that the grammar knows, each with the index of its first."""
    vocabulary, first = grammar.vocabulary, 0
    for index, word in enumerate(words):
        if word not in vocabulary and word[0].isalpha():
            if index > first:
                yield first, tuple(words[first:index])
            first = index + 1
    if first < len(words):
        yield first, tuple(words[first:])


def is_value(text: str, words: Words, first: int, after: int, language: Language) -> bool:
    """Says whether the words are a value, and not a part of a word or a code, or ordinary words that look like one."""
    return words.stands_alone(text, first, after) and not language.is_ordinary(words.words, first, after)


def longest(stretches: Iterable[Stretch]) -> list[Stretch]:
    """Keeps those that no longer one overlaps. Of two as long, the one that is given first stays."""
    taken: set[int] = set()
    kept = []
    for stretch in sorted(stretches, key=lambda stretch: stretch[0] - stretch[1]):
        places = range(stretch[0], stretch[1])
        if taken.isdisjoint(places):
            taken.update(places)
            kept.append(stretch)
    return kept


@lru_cache(maxsize=256)
def _search(kinds: frozenset[ValueType], language: Language) -> _Search | None:
    parsed = [kind for kind in KINDS if kind in kinds]
    symbols = tuple((kind, frozenset(KINDS[kind].clear + KINDS[kind].loose)) for kind in parsed)
    return _Search(language.grammar(parsed), symbols) if parsed else None


def _stretches(run: tuple[str, ...], search: _Search, notation: Notation) -> list[Found]:
    found: dict[ValueType, list[Found]] = {}
    for first, after, cell in search.grammar.parse(run, notation):
        for kind, symbols in search.symbols:
            if not symbols.isdisjoint(cell):
                found.setdefault(kind, []).append((first, after, kind))
    return [stretch for each in found.values() for stretch in (longest(each) if len(each) > 1 else each)]


_cached_stretches = lru_cache(maxsize=8192)(_stretches)
