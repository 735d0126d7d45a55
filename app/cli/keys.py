"""The commands that manage customers' keys."""

import json
from typing import Annotated, Any
from urllib.parse import quote

from typer import Argument, Option, Typer, echo

from app.cli.client import Client
from app.cli.options import DEFAULT_URL, AsJson, Url
from app.cli.tables import printable

keys = Typer(help="Create, list and revoke customers' keys.", no_args_is_help=True)


@keys.command()
def create(
    prefix: Annotated[str, Argument(help="The key opens the domains whose names start with this, such as acme-.")],
    right: Annotated[str, Option(help="tag, or admin to read and change those domains too.")] = "tag",
    name: Annotated[str | None, Option(help="For your own records.")] = None,
    domains: Annotated[int | None, Option(help="A quota on the prefix's domains.")] = None,
    examples: Annotated[int | None, Option(help="A quota on their examples together.")] = None,
    words_per_second: Annotated[int | None, Option(help="A quota on tagging, in each serving process.")] = None,
    overlap: Annotated[bool, Option("--overlap", help="Allow a prefix that overlaps another key's.")] = False,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
) -> None:
    """Print a new key. It is never shown again."""
    quotas = {"domains": domains, "examples": examples, "words_per_second": words_per_second}
    body = {"prefix": prefix, "right": right, "name": name, "quotas": quotas, "overlap": overlap}
    key = Client(url).call("POST", "/keys", json=body)
    echo(json.dumps(key, ensure_ascii=False) if as_json else key["key"])


@keys.command("list")
def list_keys(as_json: AsJson = False, url: Url = DEFAULT_URL) -> None:
    """List each key's id, right, prefix, name and quotas."""
    for key in Client(url).pages("/keys", "keys"):
        echo(json.dumps(key, ensure_ascii=False) if as_json else _row(key))


@keys.command()
def revoke(
    key_id: Annotated[str, Argument(metavar="ID", help="As `slotsmith keys list` prints it, or the key itself.")],
    url: Url = DEFAULT_URL,
) -> None:
    """Stop a key on every replica. Its domains stay."""
    key_id = key_id.removeprefix("ssk_").partition("_")[0]  # The secret part never travels in a path.
    echo(_row(Client(url).call("DELETE", f"/keys/{quote(key_id, safe='')}")))


def _row(key: dict[str, Any]) -> str:
    quotas = [f"{kind}={quota}" for kind, quota in key["quotas"].items() if quota is not None]
    state = ["revoked"] if key["revoked_at"] else []
    return "\t".join(map(printable, [key["id"], key["right"], key["prefix"], key["name"], *quotas, *state]))
