PYTHON ?= python3
BIN := .venv/bin
RUNNABLE := .venv/runnable
READY := .venv/ready

.PHONY: load run test fuzz lint bench browser screenshot reference translations

run: $(RUNNABLE)
	$(BIN)/searchscope serve $(ARGS)

test: browser
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

fuzz: $(READY)
	FUZZ=50 $(BIN)/pytest tests/fuzz $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: browser
	$(BIN)/python -m bench $(ARGS)

browser: $(READY)
	$(BIN)/python -m tools.browser

screenshot: browser
	$(BIN)/python -m tools.screenshot

load: $(READY)
	$(BIN)/python -m tools.load --write $(ARGS)

reference: $(READY)
	$(BIN)/python -m tools.reference

translations: $(READY)
	$(BIN)/python -m tools.translations

$(RUNNABLE): requirements.txt pyproject.toml package-lock.json
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

$(READY): requirements-dev.txt $(RUNNABLE)
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
