"""Answers each text from the one of several domains in which it is most in scope."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from slotsmith.app.tagging.inbox_buffer import InboxBuffer
from slotsmith.app.tagging.taggers import LoadedTagger
from slotsmith.models.answers import Tagged, Thresholds, tagged
from slotsmith.models.encoded_text import Encoded, Query, encode
from slotsmith.models.slot_types import TimeContext
from slotsmith.models.trunks.trunk import Trunk


class Answerer:
    """Answers one request's texts. The reference time is fixed here, so that no text's wait changes its answer."""

    def __init__(
        self,
        domains: Mapping[str, LoadedTagger],
        time_context: TimeContext,
        thresholds: Thresholds,
        inbox_buffer: InboxBuffer | None = None,
    ) -> None:
        self._domains, self._thresholds, self._inbox_buffer = domains, thresholds, inbox_buffer
        self._taggers = {name: loaded.tagger for name, loaded in domains.items()}
        self._references = {name: time_context.reference(tagger.types) for name, tagger in self._taggers.items()}
        self._trunks = list(dict.fromkeys(tagger.trunk for tagger in self._taggers.values()))

    def __call__(self, queries: Sequence[Query]) -> list[Tagged]:
        """Answers the queries. Domains that share a trunk share its pass."""
        by_trunk = {trunk: list(encode(queries, trunk)) for trunk in self._trunks}
        answers: dict[int, Tagged] = {}
        for name, numbers in self._shared_out(by_trunk, len(queries)).items():
            tagger, version = self._taggers[name], self._domains[name].version
            parses = tagger.answers([by_trunk[tagger.trunk][number] for number in numbers], self._references[name])
            for number, parse in zip(numbers, parses, strict=True):
                if self._inbox_buffer:
                    self._inbox_buffer.hear(name, queries[number], parse, tagger.slots)
                answers[number] = tagged(name, version, queries[number].text, parse, self._thresholds)
        return [answers[number] for number in range(len(queries))]

    def _shared_out(
        self, by_trunk: Mapping[Trunk | None, Sequence[Encoded]], count: int
    ) -> Mapping[str, Sequence[int]]:
        """Gives each domain the numbers of its texts. If two domains are equally in scope, the first answers."""
        if len(self._taggers) == 1:
            return dict.fromkeys(self._taggers, range(count))
        numbers = defaultdict(list)
        for number in range(count):
            scopes = {
                name: tagger.in_scope(by_trunk[tagger.trunk][number], self._references[name]) or 0.0
                for name, tagger in self._taggers.items()
            }
            numbers[max(scopes, key=scopes.__getitem__)].append(number)
        return numbers
