"""Who may do what. Each route depends on one of the keys here, which also puts it in the OpenAPI document."""

from enum import IntEnum
from hashlib import sha256
from hmac import compare_digest

from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.errors import ForbiddenError, UnauthorizedError
from app.settings import Settings


class Right(IntEnum):
    NONE = 0
    TAG = 1
    ADMIN = 2


class Key(HTTPBearer):
    """Refuses a caller without the `needed` right, and leaves the one that it has in `request.state.right`."""

    def __init__(self, needed: Right, *, parameter: str | None = None) -> None:
        """`parameter` names a query parameter that may hold the key instead."""
        super().__init__(scheme_name="key", description="SLOTSMITH_ADMIN_KEY or SLOTSMITH_TAG_KEY.", auto_error=False)
        self._needed, self._parameter = needed, parameter

    async def __call__(self, request: HTTPConnection) -> HTTPAuthorizationCredentials | None:
        bearer = await super().__call__(request)
        given = bearer.credentials.strip().encode("latin-1") if bearer else self._from_query(request)
        request.state.right = held = _right_of(given, request.app.state.service.settings)
        if held >= self._needed:
            return bearer
        if held:
            raise ForbiddenError("forbidden", "The tag key may only tag and read mappings. Use the admin key.")
        raise UnauthorizedError("unauthorized", "The request has no valid key. Send `Authorization: Bearer KEY`.")

    def _from_query(self, request: HTTPConnection) -> bytes:
        return request.query_params.get(self._parameter, "").encode() if self._parameter else b""


ADMIN_KEY, TAG_KEY = Key(Right.ADMIN), Key(Right.TAG)


def _right_of(given: bytes, settings: Settings) -> Right:
    if not settings.has_keys:
        return Right.ADMIN
    for right, key in ((Right.ADMIN, settings.admin_key), (Right.TAG, settings.tag_key)):
        # Digests have one length, so the time taken says nothing about a key.
        if key and compare_digest(sha256(given).digest(), sha256(key.get_secret_value().encode()).digest()):
            return right
    return Right.NONE
