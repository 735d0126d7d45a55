"""What to label next."""

from pydantic import BaseModel, Field

from app.api.routing import TheService, new_router
from app.api.texts import check_texts
from app.domains.registry import ExampleFilter
from app.tagging.answering import answer
from app.tagging.results import Floors, FoundSlot, Intent
from models.encoding import Text
from models.errors import InvalidInputError
from models.schema.checks import Strict
from models.tagger import UNSTATED, Tagger
from training.evaluation.suggestions import Suggestion, suggest

router = new_router("quality")


class SuggestRequest(Strict):
    texts: list[str] = Field(description="Unlabelled.")
    count: int = Field(5, ge=1, le=1000)


class Suggested(BaseModel):
    text: str
    slots: list[FoundSlot]
    intent: Intent | None
    reason: str


class SuggestionList(BaseModel):
    suggestions: list[Suggested]


@router.post("/domains/{name}/suggest")
def suggest_texts(service: TheService, name: str, body: SuggestRequest) -> SuggestionList:
    """The texts most worth labelling, already tagged. None repeats an example or another."""
    check_texts(body.texts, "texts", service.settings.max_suggest_texts, service.settings.max_text_chars)
    loaded, examples = service.taggers.get(name), list(service.registry.examples(name, ExampleFilter())[0].values())
    if not isinstance(loaded.tagger, Tagger):
        raise InvalidInputError(
            "nothing_to_learn", f"{name} is a grammar, and learns from no label. Name another domain."
        )
    chosen = suggest(loaded.tagger, examples, body.texts, body.count)
    answers = answer({name: loaded}, [Text(each.text) for each in chosen], UNSTATED, Floors())
    tagged = zip(answers, map(_reason, chosen), strict=True)
    return SuggestionList(
        suggestions=[Suggested(text=t["text"], slots=t["slots"], intent=t["intent"], reason=why) for t, why in tagged]
    )


def _reason(suggestion: Suggestion) -> str:
    words = suggestion.new_words if len(suggestion.new_words) <= 6 else [*suggestion.new_words[:6], "…"]
    news = f" New words: {', '.join(words)}." if words else ""
    return f"The model is {suggestion.probability:.0%} sure of this reading.{news}"
