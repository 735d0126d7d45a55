PYTHON ?= python3
BIN := .venv/bin
QUIETLY := --quiet --disable-pip-version-check --no-compile --constraint constraints.txt
INSTALL := $(BIN)/python -m pip install $(QUIETLY)
# uv installs several times faster. pip takes over behind a private index, whose settings uv does not read.
install = { $(PYTHON) -m pip install $(QUIETLY) --root-user-action ignore --target .venv/uv uv \
	&& .venv/uv/bin/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt pip $(1); } \
	|| { $(BIN)/python -m ensurepip --default-pip && $(INSTALL) $(1); }; status=$$?; rm -rf .venv/uv; exit $$status
# On Linux, PyPI's torch brings gigabytes of CUDA libraries, so the CPU build is tried first.
CPU_TORCH := --index-url https://download.pytorch.org/whl/cpu --retries 0 --timeout 5 --no-deps
DEVELOPMENT := --editable '.[dev,train]' --editable ./client
# Reordering would leave the files with few, slow tests to the end, on one core. Threads would only compete.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder
# The first import of a module compiles it, which is quicker than pip compiling them all.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-quick lint

run: .venv/base.installed
	$(BIN)/slotsmith prefetch & $(BIN)/slotsmith serve $(ARGS)

test: .venv/dev.installed .venv/node_modules/axe-core
	$(PYTEST) $(ARGS)

test-quick: .venv/dev.installed
	$(PYTEST) -m 'not slow' $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv --without-pip .venv

.venv/base.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(call install,--editable .)
	touch $@

.venv/dev.installed: pyproject.toml client/pyproject.toml constraints.txt | $(BIN)/python
	$(call install,pip)
	$(INSTALL) $(CPU_TORCH) torch 2>/dev/null || $(INSTALL) torch
	$(call install,$(DEVELOPMENT))
	touch $@ .venv/base.installed

# Without npm, the accessibility test is skipped.
.venv/node_modules/axe-core: | $(BIN)/python
	-npm install --silent --no-save --prefix .venv axe-core@4.11
