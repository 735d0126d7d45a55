"""F1 on the rows that settings are tuned on, and on domains that play no part in tuning. No test file is read."""

import random
import sys
from collections.abc import Sequence
from statistics import mean

from benchmarks.corpora import SNIPS_DOMAINS, restaurants, sgd, snips_tuning
from benchmarks.report import print_table
from benchmarks.taggers import f1, trained
from models.schema.examples import Example
from training.engines.registry import TRAINERS

Task = tuple[list[Example], list[Example]]  # To train on, and to score on.


def drawn(rows: Sequence[Example], size: int, draws: int, scored: int = 200) -> list[Task]:
    rows = random.Random(0).sample(rows, len(rows))
    return [(rows[draw * size : (draw + 1) * size], rows[draws * size :][-scored:]) for draw in range(draws)]


def snips(size: int, draws: int) -> list[Task]:
    return [task for domain in SNIPS_DOMAINS for task in drawn(snips_tuning(domain), size, draws)]


def restaurant(size: int, draws: int) -> list[Task]:
    used = set(restaurants("train_5"))
    return drawn([row for row in restaurants("train_0") if row not in used], size, draws, scored=1000)


def unseen_services(size: int) -> list[Task]:
    """Users' turns with slots, in the services of SGD's `test` folder that its `train` folder lacks."""
    services = [turns for name, turns in sgd("test").items() if name not in sgd("train")]
    rows = [[turn.example for turn in turns if turn.by_user and turn.example.spans] for turns in services]
    return [task for each in rows if len(each) >= 150 for task in drawn(each, size, 2)]


if __name__ == "__main__":
    groups = {
        "SNIPS, 20": snips(20, 4),
        "SNIPS, 50": snips(50, 2),
        "R8K, 64": restaurant(64, 4),
        "held out: SGD, 20": unseen_services(20),
    }
    print_table(
        ["engine", *groups],
        (
            [f"`{engine}`", *(mean(f1(trained(engine, a), b) for a, b in tasks) for tasks in groups.values())]
            for engine in sys.argv[1:] or TRAINERS
        ),
    )
