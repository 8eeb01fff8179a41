PYTHON ?= python3
BENCHMARKS ?= solver server strangers review records archive winning gym phone phone_long_work
APP_PORT ?= 5564
BIN := .venv/bin
INSTALL := $(PYTHON) scripts/install.py

.PHONY: run app run-app test test-app test-update test-hosting test-install check-wheels bench lint format messages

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

test-update: .venv/.dev app
	$(BIN)/python scripts/ensure_chromium.py
	$(BIN)/python -m pytest -m history tests/phone

test-hosting: .venv/.dev
	$(BIN)/python -m pytest tests/hosting $(ARGS)

test-install: .venv/.dev
	$(BIN)/python -m pytest -m install

check-wheels: .venv/.dev
	$(BIN)/python -m scripts.check_wheels

bench: .venv/.dev app
	$(INSTALL) bench
	for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name || exit; done

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.messages --check
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc -p src/fivedice/phone/worker

format: .venv/.dev node_modules/.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

messages: .venv/.dev
	$(BIN)/python -m scripts.messages

.venv/.app: pyproject.toml constraints.txt
	$(INSTALL)
	@touch $@

.venv/.dev: pyproject.toml constraints.txt
	$(INSTALL) dev
	@touch $@ .venv/.app

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	@touch $@
