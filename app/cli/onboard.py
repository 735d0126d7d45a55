"""These commands teach a running service, and ask it."""

import sys
from pathlib import Path
from typing import Annotated, Any

from rich.console import Console
from typer import Argument, BadParameter, Option, echo

from slotsmith.app.cli.connection import CommandClient
from slotsmith.app.cli.domains import print_as_examples
from slotsmith.app.cli.offline import Format
from slotsmith.app.cli.options import DEFAULT_URL, AsJson, Locale, Name, NoTrain, Now, Timezone, Url, Version
from slotsmith.app.cli.output import print_json, progress_bar, warn
from slotsmith.app.cli.uploads import uploads
from slotsmith.client import Utterance
from slotsmith.training.formats.document import UNLABELLED, Document

_BATCH = 100  # Results are printed after each batch of this size.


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
    if not files and not unlabelled:
        raise BadParameter("Give files, --unlabelled, or both.")
    client, content = CommandClient(url), uploads(files or [])
    if unlabelled:
        content[UNLABELLED] = unlabelled.read_bytes()
    options = dict[str, Any](engine=engine, encoder=encoder, transfer=transfer, source=source, timezone=timezone)
    options |= {"locale": locale, "format": format_name, "mode": "replace" if replace else "add"}
    with Console(stderr=True).status("reading"):
        change = None if dry_run else client.import_file(name, content, wait=False, train=not no_train, **options)
        report = change.report if change else client.preview_import(name, content, **options).report
    assert report
    warn(report.warnings)
    ending = client.outcome(change, said=report.warnings) if change else "Nothing was stored."
    slots = ", ".join(sorted({*report.slots, *report.declared})) or "no slots"
    texts = f" Read {report.unlabelled:,} unlabelled texts." if report.unlabelled else ""
    intents = f" of {len(report.intents):,} intents" if len(report.intents) > 1 else ""
    examples = "1 example" if report.examples == 1 else f"{report.examples:,} examples"
    echo(f"{ending} Read {examples}{intents}, with {slots}.{texts}")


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
    client, options = CommandClient(url), dict[str, Any](min_confidence=min_confidence, version=version)
    bar = progress_bar()
    bar.disable = len(texts) <= _BATCH or Console().is_terminal  # In a terminal, the results show progress themselves.
    with bar:
        for start in bar.track(range(0, len(texts), _BATCH), description="tagging"):
            utterances = [Utterance(each, expected_slots=expected_slot) for each in texts[start : start + _BATCH]]
            client.tag_batch(name, utterances, now=now, timezone=timezone, locale=locale, **options)
            print_json(*(result for part in client.bodies for result in part["results"]))


def suggest(
    name: Name,
    file: Annotated[Path, Argument(exists=True, dir_okay=False, help="Unlabelled text, an utterance a line.")],
    count: int = 10,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
) -> None:
    """Print the lines most worth labelling, as lines to correct and then onboard."""
    client = CommandClient(url)
    with Console(stderr=True).status("choosing"):
        client.suggest(name, _lines(file), count=count)
    print_json(*client.bodies) if as_json else print_as_examples(client.bodies[0]["suggestions"])


def _every_line(file: Path) -> list[str]:
    """Returns blank lines too, so that each result stays beside its row."""
    text = Document(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()).text
    return [line.strip() for line in text.removesuffix("\n").split("\n")] if text else []


def _lines(file: Path) -> list[str]:
    return [line for _, line in Document(file.read_bytes()).lines()]
