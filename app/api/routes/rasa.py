"""Rasa's parse route, so that its clients change only their base URL."""

from functools import partial
from typing import Annotated, Any

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from app.api.access import Key, Right
from app.api.routing import TheService, new_router
from app.api.texts import in_tagging_thread
from app.tagging.rasa import parse_message
from models.schema.checks import check_text

router = new_router("rasa", Key(Right.TAG, parameter="token"))


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str
    message_id: str | int | None = None
    sender_id: str | int | None = None
    token: str | None = Field(None, description="Rasa's own HTTP interpreter repeats the key here. It is ignored.")
    metadata: dict[str, Any] | None = None


@router.post("/rasa/{name}/model/parse")
async def parse(
    service: TheService, name: str, body: Message, token: Annotated[str | None, Query(description="The key.")] = None
) -> dict[str, Any]:
    check_text(body.text, service.settings.max_text_chars)
    heard = partial(service.listener.hear, name)
    return await in_tagging_thread(lambda: parse_message(service.taggers.get(name).tagger, body.text, heard))
