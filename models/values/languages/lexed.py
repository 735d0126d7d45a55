"""Lets a text keep its words, so that finding its values and resolving each of them split it only once."""

from slotsmith.models.values.languages.language import Language
from slotsmith.models.values.parser.lexer import Words


class Lexed(str):
    __slots__ = ("_words",)

    def __init__(self, _: str) -> None:
        self._words: dict[Language, Words] = {}

    def words(self, language: Language) -> Words:
        if language not in self._words:
            self._words[language] = language.split(self)
        return self._words[language]


def lexed(text: str) -> Lexed:
    return text if isinstance(text, Lexed) else Lexed(text)
