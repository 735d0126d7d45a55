"""Answers every error as `application/problem+json` (RFC 9457)."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from slotsmith.app.api.access import ADMIN_KEY
from slotsmith.app.api.request_context import RequestContext
from slotsmith.app.errors import (
    BusyError,
    ConflictError,
    ForbiddenError,
    NotFoundError,
    NotReadyError,
    StaleError,
    StoreError,
    TooLargeError,
    TooSlowError,
    UnauthorizedError,
    UnknownDomainError,
    WouldLoseError,
)
from slotsmith.models.errors import (
    Fault,
    InvalidInputError,
    OutdatedArtifactError,
    SlotsmithError,
    UnusableArtifactError,
    quote,
)
from slotsmith.models.schema.checks import describe_errors

MEDIA_TYPE = "application/problem+json"
_MOST_FAULTS = 1000
_STATUSES = {
    UnauthorizedError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    TooSlowError: 408,
    ConflictError: 409,
    OutdatedArtifactError: 503,
    UnusableArtifactError: 409,
    StaleError: 412,
    TooLargeError: 413,
    InvalidInputError: 422,
    BusyError: 429,
    StoreError: 503,
    NotReadyError: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 408: {"Connection": "close"}, 503: {"Retry-After": "5"}}


class Problem(BaseModel):
    title: str
    status: int
    code: str = Field(description="It is stable, so programs can rely on it.")
    detail: str = Field(description="What is wrong, where, and what to do.")
    errors: list[Fault] = Field(description="Every bad part of the request, each with its own code.")
    lost: dict[str, int] | None = Field(None, description="What a refused rollback would have removed, by kind.")


def problem(error: SlotsmithError, status: int | None = None, headers: Mapping[str, str] | None = None) -> Response:
    status = status or next(number for kind, number in _STATUSES.items() if isinstance(error, kind))
    body = {
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": error.code,
        "detail": error.detail,
        "errors": [asdict(fault) for fault in error.faults],
    }
    if isinstance(error, WouldLoseError):
        body["lost"] = error.lost
    if isinstance(error, BusyError):
        headers = {"Retry-After": str(error.retry_after)}
    # Escaped to ASCII, because the offending value may be a lone surrogate.
    return Response(json.dumps(body), status, headers or _HEADERS.get(status), MEDIA_TYPE)


async def refusal(request: Request, error: SlotsmithError) -> Response:
    """Answers an error. That of an unknown domain first gets the closest name."""
    if not isinstance(error, UnknownDomainError):
        return problem(error)
    context = RequestContext(request)

    def with_closest() -> SlotsmithError:
        with suppress(StoreError):
            return NotFoundError.among("domain", error.name, context.service.registry.names(context.caller))
        return error

    return problem(await context.service.scheduler.load(context.caller, "", with_closest))


def handle_errors(app: FastAPI) -> None:
    app.exception_handler(SlotsmithError)(refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        errors = error.errors()[:_MOST_FAULTS]
        first = errors[0]
        if first["type"] == "json_invalid":
            detail = f"The body is not valid JSON at character {first['loc'][1]}: {first['ctx']['error']}."
            return problem(InvalidInputError("invalid_json", detail))
        faults = describe_errors({**entry, "loc": entry["loc"][1:]} for entry in errors)
        return problem(InvalidInputError.listing("invalid_request", faults))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 400:  # FastAPI's answer to a body that `json` cannot take at all.
            detail = "The body cannot be read: it is not UTF-8, nests too deeply, or holds too long a number."
            return problem(InvalidInputError("invalid_json", detail))
        try:
            await ADMIN_KEY(request)  # A path that is no route needs the admin key.
        except SlotsmithError as refused:
            return problem(refused)
        code = HTTPStatus(error.status_code).name.lower()
        advice = "That path takes another method: see /docs." if error.status_code == 405 else "See /docs."
        detail = f"There is no route {request.method} {quote(request.scope['path'])}. {advice}"
        return problem(SlotsmithError(code, detail), error.status_code, error.headers)
