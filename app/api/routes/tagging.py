"""Tagging."""

import asyncio
from collections.abc import Sequence
from typing import Annotated

from fastapi import Request, Response
from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from app.api.access import TAG_KEY
from app.api.routing import TheService, json_response, new_router
from app.api.texts import check_texts, in_tagging_thread
from app.service import Service
from app.tagging.results import Tagged, tag
from models.schema.checks import Strict, check_text

_SHORT_TEXT = 300

router = new_router("tagging", TAG_KEY)


class Utterance(Strict):
    text: str
    expected_slots: list[str] | None = Field(None, description="The slots that the bot has just asked for.")


class Tagging(Strict):
    domain: str
    min_confidence: float | None = Field(None, ge=0, le=1)
    version: int | None = Field(None, description="By default the live one.")


class TagRequest(Utterance, Tagging):
    pass


def _as_object(utterance: object) -> object:
    return {"text": utterance} if isinstance(utterance, str) else utterance


class BatchRequest(Tagging):
    utterances: list[Annotated[Utterance, BeforeValidator(_as_object, json_schema_input_type=str | Utterance)]]


class Batch(TypedDict):
    results: list[Tagged]


@router.post("/tag", response_model=Tagged)
async def tag_one(request: Request, body: TagRequest) -> Response:
    """Offsets are code points into the text as sent, with the end exclusive."""
    service: Service = request.app.state.service
    check_text(body.text, service.settings.max_text_chars)
    await asyncio.sleep(0)  # Lets other requests that have arrived be counted.
    # A lone, short request is answered sooner than another thread could be woken for it.
    alone = request.app.state.lanes.tagging.under_way == 1 and len(body.text) <= _SHORT_TEXT
    if alone and (loaded := service.taggers.loaded(body.domain, body.version)) and loaded.is_quick:
        return json_response(tag(body.domain, loaded, [body], body.min_confidence or 0.0)[0])
    return await in_tagging_thread(lambda: json_response(_tag_all(service, body, [body])[0]))


@router.post("/tag/batch", response_model=Batch)
async def tag_batch(service: TheService, body: BatchRequest) -> Response:
    """In order, and all from one version."""
    texts, settings = [utterance.text for utterance in body.utterances], service.settings
    check_texts(texts, "utterances", settings.max_utterances, settings.max_text_chars)
    return await in_tagging_thread(lambda: json_response({"results": _tag_all(service, body, body.utterances)}))


def _tag_all(service: Service, request: Tagging, utterances: Sequence[Utterance]) -> list[Tagged]:
    loaded = service.taggers.get(request.domain, request.version)
    return tag(request.domain, loaded, utterances, request.min_confidence or 0.0)
