"""Lists the English words that people often misspell, or run together."""

import re

from slotsmith.models.values.languages.common.typos import Speller
from slotsmith.models.values.languages.english.calendar import MONTHS, WEEKDAYS
from slotsmith.models.values.languages.english.numbers import ONES, ORDINALS, TEENS, TENS
from slotsmith.models.values.parser import lexer
from slotsmith.models.values.parser.chart import Grammar

_NAMES = [names.split("|")[0] for names in MONTHS + WEEKDAYS]
_SPELLER = Speller(
    distinct=[
        *(name for name in _NAMES if len(name) > 5),
        *("tomorrow", "yesterday", "tonight", "morning", "afternoon", "evening", "midnight", "weekend", "fortnight"),
    ],
    # Short numbers are left out, since "there", "light" and "steven" are a slip away from them.
    others=[
        *(word for word in (*TEENS, *TENS, *ORDINALS) if len(word) > 5),
        *sorted(
            lexer.word_set(
                "march april june july today midday oclock quarter minutes hours nights weeks months years christmas "
                "next this last before after thurs hundred thousand million billion percent dollars pounds euros "
                "adults children people myself celsius centigrade fahrenheit degrees"
            )
        ),
    ],
    no_slips=lexer.word_set(
        "thirst thirsty eights minuet ponds billing bullion milling quarts quartet midway sundae sundry augusta "
        "marc mourning mooring seconded lasts frida sunda monda"
    ),
)
_SLIPS = _SPELLER.slips() | {"saterday": "saturday", "qtr": "quarter", "qtrs": "quarters"}
_SHORT_NUMBERS = {"tow": "two", "thre": "three", "thee": "three", "fuor": "four", "fiev": "five", "eigt": "eight"}
_RUN_TOGETHER = re.compile(
    rf"({'|'.join(TENS)}|{'|'.join(ONES)}|half|next|last|this)(\w{{3,}})|(st|nd|rd|th)({'|'.join(MONTHS)})|(\w{{2,}})(ish)"
)


def split(text: str) -> lexer.Words:
    found = lexer.split(text)
    if not _SLIPS.keys().isdisjoint(found.words):
        found.words[:] = (_SLIPS.get(word, word) for word in found.words)
    return found


def respelled(word: str, grammar: Grammar) -> tuple[str, ...]:
    word = _SHORT_NUMBERS.get(word, word)
    if word not in grammar.vocabulary and (match := _RUN_TOGETHER.fullmatch(word)):
        pair = tuple(filter(None, match.groups()))
        if grammar.vocabulary.issuperset(pair):
            return pair
    return _SPELLER.respelled(word, grammar)
