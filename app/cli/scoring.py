"""The commands that score a version, and move one that passes to another service."""

import json
from pathlib import Path
from typing import Annotated, Any

from rich.console import Console
from typer import Argument, BadParameter, Option, echo

from app.cli.client import Client, domain_path
from app.cli.offline import Format, warn
from app.cli.options import DEFAULT_URL, AsJson, FailUnder, Locale, Name, Now, Timezone, Url, Version
from app.cli.tables import print_report
from models.errors import SlotsmithError


def evaluate(
    name: Name,
    file: Annotated[
        Path | None, Argument(exists=True, help="Without one, the stored examples are cross-validated.")
    ] = None,
    format_name: Format = None,
    version: Version = None,
    as_json: AsJson = False,
    fail_under: FailUnder = None,
    now: Now = None,
    timezone: Timezone = None,
    locale: Locale = None,
    url: Url = DEFAULT_URL,
) -> None:
    """Score a domain on labelled examples."""
    client = Client(url)
    if file:
        report = _score(client, name, file, format_name, version=version, now=now, timezone=timezone, locale=locale)
    elif version is not None:
        raise BadParameter("--version needs a file to score it on.")
    else:
        report = client.follow(client.call("POST", domain_path(name, "cross-validate")))["result"]
    if as_json:
        echo(json.dumps(report, ensure_ascii=False))
    else:
        print_report(report)
    _check(report, fail_under)


def promote(
    name: Name,
    to: Annotated[str, Option(help="The service to move it to. Its key is SLOTSMITH_TO_KEY, else the admin key.")],
    version: Version = None,
    new_name: Annotated[str | None, Option("--as", help="Its name there.")] = None,
    test: Annotated[Path | None, Option(exists=True, help="Labelled examples to score it on first.")] = None,
    fail_under: FailUnder = None,
    format_name: Format = None,
    now: Now = None,
    url: Url = DEFAULT_URL,
) -> None:
    """Move a version to another service, which then answers exactly as this one."""
    if (test is None) != (fail_under is None):
        raise BadParameter("Give --test and --fail-under together.")
    client = Client(url)
    if test:
        print_report(report := _score(client, name, test, format_name, version=version, now=now))
        _check(report, fail_under)
        version = report["version"]  # Another may have gone live since.
    with Console(stderr=True).status("moving"):
        bundle = client.send("GET", domain_path(name, "bundle"), params={"version": version}).content
        there = Client(to, "SLOTSMITH_TO_KEY").call("POST", domain_path(new_name or name, "bundle"), content=bundle)
    echo(f"It is live at {to}, as version {there['version']} of {there['name']}.")


def _score(client: Client, name: str, file: Path, format_name: str | None, **options: object) -> Any:
    request = {"examples": _entries(file, format_name)} | {
        key: each for key, each in options.items() if each is not None
    }
    with Console(stderr=True).status("scoring"):
        return client.call("POST", domain_path(name, "evaluate"), json=request)


def _check(report: dict[str, Any], least: float | None) -> None:
    """Each figure counts that the examples have something for."""
    figures = {f"The {kind} accuracy": report.get(f"{kind}_accuracy") for kind in ("intent", "value", "group")}
    if report["slots"] or all(figure is None for figure in figures.values()):
        figures = {"F1": report["f1"], **figures}
    for what, figure in figures.items():
        if least is not None and figure is not None and figure < least:
            raise SlotsmithError("below_threshold", f"{what} is {figure:.4f}, which is below {least}.")


def _entries(file: Path, format_name: str | None) -> list[dict[str, Any]]:
    from models.schema.collector import Collector
    from models.schema.entries import to_entry
    from models.schema.limits import UNLIMITED
    from training.formats.paths import read_paths

    collector = read_paths([file], format_name, Collector(UNLIMITED))
    warn(collector.warnings.lines())
    entries = [to_entry(example) for example in collector.examples]
    for (index, span), expected in collector.expected_values.items():
        [slot] = (each for each in entries[index]["slots"] if each["start"] == span.start)
        slot["value" if isinstance(expected, str) else "resolution"] = expected
    return entries
