"""Splits the text of a language other than English into the words of its grammar."""

import unicodedata
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field

import regex

from slotsmith.models.values.parser.lexer import Words, plain

_WORD = regex.compile(
    r"""[ap]\.\ ?m\b\.?
      | [\p{Han}\p{Hiragana}]
      | [[\p{L}\p{M}]--[\p{Han}\p{Hiragana}]]+ (?:'(?=\p{L}|$))?
      | (?: \d{4}-\d\d?-\d\d? | \d\d?-\d\d?-(?:\d{4}|\d\d) ) (?![\d:/])
      | \d+ (?: [.,:/]\d+ )*
      | ^[.,]\d+
      | \S""",
    regex.VERBOSE | regex.VERSION1,
)


def without_accents(word: str) -> str:
    """Removes a word's accents. People often leave them out, so the grammar never sees them."""
    return word if word.isascii() else regex.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)) or word


def composed(word: str) -> str:
    return unicodedata.normalize("NFC", word)


@dataclass(frozen=True)
class Lexer:
    spelling: Callable[[str], str] = composed  # It gives the one way in which the grammar writes a word.
    pieces: Callable[[str], tuple[str, ...]] = lambda word: (word,)  # It takes a compound apart.
    drops_hyphens: bool = False  # Between letters they are then as good as spaces.
    # After one of some words, a word has another meaning, and so it gets another spelling.
    homonyms: Mapping[str, tuple[Set[str], str]] = field(default_factory=dict)
    slips: Mapping[str, str] = field(default_factory=dict)  # Each misspelling has the word that was meant.

    def __call__(self, text: str) -> Words:
        text, found = plain(text), Words([], [], [])
        for match in _WORD.finditer(text):
            (start, end), word = match.span(), match[0]
            if (
                word == "-"
                and self.drops_hyphens
                and text[start - 1 : start].isalpha()
                and text[end : end + 1].isalpha()
            ):
                continue
            if word[0].isalpha():
                word = self.spelling(word if word.isalpha() else regex.sub(r"['. ]", "", word))
            for piece in self.pieces(self.slips.get(word, word)):
                piece_end = min(start + len(piece), end)
                found.words.append(self._meant(piece, found.words[-1] if found.words else ""))
                found.starts.append(start)
                found.ends.append(piece_end)
                start = min(piece_end, end - 1)
            found.ends[-1] = end
        return found

    def _meant(self, word: str, before: str) -> str:
        cues, other = self.homonyms.get(word, ((), word))
        return other if before in cues else word
