PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: run test lint browser screenshot reference translations

run: $(READY)
	$(BIN)/searchscope serve $(ARGS)

test: browser
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

browser: $(READY)
	$(BIN)/python -m tools.browser

screenshot: browser
	$(BIN)/python -m tools.screenshot

reference: $(READY)
	$(BIN)/python -m tools.reference

translations: $(READY)
	$(BIN)/python -m tools.translations

$(READY): requirements.txt pyproject.toml package-lock.json
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
