"""Customers' keys."""

from fastapi import Response
from pydantic import BaseModel

from app.api.access import OPERATOR_KEY
from app.api.routing import Page, TheService, new_router
from app.keys.issuing import IssuedKey, KeyView, NewKey

router = new_router("keys", OPERATOR_KEY)


class KeyList(BaseModel):
    keys: list[KeyView]
    total: int


@router.post("/keys", status_code=201)
def create_key(service: TheService, body: NewKey, response: Response) -> IssuedKey:
    """The answer is the only place where the key is ever shown."""
    key = service.issuer.create(body)
    service.spread()
    response.headers["Cache-Control"] = "no-store"
    return key


@router.get("/keys")
def list_keys(service: TheService, page: Page) -> KeyList:
    """Oldest first, revoked ones too."""
    keys, total = service.issuer.page(page.limit, page.offset)
    return KeyList(keys=keys, total=total)


@router.delete("/keys/{key_id}")
def revoke_key(service: TheService, key_id: str) -> KeyView:
    """The key stops on every replica. Its domains stay."""
    key = service.issuer.revoke(key_id)
    service.spread()
    return key
