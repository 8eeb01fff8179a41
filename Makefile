PYTHON ?= python3
BENCHMARKS ?= solver server review records winning gym phone
APP_PORT ?= 5564
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run app run-app test test-app test-install bench lint format messages

run: .venv/.app
	$(BIN)/fivedice serve $(ARGS)

app: .venv/.app node_modules/.installed
	$(BIN)/python -m scripts.phone_app

run-app: app
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory dist/app $(APP_PORT)

test: .venv/.dev
	$(BIN)/python scripts/ensure_chromium.py
	$(BIN)/python -m pytest -n 3 --dist worksteal $(ARGS)

test-app: .venv/.dev app
	$(BIN)/python scripts/ensure_chromium.py
	$(BIN)/python -m pytest -n 2 --dist worksteal tests/phone $(ARGS)

test-install: .venv/.dev
	$(BIN)/python -m pytest -m install

bench: .venv/.dev app
	$(INSTALL) -e '.[bench]'
	for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name || exit; done

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.messages --check
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc -p src/fivedice/pocket/worker

format: .venv/.dev node_modules/.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

messages: .venv/.dev
	$(BIN)/python -m scripts.messages

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "fivedice needs Python 3.11 or later. Name one: make run PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing fivedice into .venv. This happens once."
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.app

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	@touch $@
