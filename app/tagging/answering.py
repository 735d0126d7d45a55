"""Answers each text from the one of several domains in which it is most in scope."""

from collections.abc import Mapping, Sequence

from app.tagging.listening import Listener
from app.tagging.results import Floors, Tagged, tagged
from app.tagging.taggers import LoadedTagger
from models.encoding import Query, encode
from models.slot_types import Situation

_MOST_UNRANKED = 5


def answer(
    domains: Mapping[str, LoadedTagger],
    queries: Sequence[Query],
    situation: Situation,
    floors: Floors,
    listener: Listener | None = None,
) -> list[Tagged]:
    """Domains that share a trunk share its pass. Of two that are as much in scope, the first answers."""
    taggers = {name: loaded.tagger for name, loaded in domains.items()}
    references = {name: situation.reference(tagger.types) for name, tagger in taggers.items()}
    trunks = list(dict.fromkeys(tagger.trunk for tagger in taggers.values()))
    warnings = _unranked(domains) if len(domains) > 1 else []
    answers = []
    for query, *encodings in zip(queries, *(encode(queries, trunk) for trunk in trunks), strict=True):
        encoded = {name: encodings[trunks.index(tagger.trunk)] for name, tagger in taggers.items()}
        best = next(iter(taggers))
        if len(taggers) > 1:
            scopes = {name: tagger.in_scope(encoded[name], references[name]) or 0.0 for name, tagger in taggers.items()}
            best = max(scopes, key=scopes.__getitem__)
        parse = taggers[best].answer(encoded[best], references[best])
        if listener:
            listener.hear(best, query, parse, taggers[best].slots)
        if warnings:
            parse = parse._replace(warnings=[*parse.warnings, *warnings])
        answers.append(tagged(best, domains[best].version, query.text, parse, floors))
    return answers


def _unranked(domains: Mapping[str, LoadedTagger]) -> list[str]:
    names = [name for name, loaded in domains.items() if not loaded.tagger.has_scope]
    return [f"{name} has no `in_scope`, and so counts as 0. Train it again." for name in names[:_MOST_UNRANKED]]
