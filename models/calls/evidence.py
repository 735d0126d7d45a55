"""Gathers what speaks for and against one reading of a request."""

import re
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from slotsmith.models.calls.words import PLAIN, stem, stems_of
from slotsmith.models.values.parser.lexer import word_set

_SUREST = 1e-4
_REFUSED, _UNDONE = 0.2, 0.45  # A text with such wording is a request no more often than this.
_OPENING = 6  # A word that negates a whole request comes among the first so many.
_NEGATING = word_set("not never t dont didnt nicht kein keine pas jamais nunca")
# This matches a negation with the verb that it governs, as in "don't send" or "I do not want you to send".
_REFUSING = re.compile(
    r"\b(?:don ' t|dont|do not|never|no need to|(?:m|im|am|rather) not|(?:shouldn|mustn) ' t|should not|not to) "
    r"(?:(?:(?:want|need|wish|going|trying|asking) (?:you )?to|wanna|ever|actually|please|really) ){0,2}(\w+)"
)
_IRREGULAR = {"sent": "send", "paid": "pay", "bought": "buy", "sold": "sell", "made": "make", "gave": "give"}
# This matches the opening of a report, or of a question about one: "I already sent" and "did I send".
_REPORTING = re.compile(
    rf"(?:(?:i|we) (?:(?:have|' ve|had|just|already) )*(?=\w+ed\b|(?:{'|'.join(_IRREGULAR)})\b)"
    r"|(?:did|have) (?:i|we|you) (?:(?:already|ever|just) )?)(\w+)"
)
_GOING_ON = word_set(", ; and but so now can could please need want again")  # A request may follow the report.
_DETERMINERS = word_set("a an the my our your this that any all some")
_UNDOING = word_set("cancel stop delete remove undo revoke disable reverse discontinue")
_UNDOING_STEMS = frozenset(stems_of(_UNDOING))
# With one of these, as in "I don't mind", a negation refuses nothing.
_WISHES = word_set("mind care know forget remember understand have think suppose like")
_PAST = word_set("was were had did said told used bought got loved liked yesterday ago")
_ASKING = word_set("what how why who when where which is are does do")


class Evidence(NamedTuple):
    """Holds the features that a logistic model weighs. Each is 0 where it has nothing to say."""

    bias: float = 1.0
    intent_odds: float = 0.0  # This is the log odds of the likeliest intent.
    intent_log: float = 0.0  # This is the log of its probability.
    one_intent: float = 0.0  # The domain has no other.
    refusal_log: float = 0.0  # This is the log of the probability that the intent is no out-of-scope one.
    description_odds: float = 0.0  # This is the trunk's log odds that the text asks for what the intent describes.
    scope_odds: float = 0.0
    answer: float = 0.0  # This is the probability of a bare answer to the slot that was asked for.
    refused: float = 0.0  # It negates or only reports what the intent's examples ask for, and none of them does.
    negated: float = 0.0  # It opens with a negation, and none of the intent's examples does.
    undone: float = 0.0  # It has a word such as "cancel" or "unfreeze" that none of them has.
    told: float = 0.0  # It has a word of the past tense, and none of them has.
    asked: float = 0.0  # It opens as a question, and none of them does.
    new_words: float = 0.0  # This is the log of how many words outside its values none of them has.
    known_words: float = 0.0  # This is the share of those words that one of them has.
    length: float = 0.0
    examples: float = 0.0  # This is the log of how many examples the intent has.
    path_odds: float = 0.0  # This is the log odds of exactly these spans.
    path_log: float = 0.0
    spans: float = 0.0
    open_spans: float = 0.0  # So many of them have neither a list nor a type.
    open_slots: float = 0.0  # This is the log of how many such slots the intent has.
    undescribed: float = 0.0  # The intent has a name, and no description.
    no_slots: float = 0.0  # The intent has none, so only the intent can be wrong.
    values_log: float = 0.0  # This is the log of the probability that the values are right, if the spans are.
    missing: float = 0.0
    unused_matches: float = 0.0  # So many listed or typed values could fill a slot that is empty, and fill none.


def log_odds(probability: float) -> float:
    return log((probability + _SUREST) / (1 - probability + _SUREST))


def log_of(probability: float) -> float:
    return log(probability + _SUREST)


def marks_of(outside: Sequence[str]) -> list[str]:
    """Names the kinds of wording among the folded words outside all values. An intent's stems list its examples'."""
    opening, marks = outside[:_OPENING], []
    if not _NEGATING.isdisjoint(opening) and _WISHES.isdisjoint(outside[: _OPENING + 1]):
        marks.append("<negated>")
    if "no" in outside or not _NEGATING.isdisjoint(outside):
        verbs = _REFUSING.findall(" ".join(outside))
        marks += [
            f"not:{stem(verb)}" for verb in verbs if verb not in _WISHES and stems_of(outside).count(stem(verb)) == 1
        ]
    if _GOING_ON.isdisjoint(outside) and (report := _REPORTING.match(" ".join(opening))):
        marks.append(f"did:{stem(_IRREGULAR.get(report[1], report[1]))}")
    if not _PAST.isdisjoint(outside):
        marks.append("<told>")
    if opening and opening[0] in _ASKING:
        marks.append("<asked>")
    return marks


def command_of(outside: Sequence[str]) -> list[str]:
    """Gives a mark for the verb with which an example asks, as in "send it" and "I would like to send it"."""
    at = next((at for at, word in enumerate(outside) if word not in PLAIN and word.isalpha()), None)
    return [] if at is None or not _DETERMINERS.isdisjoint(outside[:at]) else [f"do:{stem(outside[at])}"]


def wording(outside: Sequence[str], known: frozenset[str]) -> tuple[float, float, float, float, float, float, float]:
    """Takes the folded words outside all values, and gives the fields of `Evidence` from `refused` to `known_words`."""
    stems, marks = stems_of(outside), [mark for mark in marks_of(outside) if mark not in known]
    new = [each for each in stems if each not in known]
    undone = bool(new) and _undoes(outside, known)
    share = (0.5 + len(stems) - len(new)) / (1 + len(stems))
    refused = bool(marks) and any(_refuses(mark, known) for mark in marks)
    return refused, "<negated>" in marks, undone, "<told>" in marks, "<asked>" in marks, log(1 + len(new)), share


def _refuses(mark: str, known: frozenset[str]) -> bool:
    kind, _, verb = mark.partition(":")
    if kind == "did":  # An intent that has questions, or tells of the past, may be about just such a report.
        return f"do:{verb}" in known and known.isdisjoint(("<asked>", "<told>"))
    return kind == "not" and verb in known


def _undoes(outside: Sequence[str], known: frozenset[str]) -> bool:
    if not _UNDOING.isdisjoint(outside) and known.isdisjoint(_UNDOING_STEMS):
        return True
    return any(word[:2] == "un" and stem(word[2:]) in known and stem(word) not in known for word in outside)


def bounded(is_request: float, evidence: Evidence) -> float:
    """Applies what is too rare in any trial to be fitted, and too costly to get wrong."""
    return min(max(is_request, evidence.answer), _REFUSED if evidence.refused else _UNDONE if evidence.undone else 1)
