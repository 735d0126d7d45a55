"""Time and memory of reading 1,300 and 13,000 examples, in each format."""

import json
import tracemalloc
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from benchmarks.corpora import SNIPS_DOMAINS, snips_full
from benchmarks.report import print_table, race
from models.schema.collector import Collector
from models.schema.dataset import Dataset
from models.schema.examples import Example
from models.schema.limits import Limits
from models.schema.warnings import Warnings
from training.formats.registry import READERS, WRITERS, read_file


def _rows(examples: Sequence[Example], label: Callable[[int, int, str], object]) -> list[object]:
    return [{"text": e.text, "intent": e.intent, "entities": [label(*span[:3]) for span in e.spans]} for e in examples]


def written(format_name: str, examples: Sequence[Example]) -> bytes:
    if format_name in WRITERS:
        return WRITERS[format_name].write(Dataset(examples), Warnings()).encode()
    documents = {
        "rasa-json": {
            "rasa_nlu_data": {"common_examples": _rows(examples, lambda a, b, s: {"entity": s, "start": a, "end": b})}
        },
        "luis": {"utterances": _rows(examples, lambda a, b, s: {"entity": s, "startPos": a, "endPos": b - 1})},
        "clu": {
            "assets": {"utterances": _rows(examples, lambda a, b, s: {"category": s, "offset": a, "length": b - a})}
        },
        "snips": {"all": [{"data": [{"text": text, "entity": slot} for text, slot in e.pieces()]} for e in examples]},
    }
    return json.dumps(documents[format_name]).encode()


def read(data: bytes) -> None:
    read_file(data, collector := Collector(Limits()))
    collector.finish().for_training()


def peak(data: bytes) -> int:
    tracemalloc.start()
    read(data)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def growth(format_name: str, examples: Sequence[Example]) -> list[object]:
    small, large = written(format_name, examples[::10]), written(format_name, examples)
    times = race({"small": partial(read, small), "large": partial(read, large)}, 5)
    return [
        f"`{format_name}`",
        f"{times['large']:.2f}",
        f"{times['large'] / times['small']:.1f}×",
        f"{peak(large) / peak(small):.1f}×",
    ]


if __name__ == "__main__":
    rows = [replace(example, intent=domain) for domain in SNIPS_DOMAINS for example in snips_full(domain)][:13_000]
    print_table(
        ["format", "seconds for 13,000", "time over that of 1,300", "memory"], (growth(name, rows) for name in READERS)
    )
