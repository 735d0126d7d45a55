"""A read-only root, odd folders, another system, and the user's own modules."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest
from numba.core.caching import UserProvidedCacheLocator

from slotsmith.app.processes import lower_priority
from slotsmith.training.engines.transformer.encoders import ENCODERS, fetch
from slotsmith.training.warm_up import warm_up_tagging, warm_up_training
from support.server import SLOTSMITH, Server
from tests.local import migrated
from tests.programs import program
from tests.samples import ROOT, TRIPS, found


def read_only(*writable):
    """Runs a command as an ordinary user, who can write in these folders alone."""
    mounts = [word for folder in writable for word in ("--bind", str(folder), str(folder))]
    user = ["--unshare-user", "--uid", "12345", "--gid", "12345", "--die-with-parent"]
    return [program("bwrap"), *user, "--ro-bind", "/", "/", "--dev", "/dev", *mounts]


def lend_compiled_loops(cache):
    """Compiling them again would take a minute."""
    warm_up_tagging()
    warm_up_training()
    for file in [
        path for package in ("models", "training") for path in (ROOT / "slotsmith" / package).rglob("*.nb[ic]")
    ]:
        folder = cache / UserProvidedCacheLocator.get_suitable_cache_subpath(file.parent)
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, folder)


@pytest.mark.slow
def test_it_trains_and_tags_where_only_the_data_folder_can_be_written(tmp_path):
    data, home = tmp_path / "data", tmp_path / "home"
    lend_compiled_loops(data / "cache/numba")
    (home / ".cache").mkdir(parents=True)
    (home / ".cache/huggingface").symlink_to(fetch(ENCODERS["english"])["config.json"].parents[4])
    server = Server(tmp_path, launcher=[*read_only(data), SLOTSMITH])
    unset = ("XDG_CACHE_HOME", "HF_HOME", "NUMBA_CACHE_DIR", "TMPDIR")
    server.environment = {name: value for name, value in server.environment.items() if name not in unset}
    server.environment["HOME"] = str(home)
    with server:
        server.onboard("trips", TRIPS)
        assert found(server.tag("trips", "fly from Bergen to Lima")) == [("origin", "Bergen"), ("destination", "Lima")]
        assert "slotsmith_requests_total" in server.http.get("/metrics").text
        assert list((data / "tmp").glob("slotsmith-metrics-*"))
        [serving] = psutil.Process(server.process.pid).children()
        serving.terminate()  # bwrap passes on no signal.
        assert server.process.wait(60) == 0


@pytest.mark.slow
def test_loops_are_compiled_where_nothing_can_be_written():
    script = """
import numpy as np
from slotsmith.models.trunks.transformer import pooled
print(pooled(np.ones((1, 2), np.float32), np.zeros((3, 2), np.int64)).shape[0], pooled.stats.cache_path)
"""
    assert subprocess.check_output([*read_only(), sys.executable, "-c", script], text=True).split() == ["3", "None"]


@pytest.mark.parametrize("folder", ["a%20b", "why?not#1", "数据 @ home"])
def test_a_folder_may_have_any_name(tmp_path, command, folder):
    (tmp_path / folder).mkdir()
    migrated(tmp_path, data_dir=tmp_path / folder)[1].engine.dispose()
    assert command("backup", f"{folder}/backup.db", "--data-dir", folder).returncode == 0
    assert command("restore", f"{folder}/backup.db", "--data-dir", f"{folder}/new").returncode == 0
    stores = {path.relative_to(tmp_path) for path in tmp_path.rglob("*.db")}
    assert stores == {Path(folder, name) for name in ("slotsmith.db", "backup.db", "new/slotsmith.db")}
    assert list(tmp_path.iterdir()) == [tmp_path / folder]


def test_the_worker_lowers_its_priority_on_windows_too(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.delattr(os, "nice")
        windows.setattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 0x4000, raising=False)
        windows.setattr(psutil.Process, "nice", nice := Mock())
        lower_priority()
    nice.assert_called_once_with(0x4000)
