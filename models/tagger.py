"""Takes a text and gives its slots, intent and calls. All engines share these steps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import repeat

import numpy as np

from slotsmith.models.arrays import Floats, Ints
from slotsmith.models.artifacts.manifests import ConversationManifest, SignaturesManifest, TypesManifest
from slotsmith.models.calls.arguments import assemble, trust_in_values
from slotsmith.models.calls.confidence import Weights, kind_of, probability, shipped_weights
from slotsmith.models.calls.evidence import bounded
from slotsmith.models.calls.implied import Implications, Implied
from slotsmith.models.calls.meanings import Meanings
from slotsmith.models.calls.requests import breaks
from slotsmith.models.calls.signatures import Signature, touching_costs
from slotsmith.models.calls.words import PLAIN
from slotsmith.models.conversation.corrections import Corrections
from slotsmith.models.crf.hints import hints_for
from slotsmith.models.crf.scorer import Inputs, Scorer
from slotsmith.models.crf.tag_scores import Decoder, Path
from slotsmith.models.encoded_text import Encoded, Query, Text, encode, encode_in_chunks
from slotsmith.models.errors import quote
from slotsmith.models.groups import Grouper
from slotsmith.models.intents.classifier import IntentClassifier, summary
from slotsmith.models.lists.lexicon import AS_WRITTEN, NO_MATCHES, Lexicon
from slotsmith.models.readings import Parse as Parse
from slotsmith.models.readings import RequestReading, Scored, Split, break_evidence, gather, joined
from slotsmith.models.schema.examples import Prediction
from slotsmith.models.schema.intents import slots_by_missing_name
from slotsmith.models.scope import Scope
from slotsmith.models.slot_types import SlotTypes, TimeContext
from slotsmith.models.text.patterns import runaway_warning
from slotsmith.models.text.tokens import word_count
from slotsmith.models.text_scorer import TextScorer
from slotsmith.models.trunks.trunk import Trunk
from slotsmith.models.values import Lexed, Reference

_SURE_INTENT = 0.4  # From here on, the intent is a hint for the slots.
_MOST_UNKNOWN_SLOTS = 5
_AROUND_AN_ANSWER = 6  # This counts words.
_LONGEST_UTTERANCE = 40  # Words.
_MOST_BREAKS_DEEP = 2  # A text may make up to four requests.
_WORTH_A_CALL = 0.4  # A text that is a request with this probability gets its call.
_COMPARED = 10  # So many of the likeliest intents are compared with a text's matches.
_NOT_ASKED = 5.0  # An answer is so much less likely of an intent that lacks the slot which was asked for.
UNSTATED = TimeContext()


@dataclass(frozen=True)
class Tagger:
    """Answers for one version of a domain. A part is None where the domain has no use for it."""

    scorer: Scorer
    temperature: float
    trunk: Trunk | None = None
    intents: IntentClassifier | None = None
    lexicon: Lexicon | None = None
    types: SlotTypes = field(default_factory=lambda: SlotTypes(TypesManifest()))
    conversation: ConversationManifest = field(default_factory=ConversationManifest)
    grouper: Grouper | None = None
    scope: Scope | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    signatures: SignaturesManifest = field(default_factory=SignaturesManifest)
    meanings: Meanings | None = None
    implied: Mapping[str, IntentClassifier] = field(default_factory=dict)  # Each tells the value of one slot.

    @property
    def slots(self) -> Sequence[str]:
        return self.scorer.tags.slots

    def tag(self, text: str, expected_slots: Sequence[str] = ()) -> list[Prediction]:
        return self.parse([Text(text, expected_slots)])[0].slots

    def parse(self, queries: Iterable[Query], time_context: TimeContext = UNSTATED) -> list[Parse]:
        """Parses each query. Batching never changes a result."""
        reference = time_context.reference(self.types)
        return [parse for chunk in encode_in_chunks(queries, self.trunk) for parse in self.answers(chunk, reference)]

    def answer(self, encoded: Encoded, reference: Reference) -> Parse:
        return self.answers([encoded], reference)[0]

    def answers(self, texts: Sequence[Encoded], reference: Reference) -> list[Parse]:
        texts = list(map(self._with_slots_for_arguments, texts))
        readings, parses = iter(self.read([each for each in texts if each.tokens.words], reference)), []
        for query, tokens, _, _ in texts:
            if tokens.words:
                parse = self._with_later_requests(next(readings), reference, _MOST_BREAKS_DEEP)
            else:
                parse = Parse([], [], (), 0.0 if self.scope else None, confidence=1.0)
            unknown = unknown_slot_warnings(query.expected_slots or (), self.slots)
            parses.append(parse._replace(warnings=[*parse.warnings, *unknown]) if unknown else parse)
        return parses

    def _with_slots_for_arguments(self, encoded: Encoded) -> Encoded:
        """A bot asks for a tool's argument by the name in `missing`, which is not always that of a slot."""
        if not (asked := encoded.query.expected_slots) or not self._slots_by_missing_name:
            return encoded
        slots = {slot for name in asked for slot in self._slots_by_missing_name.get(name, [name])}
        slots.update(self.scorer.tags.known(asked))
        return encoded._replace(query=Text(encoded.query.text, sorted(slots)))

    def read(self, texts: Sequence[Encoded], reference: Reference) -> list[RequestReading]:
        """Reads each text as one request. A step runs on all texts in a row, so it stays in the processor's cache."""
        scored = list(map(self.scored, texts))
        paths = [each.text_scorer.best(each.scores) for each in scored]
        found = [
            self.types.resolved(each.text, self.predictions(each, path), reference)
            for each, path in zip(scored, paths, strict=True)
        ]
        return list(map(self._reading, scored, paths, found, repeat(reference)))

    def _reading(self, scored: Scored, path: Path, found: list[Prediction], reference: Reference) -> RequestReading:
        encoded, signature, intents = scored.text_scorer.text, scored.text_scorer.signature, scored.intents
        text, (slots, wordless, trust) = encoded.query.text, Implied(found, [], 1.0)
        if signature.guessed or signature.booleans or signature.implicit:
            folded = scored.text_scorer.folded
            implications = Implications(encoded, folded, signature, self.trunk, self.meanings, self.implied)
            slots, wordless, trust = implications.of(slots)
        if self.grouper:
            slots = self.grouper.grouped(text, slots)
        answer = _bare_answer(encoded.query, slots)
        in_scope = max(self.scope.probability(encoded.attributes, encoded.vectors), answer) if self.scope else None
        call, left_out = assemble(signature, text, slots + wordless, reference)
        trust *= trust_in_values(signature, slots, left_out)
        evidence = gather(scored, path, call, in_scope, answer, trust)
        is_untaught, weights = not signature.examples, self._weights
        is_request = bounded(probability(weights.is_request[is_untaught], evidence), evidence)
        is_right = probability(weights.is_right[is_untaught], evidence)
        is_right = min(is_right, trust)  # The trials have few doubtful values, so the weights know little of them.
        if in_scope is not None and len(intents) == 1:  # It has no rival but that the text is of another domain.
            intents = [(intents[0][0], in_scope)]
        warnings = [runaway_warning(pattern) for pattern in scored.matches.runaways]
        calls = [] if signature.is_refusal or is_request < _WORTH_A_CALL else [call]
        parse = Parse(slots, intents, warnings, in_scope, calls, is_request * is_right if calls else 1 - is_request)
        return RequestReading(encoded, parse, call, evidence, is_request, is_right)

    def splits(self, whole: RequestReading, reference: Reference) -> Iterator[Split]:
        """Reads a text as two requests, at each place where it might be two."""
        query, has_rivals = whole.encoded.query, self.intents and len(self.intents.names) > 1
        if query.expected_slots or not (has_rivals or self.signatures.declared):
            return
        for place in breaks(whole.encoded, self.trunk):
            halves = encode([Text(query.text[: place.end]), Text(query.text[place.start :])], self.trunk)
            first, second = self.read(list(halves), reference)
            if first.parse.calls and second.parse.calls:
                yield Split(place, first, second, break_evidence(place, whole, first, second))

    def _with_later_requests(self, whole: RequestReading, reference: Reference, depth: int) -> Parse:
        splits = list(self.splits(whole, reference)) if depth else ()
        if not splits:
            return whole.parse
        chances = [probability(self._weights.is_break, split.evidence) for split in splits]
        split, chance = splits[chances.index(max(chances))], max(chances)
        if chance < 0.5:
            return whole.parse._replace(confidence=whole.parse.confidence * (1 - chance))
        first, second = (self._with_later_requests(half, reference, depth - 1) for half in (split.first, split.second))
        both = joined(first, second, split.place.start)
        return both._replace(in_scope=whole.parse.in_scope, confidence=chance * both.confidence)

    def in_scope(self, encoded: Encoded, reference: Reference) -> float | None:
        """Gives what `answer` does, and far more quickly where none of its slots is expected."""
        if not self.scope:
            return None
        expected = self._with_slots_for_arguments(encoded).query.expected_slots
        if not encoded.tokens.words or self.scorer.tags.known(expected or ()):
            return self.answer(encoded, reference).in_scope
        return self.scope.probability(encoded.attributes, encoded.vectors)

    def score(self, queries: Iterable[Query]) -> Iterator[Scored | None]:
        """Gives None for a text without words."""
        return (self.scored(each) if each.tokens.words else None for each in encode(queries, self.trunk))

    def predictions(self, scored: Scored, path: Path) -> list[Prediction]:
        bounds, begin, lexicon = scored.text_scorer.text.tokens.bounds, self.scorer.tags.begin, self.lexicon
        if not lexicon:
            return [Prediction(bounds[words[0]][0], bounds[words[-1]][1], slot, p) for words, slot, p in path.spans]
        listed = {(first, last, slot): value for first, last, slot, value in scored.matches.rows.tolist()}
        found = []
        for words, slot, confidence in path.spans:
            number = listed.get((words[0], words[-1], begin[slot] // 2))
            if number is None and scored.text_scorer.is_confined(slot):
                continue
            value = lexicon.value(number) if number not in (None, AS_WRITTEN) else None
            found.append(Prediction(bounds[words[0]][0], bounds[words[-1]][1], slot, confidence, value))
        return found

    def path_probability(self, scored: Scored) -> float:
        return scored.scores.best().probability

    def scored(self, encoded: Encoded) -> Scored:
        query, tokens, attributes, _ = encoded
        expected = self.scorer.tags.known(query.expected_slots or ())
        matches = self.lexicon.matches(query.text, tokens, attributes) if self.lexicon else NO_MATCHES
        typed = self.types.matches(text := Lexed(query.text), tokens)
        intents, description_odds = self._ranking(encoded, expected, [matches.rows, *typed])
        signature = self.signature(intents[0][0] if intents else None)
        rules = signature.rules(is_answer=bool(expected), is_long=len(attributes) > _LONGEST_UTTERANCE)
        decoder = Decoder(self.scorer.tags, self._transitions, rules, self.conversation.unit, self.temperature)
        hint = intents[0][0] if len(intents) > 1 and intents[0][1] >= _SURE_INTENT else None
        text_scorer = TextScorer(
            encoded, self.scorer, decoder, signature, self.lexicon, self.types, matches.rows, typed, hint
        )
        scores = Corrections(text_scorer, self.conversation, self.types.language).scores(expected)
        return Scored(text, text_scorer, scores, intents, matches, description_odds)

    def _ranking(
        self, encoded: Encoded, expected: Sequence[str], matches: Sequence[Ints]
    ) -> tuple[list[tuple[str, float]], float]:
        """Gives the likeliest intents, and the trunk's own log odds of the first."""
        if not self.intents:
            return [], 0.0
        inputs = Inputs(encoded.attributes, encoded.vectors, hints_for(len(encoded.attributes), expected))
        vector, features = summary(inputs, self.trunk)
        scores = self.intents.scores(vector, features)
        if expected and self.signatures.declared:
            lacking = [self.signature(name).cannot_answer(expected) for name in self.intents.names]
            scores -= _NOT_ASKED * np.array(lacking)
        if self._has_untaught:
            words = encoded.tokens.words
            kinds = {kind for rows in matches for at, _, kind, _ in rows.tolist() if words[at].lower() not in PLAIN}
            for best in np.argsort(-scores, stable=True)[:_COMPARED].tolist():
                scores[best] += self.signature(self.intents.names[best]).fit(kinds)
        return self.intents.ranking(scores), self.intents.prior_odds(vector, int(scores.argmax()))

    def signature(self, name: str | None) -> Signature:
        if name not in self._signatures:
            self._signatures[name] = Signature(name, self.signatures, self.scorer.tags, self.types.manifest)
        return self._signatures[name]

    @cached_property
    def _slots_by_missing_name(self) -> dict[str, list[str]]:
        return slots_by_missing_name(self.signatures.declared)

    @cached_property
    def _signatures(self) -> dict[str | None, Signature]:
        return {}

    @cached_property
    def _has_untaught(self) -> bool:
        return not self.signatures.declared.keys() <= self.signatures.examples.keys()

    @cached_property
    def _weights(self) -> Weights:
        return shipped_weights(kind_of(self.trunk))

    @cached_property
    def _transitions(self) -> Floats:
        tags, unit = self.scorer.tags, self.conversation.unit
        return (self.scorer.transitions + tags.barriers() + unit * touching_costs(self.signatures, tags)).astype("f")


def _bare_answer(query: Query, slots: Sequence[Prediction]) -> float:
    """Gives the probability of a bare answer. It is like no example, and yet it is what the bot asked for."""
    for found in slots if query.expected_slots else ():
        if found.slot in (query.expected_slots or ()):
            around = word_count(f"{query.text[: found.start]} {query.text[found.end :]}")
            return found.confidence if around <= _AROUND_AN_ANSWER else 0.0
    return 0.0


def unknown_slot_warnings(expected: Sequence[str], slots: Sequence[str]) -> list[str]:
    warnings = []
    for name in sorted(set(expected).difference(slots))[:_MOST_UNKNOWN_SLOTS] if expected else ():
        closest = get_close_matches(name[:200], slots, n=1, cutoff=0)
        advice = f" The closest is {quote(closest[0])}." if closest else ""
        warnings.append(f"The expected slot {quote(name)} is none of this domain's, and was ignored.{advice}")
    return warnings
