"""Refuses calls from other sites.

With no key set, any web page could reach the service through its visitor's browser.
"""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send

from slotsmith.app.api.problems import problem
from slotsmith.app.errors import ForbiddenError
from slotsmith.models.errors import quote

_LONGEST_HOST = 300
_PREFIXES = {b"host": "//", b"origin": ""}  # These make a URL of each header that names a site.


class LocalOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = _refusal(scope["headers"]) if scope["type"] == "http" else None
        await (problem(refusal) if refusal else self._app)(scope, receive, send)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _refusal(headers: Iterable[tuple[bytes, bytes]]) -> ForbiddenError | None:
    for header, given in headers:
        if header not in _PREFIXES:
            continue
        value = given.decode("latin-1")
        if len(value) > _LONGEST_HOST or not _is_local(_PREFIXES[header] + value):
            detail = (
                f"The {header.decode().title()} header {quote(value)} is another site's. "
                "Call the service as localhost, set SLOTSMITH_ADMIN_KEY, or start it with --allow-anonymous."
            )
            return ForbiddenError("foreign_site", detail)
    return None


@lru_cache(64)
def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False
