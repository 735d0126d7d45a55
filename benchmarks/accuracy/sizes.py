"""The engines beside CRFsuite, by number of examples: F1, and what training and tagging cost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from statistics import mean

from benchmarks.corpora import SNIPS_DOMAINS, restaurants, restaurants_train, snips_test, snips_train
from benchmarks.crfsuite import CrfSuite
from benchmarks.report import figure, print_table, race, seconds, spread
from benchmarks.taggers import f1, lesson, mean_slot_f1, trained
from models.engines import load_tagger
from models.schema.examples import Example
from models.tagger import Tags
from training.engines.registry import TRAINERS, train
from training.pipeline.dataset import Lesson

SIZES, DRAWS = (10, 20, 50, 100, 300), (0, 1, 2)
SYSTEMS: dict[str, Callable[[Sequence[Example]], Tags]] = {
    **{f"`{engine}`": partial(trained, engine) for engine in TRAINERS},
    "`hucrf`, no transfer": lambda examples: load_tagger(train("hucrf", Lesson(examples, calibrated=False))),
    "CRFsuite": CrfSuite,
}


@cache
def snips(system: str, size: int, draw: int) -> float:
    return mean(f1(SYSTEMS[system](snips_train(domain, size, draw)), snips_test(domain)) for domain in SNIPS_DOMAINS)


def draws(system: str, size: int) -> list[float]:
    return [snips(system, size, draw) for draw in (DRAWS if size < 300 else DRAWS[:1])]  # The file has 300 rows.


def costs(engine: str) -> list[object]:
    taught, texts = lesson(engine, snips_train("GetWeather", 20)), [e.text for e in snips_test("GetWeather")]
    artifact = train(engine, replace(taught, calibrated=False))
    tagger, peer = load_tagger(artifact, taught.trunk), CrfSuite(taught.examples)
    times = race({"ours": lambda: list(map(tagger.tag, texts)), "peer": lambda: list(map(peer.tag, texts))})
    tagging = f"{1e6 * times['ours'] / len(texts):.0f} ({times['ours'] / times['peer']:.1f}× CRFsuite's)"
    return [f"`{engine}`", seconds(lambda: train(engine, taught)), tagging, artifact.loaded_size // 1000]


if __name__ == "__main__":
    print_table(
        ["first rows", *(f"SNIPS-{size}" for size in SIZES), "R8K-64", "R8K-256"],
        (
            [name, *(snips(name, size, 0) for size in SIZES)]
            + [mean_slot_f1(system(restaurants_train(size)), restaurants("test")) for size in (64, 256)]
            for name, system in SYSTEMS.items()
        ),
    )
    header = ["three draws", *(f"SNIPS-{size}" for size in SIZES[:-1])]
    print_table(header, ([name, *(spread(draws(name, size)) for size in SIZES[:-1])] for name in SYSTEMS))
    print_table(["engine", "seconds to train on 20", "µs an utterance", "kB a domain"], map(costs, TRAINERS))
    with figure("accuracy") as (axes,):
        for name, marker in zip(SYSTEMS, "os^vx", strict=True):
            axes.plot(SIZES, [mean(draws(name, size)) for size in SIZES], marker=marker, label=name.replace("`", ""))
        axes.set(xscale="log", xlabel="examples", ylabel="F1", title="SNIPS, mean of 7 domains")
        axes.set_xticks(SIZES, map(str, SIZES))
        axes.minorticks_off()
        axes.legend()
