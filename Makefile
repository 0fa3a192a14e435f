PYTHON ?= python3
BIN := .venv/bin
HTMX := 4.0.1
BIOME := 2.6.12
BIOME_BIN := build/biome-$(BIOME)/node_modules/.bin/biome
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# The tests start a hundred processes, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test pytest soak bench programs lint biome format messages vendor

# Options go in ARGS: make run ARGS="--lan --port 8080"
run: .venv/run.stamp
	@$(BIN)/python -m tooling.compilation
	@$(BIN)/riposte serve $(ARGS)

# With --jobs 2, the two run side by side.
test: lint pytest

# Files are not sorted by their number of tests, which would leave the slow browser tests for the end.
# A third worker uses the time that the others spend waiting for servers.
pytest: programs .venv/dev.stamp
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

# Another run of it: make soak SEED=7 KILLS=10
soak: .venv/dev.stamp
	SOAK_KILLS=$(or $(KILLS),50) SOAK_SEED=$(or $(SEED),1) $(BIN)/pytest --capture=no tests/faults/test_soak.py

# Only the medians: make bench ARGS=--json
bench: .venv/dev.stamp
	@$(BIN)/python -m benchmarks.latency $(ARGS)

programs:
	@$(PYTHON) -m tooling.programs

lint: .venv/dev.stamp biome
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/djlint templates --lint

# biome.json lists the older scripts and stylesheets that it skips. Take one off the list when you rewrite it.
biome:
ifneq ($(shell command -v npm)$(filter true,$(CI)),)
	@test -x $(BIOME_BIN) || npm install --silent --no-save --no-package-lock --prefix build/biome-$(BIOME) @biomejs/biome@$(BIOME)
	$(BIOME_BIN) check --error-on-warnings $(BIOME_ARGS)
else
	@echo "npm was not found, so Biome does not check the scripts and stylesheets."
endif

format: .venv/dev.stamp
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

# Every catalogue, or some: make messages ARGS="site yuimen"
messages: .venv/run.stamp
	$(BIN)/python -m tooling.catalogues $(ARGS)

vendor:
	mkdir -p build/htmx
	cd build/htmx && npm pack --silent htmx.org@$(HTMX) && tar -xzf htmx.org-$(HTMX).tgz --strip-components 1
	cp build/htmx/dist/htmx.min.js build/htmx/dist/ext/hx-ws.min.js static/vendor/
	cp build/htmx/LICENSE static/vendor/htmx.LICENSE

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Riposte needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable '.[dev]'
	@touch $@ .venv/run.stamp
