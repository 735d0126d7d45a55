"""Holds what all routes share: the checks before a request is read, the service, and paging."""

from functools import cached_property
from typing import Annotated, TypeVar, get_type_hints

from fastapi import APIRouter, Depends, Query, Request, Response, Security
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field, SkipValidation
from pydantic_core import from_json, to_json
from starlette.types import Receive, Scope, Send

from slotsmith.app.api.access import ADMIN_KEY, KeyCheck
from slotsmith.app.api.admission import Admission, Lanes, replaying
from slotsmith.app.api.problems import MEDIA_TYPE, refusal
from slotsmith.app.api.request_context import RequestContext
from slotsmith.app.keys.callers import Caller
from slotsmith.app.service import Service
from slotsmith.models.errors import InvalidInputError, SlotsmithError, quote
from slotsmith.training.intake.entries import ExampleEntry

PROBES = ("/healthz", "/readyz", "/metrics")  # These routes answer under any load.
# Requests whose key is in their body share one customer's room until it is read.
_STRANGER = Caller("stranger", "tag", "?")

Item = TypeVar("Item")


class GuardedRoute(APIRoute):
    """Checks the key and the limits first, since FastAPI reads a whole body before it runs a dependency."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handles a request, which keeps its place and its room until its answer has been sent."""
        if scope["method"] not in (self.methods or ()):
            return await super().handle(scope, receive, send)
        request, key = Request(scope, receive), self._key
        key_is_in_body = key is not None and key.is_in_body(request)
        caller = key.check(request) if key and not key_is_in_body else _STRANGER
        if scope["query_string"]:
            self._check_query(request)
        if key is None or self.path in PROBES:
            return await super().handle(scope, receive, send)
        lanes: Lanes = scope["app"].state.lanes
        scope["state"]["admission"] = admission = Admission(lane := lanes.of(self.path))
        try:
            body = await admission.read(request, caller)
            caller = key.check(request, body) if key_is_in_body else caller
            admission.take_place(caller)
            if caller.is_customer and lane is not lanes.tagging:
                await admission.start_work(lanes.at_work(caller))
            if not (self._only_model and (valid := _validated(self._only_model, body))):
                return await super().handle(scope, replaying(request, body), send)
            try:
                response = await self.endpoint(request, valid)
            except SlotsmithError as error:
                response = await refusal(request, error)
            await response(scope, receive, send)
        finally:
            admission.release()

    def _check_query(self, request: Request) -> None:
        """Refuses an unknown parameter, since a misspelt `dry_run` must store nothing."""
        if unknown := sorted(request.query_params.keys() - self._query_parameters):
            takes = ", ".join(sorted(self._query_parameters)) or "none"
            raise InvalidInputError("unknown_field", f"{quote(unknown[0])} is no parameter here. It takes {takes}.")

    @cached_property
    def _key(self) -> KeyCheck | None:
        return next((each.dependency for each in self.dependencies if isinstance(each.dependency, KeyCheck)), None)

    @cached_property
    def _query_parameters(self) -> set[str]:
        known = {parameter.alias for parameter in get_flat_params(self.dependant)}
        return known - {parameter.alias for parameter in self.dependant.header_params} - self.param_convertors.keys()

    @cached_property
    def _only_model(self) -> type[BaseModel] | None:
        """Returns the body's model if the endpoint takes only that and the request, and makes its own response.

        Such an endpoint is called directly, since FastAPI's own steps around it would cost a tenth of a `/tag`.
        """
        hints = get_type_hints(self.endpoint)
        return hints["body"] if list(hints) == ["request", "body", "return"] and hints["return"] is Response else None


def _validated(model: type[BaseModel], body: bytes) -> BaseModel | None:
    """Returns None for a body that is not valid. That is left to FastAPI, which says why."""
    try:
        return model.model_validate(from_json(body))
    except ValueError:
        return None


def new_router(tag: str, key: KeyCheck | None = ADMIN_KEY) -> APIRouter:
    refused = {
        "description": "A problem",
        "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
    }
    return APIRouter(
        tags=[tag],
        route_class=GuardedRoute,
        dependencies=[Security(key)] if key else [],
        responses={"4XX": refused, 503: refused},
    )


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _context(request: Request) -> RequestContext:
    return RequestContext(request)


class Paging(BaseModel):
    limit: int = Field(1000, ge=0, le=10_000)
    offset: int = Field(0, ge=0, lt=2**31)

    def of(self, items: list[Item]) -> list[Item]:
        return items[self.offset : self.offset + self.limit]


TheService = Annotated[Service, Depends(_service)]
Context = Annotated[RequestContext, Depends(_context)]
Page = Annotated[Paging, Query()]


def json_response(content: object) -> Response:
    """Writes the content unchecked, since checking it against its model would cost more than tagging does."""
    return Response(to_json(content), media_type="application/json")


Texts = Annotated[list[str], Field(fail_fast=True)]  # A million bad texts must not make a million errors.
# The schema describes entries here, but `read_entries` checks them, and lists every bad example.
Entries = list[SkipValidation[str | ExampleEntry]]
