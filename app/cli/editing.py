"""The commands that list and change what a running service has stored."""

import json
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, echo

from app.cli.client import Client, domain_path
from app.cli.offline import warn
from app.cli.options import DEFAULT_URL, WRITTEN_FORMATS, AsJson, Name, NoTrain, Url
from app.cli.tables import printable
from models.schema.entries import spans_of
from models.schema.examples import Example
from models.schema.markup import write_markup

Pairs = Annotated[list[str] | None, Option(metavar="OLD=NEW")]


def examples(
    name: Name,
    words: Annotated[str | None, Argument(help="Only those that have all of these words.")] = None,
    slot: str | None = None,
    intent: str | None = None,
    untrained: Annotated[bool, Option("--untrained", help="Only those that the live version lacks.")] = False,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
) -> None:
    """List stored examples: the id, the markup and the intent of each."""
    filters = {"q": words, "slot": slot, "intent": intent, "untrained": untrained or None}
    for each in Client(url).pages(domain_path(name, "examples"), "examples", **filters):
        echo(json.dumps(each, ensure_ascii=False) if as_json else _row(each["id"], markup_of(each), each["intent"]))


def edit(
    name: Name,
    example_id: Annotated[int, Argument(metavar="ID", help="As `slotsmith examples` lists it.")],
    markup: Annotated[str, Argument(help="The whole new example.")],
    intent: Annotated[str | None, Option(help="By default it keeps its own. Empty takes it away.")] = None,
    no_train: NoTrain = False,
    url: Url = DEFAULT_URL,
) -> None:
    """Replace the text and labels of one example."""
    client, path = Client(url), domain_path(name, f"examples/{example_id}")
    old = client.call("GET", path)
    entry = {"markup": markup, "intent": old["intent"] if intent is None else intent or None}
    entry["expected_slots"] = old["expected_slots"]
    echo(outcome(client, client.call("PUT", path, params={"train": not no_train}, json=entry)))


def remove(
    name: Name,
    ids: Annotated[list[int], Argument(help="As `slotsmith examples` lists them.")],
    no_train: NoTrain = False,
    url: Url = DEFAULT_URL,
) -> None:
    """Remove examples."""
    _post(Client(url), domain_path(name, "examples"), {"remove": ids}, no_train=no_train)


def rename(
    name: Name, slot: Pairs = None, intent: Pairs = None, no_train: NoTrain = False, url: Url = DEFAULT_URL
) -> None:
    """Rename slots or intents. A name in use merges the two."""
    body = {"slots": _pairs(slot), "intents": _pairs(intent)}
    _post(Client(url), domain_path(name, "rename"), body, no_train=no_train)


def retrain(name: Name, url: Url = DEFAULT_URL) -> None:
    """Train a new version on all that is stored."""
    client = Client(url)
    echo(outcome(client, client.call("PATCH", domain_path(name), json={})))


def export(
    name: Name,
    to: Annotated[str, Option(help=WRITTEN_FORMATS)] = "slotsmith",
    version: Annotated[int | None, Option(help="What this version was trained on. By default, what is stored.")] = None,
    out: Annotated[Path | None, Option(dir_okay=False, help="By default, standard output.")] = None,
    url: Url = DEFAULT_URL,
) -> None:
    """Write a domain's examples and declarations as a file."""
    response = Client(url).send("GET", domain_path(name, "export"), params={"format": to, "version": version})
    warn(json.loads(response.headers.get("Slotsmith-Warnings", "[]")))
    (out.write_bytes if out else sys.stdout.buffer.write)(response.content)


def inbox(
    name: Name,
    keep: Annotated[int | None, Option(help="Set how many utterances it keeps. 0 turns it off.")] = None,
    count: int = 10,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
) -> None:
    """Print the real utterances most worth labelling, as markup to correct and then onboard."""
    client = Client(url)
    if keep is not None:
        client.call("PATCH", domain_path(name), params={"train": False}, json={"inbox": keep})
        echo(f"{name} keeps up to {keep:,} of the things that its users say." if keep else f"{name} keeps nothing.")
        return
    answer = client.call("GET", domain_path(name, "inbox"), params={"limit": count})
    for line in [json.dumps(answer, ensure_ascii=False)] if as_json else map(markup_of, answer["utterances"]):
        echo(printable(line))


def outcome(client: Client, answer: dict[str, Any], said: Collection[str] = ()) -> str:
    """Waits for the job, if the change started one, and prints the warnings that were not `said` yet."""
    result = client.follow(answer) if "job_id" in answer else answer
    warn(line for line in result["warnings"] if line not in said)
    if "job_id" in result:
        return f"Version {result['version']} of {result['domain']} is live."
    return f"Stored. Untrained changes of {result['name']}: {result['untrained_changes']:,}."


def markup_of(entry: dict[str, Any]) -> str:
    """Its plain text, where markup cannot hold it."""
    return write_markup(Example(entry["text"], spans_of(entry))) or str(entry["text"])


def _post(client: Client, path: str, body: object, *, no_train: bool) -> None:
    echo(outcome(client, client.call("POST", path, params={"train": not no_train}, json=body)))


def _pairs(given: list[str] | None) -> dict[str, str]:
    if odd := [pair for pair in given or () if "=" not in pair]:
        raise BadParameter(f"Write OLD=NEW, and not {odd[0]!r}.")
    return dict(pair.split("=", 1) for pair in given or ())


def _row(*cells: object) -> str:
    return "\t".join(printable(str(cell)) for cell in cells if cell is not None)
