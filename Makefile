PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile --constraint constraints.txt
# On Linux, PyPI's torch brings gigabytes of CUDA libraries, so the CPU build is tried first.
CPU_TORCH := --index-url https://download.pytorch.org/whl/cpu --retries 0 --timeout 5 --no-deps
# Reordering would leave the files with few, slow tests to the end, on one core. Threads would only compete.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder
# The first import of a module compiles it, which is quicker than pip compiling them all.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-quick lint

run: .venv/base.installed
	-$(BIN)/slotsmith prefetch
	$(BIN)/slotsmith serve $(ARGS)

test: .venv/dev.installed .venv/node_modules/axe-core
	$(PYTEST) $(ARGS)

test-quick: .venv/dev.installed
	$(PYTEST) -m 'not slow' $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/base.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/dev.installed: pyproject.toml client/pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) $(CPU_TORCH) torch 2>/dev/null || $(INSTALL) torch
	$(INSTALL) --editable '.[dev,train]' --editable ./client
	touch $@ .venv/base.installed

# Without npm, the accessibility test is skipped.
.venv/node_modules/axe-core: | $(BIN)/pip
	-npm install --silent --no-save --prefix .venv axe-core@4.11
