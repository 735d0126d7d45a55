"""Decides who may do what. Each route depends on one of the keys here, which also puts it in the OpenAPI document."""

from contextlib import suppress
from typing import Literal

from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from pydantic_core import from_json

from slotsmith.app.errors import ForbiddenError, UnauthorizedError
from slotsmith.app.keys.callers import Caller
from slotsmith.app.keys.keyring import Keyring

_DESCRIPTION = "SLOTSMITH_ADMIN_KEY, SLOTSMITH_TAG_KEY, or a customer's key from `/keys`."


class KeyCheck(HTTPBearer):
    """Refuses a caller without the `needed` right, and leaves any other in `request.state.caller`."""

    def __init__(self, needed: Literal["tag", "admin", "operator"], *, field: str | None = None) -> None:
        """`field` names a query parameter, or a field of the JSON body, that may hold the key instead."""
        super().__init__(scheme_name="key", description=_DESCRIPTION, auto_error=False)
        self._needed, self._field = needed, field

    async def __call__(self, request: HTTPConnection) -> None:
        if not hasattr(request.state, "caller"):
            self.check(request)

    def is_in_body(self, request: HTTPConnection) -> bool:
        return self._field is not None and not self._from_head(request) and not _keyring(request).caller(b"")

    def check(self, request: HTTPConnection, body: bytes = b"") -> Caller:
        caller = _keyring(request).caller(self._from_head(request) or self._from_body(body))
        if caller is None:
            raise UnauthorizedError("unauthorized", "The request has no valid key. Send `Authorization: Bearer KEY`.")
        if self._needed == "operator" and caller.is_customer:
            raise ForbiddenError("forbidden", "This is about the whole service, and needs SLOTSMITH_ADMIN_KEY.")
        if self._needed != "tag" and caller.right == "tag":
            raise ForbiddenError("forbidden", "A tag key may only tag and read mappings. Use an admin key.")
        caller.check_opens(request.path_params.get("name"))
        request.scope["state"]["caller"] = caller
        return caller

    def _from_head(self, request: HTTPConnection) -> bytes:
        scheme, key = get_authorization_scheme_param(request.headers.get("authorization"))
        if scheme.lower() == "bearer" and key:
            return key.strip().encode("latin-1")
        return request.query_params.get(self._field, "").encode() if self._field else b""

    def _from_body(self, body: bytes) -> bytes:
        with suppress(ValueError):
            if isinstance(fields := from_json(body), dict) and isinstance(key := fields.get(self._field), str):
                return key.encode()
        return b""


OPERATOR_KEY, ADMIN_KEY, TAG_KEY = KeyCheck("operator"), KeyCheck("admin"), KeyCheck("tag")


def _keyring(request: HTTPConnection) -> Keyring:
    keyring: Keyring = request.app.state.service.keyring
    return keyring
