# Each target does its own set-up: uv, the locked dependencies and a browser.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
NODE_READY := node_modules/.ready

.PHONY: demo test lint wheel bench validity setup

demo: setup
	$(BIN)/uxgauge demo

# Three workers, also on two cores: a test in a browser spends much of its time waiting.
test: lint wheel
	$(BIN)/pytest -n 3 --dist loadfile

lint: setup $(NODE_READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/write_reference.py --check
	node_modules/.bin/biome ci --colors=off
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project packages/playwright

wheel: setup
	sh scripts/check_wheel.sh

bench: setup
	@missed=0; for script in "speed.py $(PAGE)" "keyboard.py $(PAGE)" "sweep.py $(PAGE)" \
		scaling.py table.py kills.py swift_check.py console_log.py; do \
		$(BIN)/python benchmarks/$$script || missed=1; done; exit $$missed

validity: setup
	PYTHONPATH=benchmarks $(BIN)/python -m validity $(PARTS)

setup: $(READY)
	@sh scripts/install_browser.sh $(BIN)

$(NODE_READY): package.json package-lock.json
	sh scripts/install_js_tools.sh
	@touch $@

$(READY): pyproject.toml uv.lock
	sh scripts/install_environment.sh $(PYTHON)
	$(BIN)/python -m compileall -q src
	@touch $@
