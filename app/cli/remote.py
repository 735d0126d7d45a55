"""The commands that teach a running service, and ask it."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from rich.console import Console
from typer import Argument, BadParameter, Option, echo

from app.cli.client import Client, domain_path, progress_bar
from app.cli.editing import outcome
from app.cli.offline import Format, warn
from app.cli.options import DEFAULT_URL, AsJson, Locale, Name, NoTrain, Now, Timezone, Url, Version
from models.errors import SlotsmithError, quote
from models.schema.entries import spans_of
from models.schema.examples import Example
from models.schema.markup import write_markup
from training.formats.document import Document

_BATCH = 16  # Even texts at the limit, escaped to 12 bytes a character, stay within the limit on a request.


def onboard(
    name: Name,
    files: Annotated[
        list[Path] | None, Argument(exists=True, help="Files of labelled examples, or folders of them.")
    ] = None,
    format_name: Format = None,
    unlabelled: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="Texts to learn from, one a line.")
    ] = None,
    engine: Annotated[str | None, Option(help="transformer, lstm or hucrf.")] = None,
    encoder: Annotated[str | None, Option(help="english, english-large or multilingual.")] = None,
    transfer: str | None = None,
    source: Annotated[str | None, Option(help="A domain to learn from, or `nearest`.")] = None,
    timezone: Timezone = None,
    locale: Locale = None,
    replace: Annotated[
        bool, Option("--replace", help="These become the domain's only examples, and a Rasa project's its only slots.")
    ] = False,
    no_train: NoTrain = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what would be read, and store nothing.")] = False,
    url: Url = DEFAULT_URL,
) -> None:
    """Create a domain from files, or add them to it, and wait until it is live."""
    from models.schema.collector import Collector
    from models.schema.limits import UNLIMITED
    from training.formats import native
    from training.formats.paths import read_paths

    if not files and not unlabelled:
        raise BadParameter("Give files, --unlabelled, or both.")
    client, known = Client(url), {}
    with suppress(SlotsmithError):
        domain = client.call("GET", domain_path(name))
        known = dict.fromkeys(domain["slot_counts"]) | {
            slot: d.get("role") for slot, d in domain["declarations"].items()
        }
    collector = Collector(UNLIMITED, known_slots=known, replacing=replace)
    read_paths(files or [], format_name, collector).for_training()
    if unlabelled:
        for where, line in Document(unlabelled.read_bytes()).lines():
            with collector.at(f"{unlabelled}, {where}"):
                collector.add_unlabelled(line)
        collector.finish()
    warn(collector.warnings.lines())
    options = {"engine": engine, "encoder": encoder, "transfer": transfer, "source": source, "dry_run": dry_run}
    options |= {"timezone": timezone, "locale": locale}
    answer = client.call(
        "POST",
        domain_path(name, "import"),
        params={key: value for key, value in options.items() if value}
        | {"mode": "replace" if replace else "add", "train": not no_train},
        content=native.write(collector.dataset, collector.warnings).encode(),
    )
    report, said = answer["report"], tuple(line.partition(" (")[0] for line in collector.warnings.lines())
    warn(line for line in report["warnings"] if not line.startswith(said))
    ending = "Nothing was stored." if dry_run else outcome(client, answer, said=report["warnings"])
    slots = ", ".join(sorted({*report["slots"], *report["declared"]})) or "no slots"
    texts = f" Read {report['unlabelled']:,} unlabelled texts." if "unlabelled" in report else ""
    echo(f"{ending} Read {report['examples']:,} examples, with {slots}.{texts}")


def tag(
    name: Name,
    text: Annotated[str | None, Argument()] = None,
    file: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, allow_dash=True, help="An utterance a line, or - for standard input."),
    ] = None,
    expected_slot: Annotated[list[str] | None, Option(help="A slot that the bot has just asked for.")] = None,
    min_confidence: float | None = None,
    now: Now = None,
    timezone: Timezone = None,
    locale: Locale = None,
    version: Version = None,
    url: Url = DEFAULT_URL,
) -> None:
    """Tag a text, or each line of a file. Prints a line of JSON for each."""
    if (text is None) == (file is None):
        raise BadParameter("Give either a text or --file.")
    texts = _every_line(file) if file else [text or ""]
    client, request = Client(url), {"domain": name, "min_confidence": min_confidence, "version": version}
    request |= {"now": now, "timezone": timezone, "locale": locale}
    bar = progress_bar()
    bar.disable = len(texts) <= _BATCH or Console().is_terminal  # There, the results show progress themselves.
    with bar:
        for start in bar.track(range(0, len(texts), _BATCH), description="tagging"):
            utterances = [{"text": each, "expected_slots": expected_slot} for each in texts[start : start + _BATCH]]
            body = json.dumps(request | {"utterances": utterances})
            for result in client.call("POST", "/tag/batch", content=body)["results"]:
                echo(json.dumps(result, ensure_ascii=False))


def suggest(
    name: Name,
    file: Annotated[Path, Argument(exists=True, dir_okay=False, help="Unlabelled text, an utterance a line.")],
    count: int = 10,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
) -> None:
    """Print the lines most worth labelling, as markup to correct and then onboard."""
    with Console(stderr=True).status("choosing"):
        answer = Client(url).call("POST", domain_path(name, "suggest"), json={"texts": _lines(file), "count": count})
    if as_json:
        echo(json.dumps(answer, ensure_ascii=False))
        return
    for each in answer["suggestions"]:
        if line := write_markup(Example(each["text"], spans_of(each))):
            echo(line)
        else:
            warn([f"{quote(each['text'])} is left out, because it reads as markup itself. --json lists it."])


def _every_line(file: Path) -> list[str]:
    """Blank ones too, so that each result stays beside its row."""
    text = Document(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()).text
    return [line.strip() for line in text.removesuffix("\n").split("\n")] if text else []


def _lines(file: Path) -> list[str]:
    return [line for _, line in Document(file.read_bytes()).lines()]
