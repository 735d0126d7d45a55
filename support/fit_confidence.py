"""Fits the models of confidence, and writes their weights where the tagger reads them.

Give systems' names to fit only their kinds. It takes a few minutes, and should follow a change to a trunk or a rule.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from slotsmith.models.calls import confidence
from slotsmith.models.calls.confidence import WEIGHTS_FILE, kind_of, shipped_weights
from slotsmith.models.calls.evidence import Evidence
from slotsmith.models.calls.requests import BreakEvidence
from slotsmith.models.encoded_text import encode
from slotsmith.models.readings import RequestReading
from slotsmith.models.tagger import Tagger
from support.apps import NOW, Case, Trial, figures, is_right, outcomes
from support.report import print_table
from support.taggers import READ_NAMES, trained_on, trunk
from support.tools import tool_trials
from support.unseen import held_out, held_out_apps, people, single_tasks

_FILE = Path(confidence.__file__).with_name(WEIGHTS_FILE)
# The weights stay near these where the trials say little.
_IS_REQUEST = Evidence(bias=2, scope_odds=0.5, refusal_log=2, refused=-4, negated=-1, undone=-2, told=-1, answer=4)
_IS_RIGHT = Evidence(bias=0, path_odds=0.5, intent_log=2, values_log=2)
_IS_BREAK = BreakEvidence(bias=1, place_odds=1, same_intent=-2, intent_log=1, cuts_value=-2)
# The held-out apps are harder than most, and judged by their words. These were chosen on the three tuning apps.
_SHIFTS = {"bias": 0.5, "undescribed": -0.55}
_PENALTY = 3.0
_STEPS = 25

Row = tuple[Sequence[float], bool]


def trials(system: str) -> list[Trial]:
    """The tools count twice, since they are few. The other systems get fewer trials, of the same kinds."""
    if system not in READ_NAMES:
        apps = [held_out(app, (6, 9, 0, 3)[at % 4], 1) for at, app in enumerate(held_out_apps())]
        return [*apps, *(held_out(app, 6) for app in held_out_apps()), *people([6]), *single_tasks(), *tool_trials()]
    apps = [held_out(app, size, size) for app in held_out_apps() for size in (0, 3, 6, 9)]
    return [*apps, *people((0, 6, 20)), *single_tasks(), *2 * tool_trials()]


def logistic(rows: Sequence[Row], prior: Sequence[float], penalty: float) -> list[float]:
    """Fits a logistic regression by Newton's method, with a penalty on its distance from `prior`."""
    evidence, gold = np.array([row for row, _ in rows], float), np.array([truth for _, truth in rows], float)
    weights = np.array(prior, float)
    for _ in range(_STEPS):
        chances = (1 + np.tanh(evidence @ weights / 2)) / 2
        slope = evidence.T @ (chances - gold) + penalty * (weights - prior)
        curvature = (evidence.T * (chances * (1 - chances) + 1e-2)) @ evidence + penalty * np.eye(len(prior))
        weights -= np.linalg.solve(curvature, slope)
    return [round(each, 3) for each in weights.tolist()]


def _readings(tagger: Tagger, trial: Trial) -> Iterator[tuple[Case, RequestReading]]:
    reference = NOW.reference(tagger.types)
    texts = list(encode([case.query for case in trial.cases], tagger.trunk))
    return zip(trial.cases, tagger.read(texts, reference), strict=True)


def _pair(rows: Sequence[Row], prior: Evidence) -> list[dict[str, float]]:
    """Fits the weights for intents with examples, and those for intents without."""
    taught = logistic([row for row in rows if Evidence(*row[0]).examples], prior, _PENALTY)
    untaught = logistic([row for row in rows if not Evidence(*row[0]).examples], prior, _PENALTY)
    return [Evidence(*each)._asdict() for each in (taught, untaught)]


def _write(system: str, **models: object) -> None:
    stored = json.loads(_FILE.read_text("utf-8"))
    stored[kind_of(trunk(system))] |= models
    _FILE.write_text(json.dumps(stored, indent=1) + "\n", "utf-8")
    shipped_weights.cache_clear()


def fit(system: str) -> list[object]:
    """The model of breaks weighs the other two models' answers, so it comes last."""
    taggers = [(trained_on(system, trial.dataset), trial) for trial in trials(system)]
    requests: list[Row] = []
    calls: list[Row] = []
    for tagger, trial in taggers:
        for case, reading in _readings(tagger, trial):
            requests.append((reading.evidence, bool(case.wanted)))
            if len(case.wanted) == 1:
                calls.append((reading.evidence, is_right(case, reading.parse._replace(calls=[reading.call]), trial)))
    taught, untaught = _pair(calls, _IS_RIGHT)
    if system in READ_NAMES:
        taught |= {name: round(taught[name] + shift, 3) for name, shift in _SHIFTS.items()}
    _write(system, is_request=_pair(requests, _IS_REQUEST), is_right=[taught, untaught])
    breaks: list[Row] = [
        (split.evidence, any(abs(split.place.end - each.start) <= 3 for each in case.wanted[1:]))
        for tagger, trial in taggers
        for fresh in [replace(tagger)]
        for case, reading in _readings(fresh, trial)
        for split in fresh.splits(reading, NOW.reference(tagger.types))
    ]
    _write(system, is_break=BreakEvidence(*logistic(breaks, _IS_BREAK, _PENALTY))._asdict())
    return [f"`{system}`", *figures([each for tagger, trial in taggers for each in outcomes(replace(tagger), trial)])]


if __name__ == "__main__":
    header = ["system", "right", "taken at 90%", "from 0.9 on", "right of those", "calibration error"]
    print_table(header, map(fit, sys.argv[1:] or ["english", "lstm", "hucrf"]))
