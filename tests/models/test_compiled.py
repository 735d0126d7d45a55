"""The compiled loops: their cache when an update changes their files, and their warm-up."""

import subprocess
import sys

import pytest

import slotsmith
from tests.samples import ROOT

CALLEE = """
from slotsmith.models.arrays import compiled
@compiled
def step(): return 1
"""
CALLER = """
from collections import namedtuple
from callee import compiled, step
Old = namedtuple("Old", "start")
@compiled
def add(given): return given.start + step()
print(add(Old(10)))
"""
AFTER_WARMING_UP = """
import gc, sys, numba, slotsmith
from slotsmith.training.warm_up import warm_up_tagging

def compiled():
    loops = filter(numba.extending.is_jitted, gc.get_objects())
    return {(loop.__name__, str(types)) for loop in loops for types in loop.signatures}

warm_up_tagging()
before = compiled()
for bundle in sys.argv[1:]:
    slotsmith.load(bundle).tag("two large capucinos and a small tea, no wait, a latte at 8:30")
print(sorted(compiled() - before), [name for name, _ in before if name in ("step", "_visit", "_forward")])
"""


def test_an_update_neither_crashes_on_the_old_cache_nor_runs_its_code(tmp_path):
    def run(callee, caller):
        for name, source in {"callee.py": callee, "caller.py": caller}.items():
            if not (path := tmp_path / name).exists() or path.read_text() != source:
                path.write_text(source)
        return int(subprocess.check_output([sys.executable, "-B", "caller.py"], cwd=tmp_path))

    assert run(CALLEE, CALLER) == 11
    assert list(tmp_path.glob("__pycache__/caller.add*.nbi"))
    assert run(changed := CALLEE.replace("1", "2"), CALLER) == 12
    assert run(changed, CALLER.replace("Old", "New")) == 12


@pytest.mark.slow
def test_the_servers_warm_up_has_every_loop_that_tags_and_none_that_fits(tmp_path):
    choices = [{}, {"engine": "lstm"}, {"transfer": "c2f", "source": "builtin.takeaway"}]
    bundles = [tmp_path / f"{number}.zip" for number in range(len(choices))]
    for bundle, chosen in zip(bundles, choices, strict=True):
        slotsmith.train(ROOT / "examples/cafe.json", **chosen).save(bundle)
    assert subprocess.check_output([sys.executable, "-c", AFTER_WARMING_UP, *bundles], text=True) == "[] ['_forward']\n"
