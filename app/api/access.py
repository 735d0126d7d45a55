"""Who may do what. A path that no rule names needs the admin key."""

import re
from enum import IntEnum
from hashlib import sha256
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import Request

from app.errors import ForbiddenError, UnauthorizedError
from app.settings import Settings
from models.errors import quote


class Right(IntEnum):
    PUBLIC = 0
    TAG = 1
    ADMIN = 2


_RASA = r"POST /rasa/[^/]+/model/parse"
_RULES = {
    Right.PUBLIC: re.compile(r"(GET|HEAD) /(|healthz|readyz|docs|openapi\.json|console/[\w./-]+)"),
    Right.TAG: re.compile(rf"POST /tag(/batch)?|GET /mappings(/clusters)?|GET /domains/[^/]+/neighbours|{_RASA}"),
}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, settings: Settings) -> None:
        keys = {Right.TAG: settings.tag_key, Right.ADMIN: settings.admin_key}
        self._digests = {right: sha256(key.get_secret_value().encode()).digest() for right, key in keys.items() if key}
        self._allow_anonymous = settings.allow_anonymous

    def admit(self, request: Request) -> Right:
        """The caller's right, if it is enough for this request."""
        if not self._digests:
            if not self._allow_anonymous:
                _refuse_other_sites(request)
            return Right.ADMIN
        call = f"{request.method} {request.scope['path']}"
        needed = next((right for right, rule in _RULES.items() if rule.fullmatch(call)), Right.ADMIN)
        # Digests have one length, so the time taken says nothing about a key.
        given = sha256(_key_of(request, call)).digest()
        held = max((right for right, key in self._digests.items() if compare_digest(given, key)), default=Right.PUBLIC)
        if held >= needed:
            return held
        if held:
            raise ForbiddenError("forbidden", "The tag key may only tag and read mappings. Use the admin key.")
        raise UnauthorizedError("unauthorized", "The request has no valid key. Send `Authorization: Bearer KEY`.")


def _key_of(request: Request, call: str) -> bytes:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return key.strip().encode("latin-1")
    return request.query_params.get("token", "").encode() if re.fullmatch(_RASA, call) else b""


def _refuse_other_sites(request: Request) -> None:
    """Without this, any web page could reach the service through its visitor's browser."""
    for header, prefix in (("Host", "//"), ("Origin", "")):
        value = request.headers.get(header)
        if value is not None and not _is_local(prefix + value):
            detail = (
                f"The {header} header {quote(value)} is another site's. Call the service as localhost, "
                "set SLOTSMITH_ADMIN_KEY, or start it with --allow-anonymous."
            )
            raise ForbiddenError("foreign_site", detail)


def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False
