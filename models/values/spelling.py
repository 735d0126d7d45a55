"""Mends slips in the words of a slot, where a tagger has already said that they are a value."""

import re
from difflib import get_close_matches
from functools import lru_cache

from models.values.chart import Grammar
from models.values.lexer import word_set
from models.values.rules.calendar import MONTHS, WEEKDAYS
from models.values.rules.numbers import FIRSTS, ORDINALS, TEENS, TENS

# Short numbers are left out, since "there", "light" and "steven" are a slip away from them.
_OFTEN_MISSPELLED = [
    *(names.split("|")[0] for names in MONTHS + WEEKDAYS),
    *(word for word in (*TEENS, *TENS, *FIRSTS, *ORDINALS) if len(word) > 5),
    *sorted(
        word_set(
            "today tomorrow yesterday tonight morning afternoon evening midnight midday oclock quarter minutes hours "
            "nights weeks weekend fortnight months years christmas hundred thousand million billion percent dollars "
            "pounds euros adults children people myself celsius centigrade fahrenheit degrees"
        )
    ),
]
_NO_SLIPS = word_set("thirsty eights evens event minuet yearns ponds")
_RUN_TOGETHER = re.compile(rf"({'|'.join(TENS)}|half|next|last|this|st|nd|rd|th)(\w{{3,}})|(\w{{2,}})(ish)")


@lru_cache(maxsize=4096)
def respelled(word: str, grammar: Grammar) -> tuple[str, ...]:
    """The words that were meant: two that lack a space, or one that is off by a letter or by their order."""
    if word in grammar.vocabulary or word in _NO_SLIPS or len(word) < 4 or not word.isalpha():
        return (word,)
    if match := _RUN_TOGETHER.fullmatch(word):
        pair = tuple(filter(None, match.groups()))
        if grammar.vocabulary.issuperset(pair):
            return pair
    names = [name for name in _OFTEN_MISSPELLED if name[0] == word[0] and name in grammar.vocabulary]
    for name in get_close_matches(word, names, 1, 0.75):
        if sorted(word) == sorted(name) or get_close_matches(word, [name], 1, 0.85):
            return (name,)
    return (word,)
