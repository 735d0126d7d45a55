"""Rasa's parse route, so that its clients change only their base URL."""

from functools import partial
from typing import Annotated, Any

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from app.api.access import Key
from app.api.routing import TheCall, new_router
from app.tagging.rasa import parse_message
from app.tagging.scheduler import words_of
from models.encoding import Text
from models.schema.checks import check_text

router = new_router("rasa", Key("tag", field="token"))


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str
    message_id: str | int | None = None
    sender_id: str | int | None = None
    token: str | None = Field(None, description="The key, as Rasa's own HTTP interpreter sends it.")
    metadata: dict[str, Any] | None = None


@router.post("/rasa/{name}/model/parse")
async def parse(
    call: TheCall, name: str, body: Message, token: Annotated[str | None, Query(description="The key.")] = None
) -> dict[str, Any]:
    service, text = call.service, Text(body.text)
    check_text(body.text, service.settings.max_text_chars)
    with service.scheduler.queueing(call.caller, words_of(text)):
        tagger, heard = (await call.taggers([name]))[name].tagger, partial(service.listener.hear, name)
        return (await call.in_turn(name, [text], lambda _: [parse_message(tagger, body.text, heard)]))[0]
