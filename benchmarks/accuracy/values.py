"""How often the words of a value resolve rightly: Recognizers-Text's specifications, and SGD's canonical values.

Develop on `--half even`, which also reads SGD's `train`. Publish `--half odd`, which reads its `test`.
"""

import argparse
import json
import math
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from benchmarks.corpora import folder
from benchmarks.report import print_table
from models.values import Reference, ValueType, resolve

Json = dict[str, Any]

# The corpus's types that the API has. It lacks recurring times, names of zones, and "the next one" as an ordinal.
KINDS: dict[str, ValueType] = {
    "datetimeV2.date": "date",
    "datetimeV2.time": "time",
    "datetimeV2.datetime": "datetime",
    "datetimeV2.daterange": "period",
    "datetimeV2.timerange": "period",
    "datetimeV2.datetimerange": "period",
    "datetimeV2.duration": "duration",
    "number": "number",
    "ordinal": "ordinal",
    "percentage": "percent",
    "currency": "money",
    "dimension": "quantity",
    "temperature": "quantity",
    "phonenumber": "phone",
    "email": "email",
    "url": "url",
    "boolean": "boolean",
}
GROUPS: dict[str, tuple[ValueType, ...]] = {
    "dates and times": ("date", "time", "datetime", "period", "duration"),
    "numbers": ("number", "ordinal", "percent"),
    "other types": ("money", "quantity", "phone", "email", "url", "boolean"),
}
UNIT_NAMES = {"c": "celsius", "f": "fahrenheit", "metric-ton": "tonne"}
RANGE = re.compile(r"\b(?:to|till?|until|through|between|than)\b|[-~]|night|nite")
SGD_NOW = "2019-03-01T00:00:00Z"


class Outcome(NamedTuple):
    kind: ValueType
    words: str
    expected: object
    got: object
    right: bool
    right_but_for_the_end: bool = False


def score_specifications(half: str) -> tuple[list[Outcome], int]:
    """Also returns how many cases are of types that the API lacks."""
    outcomes, others = [], 0
    for path in sorted((folder() / "values").glob("*Model.json")):
        rows = json.loads(path.read_text("utf-8-sig"))
        usual_type = rows[0]["Results"][0]["TypeName"]  # For a result that names none.
        for row in rows[half == "odd" :: 2]:
            now = row.get("Context", {}).get("ReferenceDateTime", "2016-11-07T00:00:00")
            reference = Reference.of(now[:19] + "Z", None, None)
            for result in row["Results"]:
                if kind := KINDS.get(result.get("TypeName", usual_type)):
                    got = dict(resolve(result["Text"], kind, reference) or {})
                    expected = result.get("Resolution") or {}
                    right = is_right(kind, expected, got)
                    is_range = kind == "period" and RANGE.search(result["Text"]) is not None
                    near = is_range and any(is_right(kind, expected, each) for each in inclusive_ends(got))
                    outcomes.append(Outcome(kind, result["Text"], expected, got, right, near))
                else:
                    others += 1
    return outcomes, others


def is_right(kind: ValueType, expected: Json, got: Json) -> bool:
    if kind in GROUPS["dates and times"]:
        return is_right_time(kind, expected.get("values", []), got)
    has_value = expected.get("value") not in (None, "null")  # A unit with no amount has none.
    if not has_value or not got:
        return not has_value and not got
    if kind == "phone":
        # The corpus gives the number as it was typed, and no region. E.164 must end with the same digits.
        typed = re.sub(r"\(0\)|(?:x|ext).*", "", expected["value"])
        return bool(got["value"].endswith(re.sub(r"\D", "", typed).lstrip("0")))
    if kind in ("email", "url", "boolean"):
        return str(got["value"]).lower() == str(expected["value"]).lower()
    if kind == "money" and got["currency"] != expected.get("isoCurrency", got["currency"]):
        return False
    unit = expected.get("unit", "").lower().replace(" ", "-")
    if kind == "quantity" and got["unit"] != UNIT_NAMES.get(unit, unit):
        return False
    parts = 100 if unit in ("cent", "pence") else 1  # Ours are in dollars and pounds.
    try:
        return math.isclose(got["value"] * parts, float(expected["value"].rstrip("%")), rel_tol=1e-9)
    except ValueError:
        return False


def is_right_time(kind: ValueType, readings: list[Json], got: Json) -> bool:
    """Of a past and a future reading, the future one counts. Of a morning and an evening one, either does."""
    future = {reading.get("timex"): reading for reading in readings}.values()
    resolved = [each for each in future if each.get("value") != "not resolved"]
    if not resolved or not got:
        return not resolved and not got
    if kind == "duration":
        return any(math.isclose(got["seconds"], float(each["value"])) for each in resolved)
    keys = ("start", "end") if kind == "period" else ("value",)
    ours = [got.get(key) and got[key][:19].replace("T", " ") for key in keys]
    return any(ours == [each.get(key) for key in keys] for each in resolved)


def inclusive_ends(period: Json) -> Iterator[Json]:
    """The corpus ends "4 to 6 May" on the 6th, "May to July" on 1 July and a night at 23:59:59. Ours are exclusive."""
    end = period.get("end") or ""
    if len(end) == len("2026-05-07"):
        last = date.fromisoformat(end) - timedelta(1)
        yield period | {"end": str(last)}
        if end.endswith("-01"):
            yield period | {"end": str(last.replace(day=1))}
        if end.endswith("-01-01"):
            yield period | {"end": str(last.replace(month=1, day=1))}
    elif "T00:00:00" in end:
        yield period | {"end": f"{date.fromisoformat(end[:10]) - timedelta(1)}T23:59:59"}
    elif end == "00:00:00":
        yield period | {"end": "23:59:59"}


def score_sgd(partition: str) -> Iterator[Outcome]:
    """Every mention counts. The first reading must be the right one, though the dialogue may have said which it is."""
    reference = Reference.of(SGD_NOW, None, None)
    for words, canonical in sgd_values(partition):
        kind: ValueType = "time" if ":" in canonical else "date"
        expected = canonical.replace("24:", "00:") + ":00" if kind == "time" else canonical
        got = dict(resolve(words, kind, reference) or {})
        yield Outcome(kind, words, expected, got, got.get("value") == expected)


def sgd_values(partition: str) -> Iterator[tuple[str, str]]:
    with tarfile.open(folder() / "sgd" / "sgd.tar.xz") as archive:
        for member in archive:
            if PurePosixPath(member.name).match(f"{partition}/dialogues_*.json") and (
                file := archive.extractfile(member)
            ):
                frames = (
                    frame for dialogue in json.load(file) for turn in dialogue["turns"] for frame in turn["frames"]
                )
                for action in (action for frame in frames for action in frame["actions"]):
                    for words, canonical in zip(action["values"], action["canonical_values"], strict=True):
                        if re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d:\d\d", canonical):
                            yield words, canonical


def table_row(name: str, outcomes: list[Outcome]) -> tuple[str, int, float, float]:
    right = sum(outcome.right for outcome in outcomes)
    near = sum(outcome.right or outcome.right_but_for_the_end for outcome in outcomes)
    return name, len(outcomes), 100 * right / len(outcomes), 100 * near / len(outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["even", "odd"], default="odd")
    parser.add_argument("--errors", action="store_true", help="list the wrong cases of the even half")
    parser.add_argument("--no-sgd", action="store_true")
    options = parser.parse_args()
    if options.errors and options.half == "odd":
        parser.error("the odd half is held out: list errors with --half even")

    outcomes, others = score_specifications(options.half)
    sgd = [] if options.no_sgd else list(score_sgd("train" if options.half == "even" else "test"))
    rows: dict[str, list[Outcome]] = defaultdict(list)
    for group, kinds in GROUPS.items():
        rows[f"**{group}**"] = [outcome for outcome in outcomes if outcome.kind in kinds]
        for outcome in sorted(rows[f"**{group}**"], key=lambda outcome: kinds.index(outcome.kind)):
            rows[outcome.kind].append(outcome)
    for outcome in sgd:
        rows["**SGD**"].append(outcome)
        rows[f"SGD {outcome.kind}"].append(outcome)
    print_table(
        ["values", "cases", "right, %", "or with an inclusive end, %"], [table_row(*row) for row in rows.items()]
    )
    print(f"\nLeft out: {others} cases of types that the API lacks.")
    if options.errors:
        wrong = [each for each in outcomes + sgd if not (each.right or each.right_but_for_the_end)]
        print(*dict.fromkeys(f"{each.words!r}: {each.got} for {each.expected}" for each in wrong), sep="\n")


if __name__ == "__main__":
    main()
