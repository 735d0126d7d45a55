"""Holds what a tagger makes of a text at each step, and sums that up as evidence for its confidence."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from slotsmith.models.calls.evidence import Evidence, log_odds, log_of, wording
from slotsmith.models.calls.requests import Break, BreakEvidence
from slotsmith.models.crf.tag_scores import Path, TagScores
from slotsmith.models.encoded_text import Encoded
from slotsmith.models.lists.lexicon import Matches
from slotsmith.models.schema.examples import LaterRequest, Prediction
from slotsmith.models.schema.intents import Call
from slotsmith.models.schema.out_of_scope import is_out_of_scope
from slotsmith.models.text_scorer import TextScorer
from slotsmith.models.values import Lexed

# The models of confidence have seen no more than these.
_MOST_EXAMPLES, _MOST_WORDS, _MOST_SLOTS, _MOST_SPANS, _MOST_MISSING = 100, 40, 15, 6, 2


class Parse(NamedTuple):
    slots: list[Prediction]  # These are sorted, and never overlap.
    intents: list[tuple[str, float]]  # The likeliest comes first.
    warnings: Sequence[str] = ()
    in_scope: float | None = None
    calls: Sequence[Call] = ()  # The text asks for these, in order.
    confidence: float = 0.0  # This is the probability that `calls` is exactly right.
    later: Sequence[LaterRequest] = ()  # Each call after the first starts here.


class Scored(NamedTuple):
    """Holds a text of one word or more, ready for decoding."""

    text: Lexed
    text_scorer: TextScorer
    scores: TagScores
    intents: list[tuple[str, float]]
    matches: Matches
    description_odds: float


class RequestReading(NamedTuple):
    """Holds a text that is read as one request."""

    encoded: Encoded
    parse: Parse
    call: Call  # The parse has it only if the app should act.
    evidence: Evidence
    is_request: float
    is_right: float


class Split(NamedTuple):
    """Holds a text that is read as two requests."""

    place: Break
    first: RequestReading
    second: RequestReading
    evidence: BreakEvidence


def gather(scored: Scored, path: Path, call: Call, in_scope: float | None, answer: float, trust: float) -> Evidence:
    text_scorer, intents = scored.text_scorer, scored.intents
    signature, outside = text_scorer.signature, text_scorer.folded.copy()
    for span in reversed(path.spans):
        del outside[span.words.start : span.words.stop]
    has_rivals = len(intents) > 1
    return Evidence(
        1.0,
        log_odds(intents[0][1]) if has_rivals else 0.0,
        log_of(intents[0][1]) if has_rivals else 0.0,
        not has_rivals,
        log_of(1 - min(sum(chance for name, chance in intents if is_out_of_scope(name)), 1)),
        scored.description_odds,
        0.0 if in_scope is None else log_odds(in_scope),
        answer,
        *wording(outside[:_MOST_WORDS], signature.stems),
        log(min(len(text_scorer.folded), _MOST_WORDS)),
        log(1 + min(signature.examples, _MOST_EXAMPLES)),
        log_odds(path.probability) if signature.own else 0.0,
        log_of(path.probability),
        min(len(path.spans), _MOST_SPANS),
        min(sum(span.slot in signature.unconstrained for span in path.spans), _MOST_SPANS),
        log(1 + min(len(signature.unconstrained), _MOST_SLOTS)),
        signature.name is not None and not signature.declared.description,
        not signature.own,
        log_of(trust),
        0 if answer else min(len(call.missing), _MOST_MISSING),
        min(text_scorer.unused_matches(path.spans), _MOST_MISSING),
    )


def break_evidence(place: Break, whole: RequestReading, first: RequestReading, second: RequestReading) -> BreakEvidence:
    cut = (found.confidence for found in whole.parse.slots if found.start < place.end and place.start < found.end)
    return BreakEvidence(
        place_odds=log_odds(place.probability),
        same_intent=first.call.name == second.call.name,
        request_log=log_of(first.is_request) + log_of(second.is_request),
        intent_log=first.evidence.intent_log + second.evidence.intent_log,
        right_log=log_of(first.is_right) + log_of(second.is_right),
        whole_intent_log=whole.evidence.intent_log,
        whole_right_log=log_of(whole.is_right),
        cuts_value=max(cut, default=0.0),
        shorter_length=min(first.evidence.length, second.evidence.length),
    )


def joined(first: Parse, second: Parse, offset: int) -> Parse:
    """Joins the parses of two requests. The second was read on its own, and starts at `offset` in the whole text."""
    groups = len({found.group for found in first.slots} - {None})
    later = [
        found._replace(
            start=found.start + offset, end=found.end + offset, group=found.group and str(int(found.group) + groups)
        )
        for found in second.slots
    ]
    warnings = list(dict.fromkeys([*first.warnings, *second.warnings]))
    calls, confidence = [*first.calls, *second.calls], first.confidence * second.confidence
    moved = [request._replace(start=request.start + offset) for request in second.later]
    requests = [*first.later, *(LaterRequest(offset, name) for name, _ in second.intents[:1]), *moved]
    return Parse(first.slots + later, first.intents, warnings, first.in_scope, calls, confidence, requests)
