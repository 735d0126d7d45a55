"""Reads a `config.yml`'s pipeline: what each component asks of the Rasa route, and which have no match here."""

from collections.abc import Collection, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from slotsmith.models.errors import InvalidInputError, quote
from slotsmith.models.values import check_locale, check_timezone
from slotsmith.models.values.languages.language import has_grammar
from slotsmith.training.formats.rasa import old_names
from slotsmith.training.intake.collector import Collector
from slotsmith.training.intake.rasa_project import DEFAULT_SELECTOR, DIMENSIONS, Fallback

# The tagger does the work of these.
_TRAINED = {
    *("WhitespaceTokenizer", "JiebaTokenizer", "MitieTokenizer", "SpacyTokenizer", "ConveRTTokenizer"),
    *("RegexFeaturizer", "LexicalSyntacticFeaturizer", "CountVectorsFeaturizer", "LanguageModelFeaturizer"),
    *("SpacyFeaturizer", "MitieFeaturizer", "ConveRTFeaturizer", "SpacyNLP", "MitieNLP", "HFTransformersNLP"),
    *("LogisticRegressionClassifier", "SklearnIntentClassifier", "MitieIntentClassifier", "KeywordIntentClassifier"),
    *("EmbeddingIntentClassifier", "LanguageModelTokenizer"),
}
# Rasa trains these, besides a tokenizer and featurizers, where a project names no pipeline.
_DEFAULT = ("DIETClassifier", "EntitySynonymMapper", "ResponseSelector", "FallbackClassifier")


class _Component(BaseModel):
    """Holds the options that change an answer, for whichever component has them."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str
    entity_recognition: bool = True
    retrieval_intent: str | None = None
    threshold: float = Field(Fallback().threshold, ge=0, le=1)
    ambiguity_threshold: float = Field(Fallback().ambiguity_threshold, ge=0, le=1)
    dimensions: list[str] | None = None
    locale: str | None = None
    timezone: str | None = None
    case_sensitive: bool = False
    use_lookup_tables: bool = True
    use_regexes: bool = True
    use_word_boundaries: bool = True


class _Config(BaseModel):
    language: str | None = None
    pipeline: list[dict[str, Any]] | str | None = None  # Rasa 1 has templates, by name.


class Pipeline:
    """Reads a pipeline, and warns which of its components are matched and which are not."""

    def __init__(self, config: Mapping[str, Any], collector: Collector) -> None:
        self._collector = collector
        self._fields: dict[str, Any] = {"extractor": None, "synonyms": False, "selectors": [], "dimensions": []}
        self._regex: _Component | None = None
        read = _Config.model_validate(config)
        components = read.pipeline or ""
        if isinstance(components, str):
            components = [{"name": name} for name in _ready_made(components, collector)]
        matched: dict[bool, dict[str, None]] = {True: {}, False: {}}
        for index, options in enumerate(components):
            with collector.at(f"pipeline[{index}]"):
                name = _class_name(options.get("name"))
                matched[self._add(name, options)][name] = None
        self._report("Components of the pipeline that are matched", matched[True])
        self._report("Components that are not matched, so the bot loses what they added", matched[False])
        if read.language and not read.language.lower().startswith("en"):
            collector.warn(
                "Languages that need the domain's `locale`, or the encoder `multilingual`",
                read.language,
            )

    def fields(self, lookups: Collection[str]) -> dict[str, Any]:
        """Returns the fields of a `RasaProject` that the pipeline sets."""
        if not (regex := self._regex):
            return self._fields
        options = regex.model_dump(include={"use_regexes", "case_sensitive"})
        return self._fields | {
            "regex_extractor": options | {"lookups": sorted(lookups if regex.use_lookup_tables else ())}
        }

    def _add(self, name: str, options: dict[str, Any]) -> bool:
        """Adds a component. Returns False if nothing here does its work."""
        fields = self._fields
        match name:
            case "DIETClassifier" | "CRFEntityExtractor" | "MitieEntityExtractor":
                if _Component.model_validate(options).entity_recognition:
                    fields["extractor"] = fields["extractor"] or name
            case "EntitySynonymMapper":
                fields["synonyms"] = True
            case "ResponseSelector":
                fields["selectors"].append(_Component.model_validate(options).retrieval_intent or DEFAULT_SELECTOR)
            case "FallbackClassifier":
                fallback = _Component.model_validate(options)
                fields["fallback"] = fallback.model_dump(include={"threshold", "ambiguity_threshold"})
            case "RegexEntityExtractor":
                self._regex = _Component.model_validate(options)
                if not self._regex.use_word_boundaries:
                    self._collector.warn("Options that are not matched", "use_word_boundaries: false")
            case "DucklingEntityExtractor" | "DucklingHTTPExtractor":
                self._add_duckling(_Component.model_validate(options))
            case _:
                return name in _TRAINED or name.startswith(old_names.TRAINED_PREFIXES)
        return True

    def _add_duckling(self, duckling: _Component) -> None:
        collector, asked = self._collector, duckling.dimensions or [*DIMENSIONS, "credit-card-number"]
        self._fields["dimensions"] = [each for each in DIMENSIONS if each in {*asked, *self._fields["dimensions"]}]
        self._report("Dimensions of Duckling that are not matched", [each for each in asked if each not in DIMENSIONS])
        for choice, check in (("timezone", check_timezone), ("locale", check_locale)):
            if value := getattr(duckling, choice):
                try:
                    check(value)
                    collector.choices[choice] = value.replace("_", "-") if choice == "locale" else value
                except InvalidInputError:
                    collector.warn("Options that are not matched", f"{choice}: {value}")
        if duckling.locale and not has_grammar(duckling.locale[:2].lower()):
            collector.warn("Locales in which only digits and the names of days and months are found", duckling.locale)
        if "time" in asked and "timezone" not in collector.choices:
            collector.warn("Duckling without a time zone, for which the domain's `timezone` counts, by default UTC")

    def _report(self, message: str, names: Collection[str]) -> None:
        """Warns of all the names in one line, since a warning shows only its first few places."""
        if names:
            self._collector.warnings.add(message, ", ".join(name[:200] for name in names), len(names))


def _ready_made(name: str, collector: Collector) -> Collection[str]:
    if not name:
        collector.warn("Configurations that list no pipeline, read as Rasa's default")
        return _DEFAULT
    if name not in old_names.PIPELINES:
        collector.warn("Pipelines of an unknown name, read as `supervised_embeddings`", name)
    return old_names.PIPELINES.get(name, old_names.PIPELINES["supervised_embeddings"])


def _class_name(name: object) -> str:
    """Returns a component's class name in today's Rasa. Rasa's own components may be named with their modules."""
    if not isinstance(name, str):
        raise InvalidInputError("invalid_value", f"A component has a `name`, and not {quote(name)}.")
    return name.rpartition(".")[2] if name.startswith("rasa.") else old_names.COMPONENTS.get(name, name)
