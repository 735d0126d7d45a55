"""The package as users get it: without torch, in an environment of its own, and outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from slotsmith.training.warm_up import warm_up_tagging, warm_up_training
from support.server import Server, environment
from tests.samples import ROOT, TRIPS, found, need

pytestmark = pytest.mark.slow


def pip(*arguments, python=sys.executable):
    command = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        *arguments,
        "--quiet",
        "--constraint",
        ROOT / "constraints.txt",
    ]
    subprocess.run(command, env=environment(), check=True)


def wheel_of(source, folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, source)
    [wheel] = folder.glob("*.whl")
    return wheel


def lend_compiled_loops(site):
    """Compiling them again would take a minute. numba's cache holds while a source file has its time and size."""
    warm_up_tagging()
    warm_up_training()
    for index in [path for package in ("models", "training") for path in (ROOT / "slotsmith" / package).rglob("*.nbi")]:
        folder, module = index.parent.parent.relative_to(ROOT), index.name.partition(".")[0]
        if (source := ROOT / folder / f"{module}.py").exists():
            os.utime(site / folder / source.name, ns=(source.stat().st_atime_ns, source.stat().st_mtime_ns))
            (site / folder / "__pycache__").mkdir(exist_ok=True)
            for file in index.parent.glob(f"{index.stem}.*"):
                shutil.copy(file, site / folder / "__pycache__")


def test_a_wheel_of_what_the_image_copies_does_the_main_job(tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    source.mkdir()
    for name in " ".join(re.findall(r"^COPY (.+) \S+$", (ROOT / "Dockerfile").read_text(), re.MULTILINE)).split():
        (source / name).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    wheel = wheel_of(source, tmp_path)
    shutil.rmtree(source)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip("install", "--no-compile", wheel, python=venv / "bin/python")
    [site] = venv.glob("lib/*/site-packages")
    assert (site / "numpy").exists() and not (site / "torch").exists()
    lend_compiled_loops(site)
    (tmp_path / "models.py").write_text("raise SystemExit('A file of the user was imported.')")
    shutil.copy(tmp_path / "models.py", tmp_path / "app.py")
    server = Server(tmp_path, "--workers", "2", launcher=[str(venv / "bin/slotsmith")])
    server.environment["PYTHONPATH"] = "."
    with server:
        server.onboard("trips", TRIPS)
        assert found(server.tag("trips", "fly from Bergen to Lima")) == [("origin", "Bergen"), ("destination", "Lima")]
        assert server.http.get("/mappings?source=trips&target=builtin.flights").json()["total"] == 4
        assert server.http.get("/console/views/try.js").is_success


def test_an_install_from_git_has_all_that_the_service_reads(tmp_path):
    need((ROOT / ".git").exists(), "This is no git checkout")
    listing = [
        "git",
        "ls-tree",
        "-r",
        "--name-only",
        "HEAD",
        "app",
        "models",
        "training",
        "client/slotsmith_client",
        "slotsmith/library",
    ]
    listed = subprocess.check_output(listing, cwd=ROOT, text=True).split()
    shipped = [name for name in listed if not re.search("/pretrained/.*/", name)]  # The rest only builds the pack.
    committed = {
        f"slotsmith/{re.sub('^slotsmith/|/slotsmith_client', '', name)}"
        for name in [*shipped, "__init__.py", "py.typed"]
    }
    installed = zipfile.ZipFile(wheel_of(f"git+{ROOT.as_uri()}", tmp_path)).namelist()
    assert {name for name in installed if ".dist-info/" not in name} == committed


def test_a_wheel_builds_from_an_sdist_of_a_checkout_without_links(tmp_path):
    need((ROOT / ".git").exists(), "This is no git checkout")
    subprocess.run(["git", "clone", "--quiet", "--config", "core.symlinks=false", ROOT, tmp_path / "clone"], check=True)
    subprocess.run([sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, tmp_path / "clone"], check=True)
    [sdist] = tmp_path.glob("*.tar.gz")
    names = zipfile.ZipFile(wheel_of(sdist, tmp_path)).namelist()
    assert {name.partition("/")[0] for name in names if ".dist-info/" not in name} == {"slotsmith"}
    parts = {"app/console/index.html", "client/client.py", "library/train.py", "models/pretrained/pack.json"}
    assert {f"slotsmith/{part}" for part in parts} <= set(names)
