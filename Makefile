PYTHON ?= python3
VENV ?= .venv
# The version that the project is tested with. It is installed first, so that another build can stand in.
TORCH ?= torch==2.13.0
BIN := $(VENV)/bin

.PHONY: demo test test-all quick lint

demo: $(VENV)/.installed
	$(BIN)/python examples/aspects.py
	$(BIN)/python -m spacy absa analyze examples/reviews.csv -o demo/results.jsonl --report demo/report.html \
		--seeds examples/seeds.json --date-column date --group-column product --rating-column stars --overwrite

test: lint quick

# Installing Chromium or Java takes root, if they are missing.
test-all: lint $(VENV)/.installed-extras
	bash tests/install_en_core_web_sm.sh $(BIN)/python
	bash tests/install_chromium.sh
	bash tests/install_java.sh
	$(BIN)/python -m pytest --require-extras --durations=20

quick: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -m "not slow"

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet "$(TORCH)"
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

$(VENV)/.installed-extras: $(VENV)/.installed-dev
	$(BIN)/pip install --quiet --editable ".[dev,benepar,supar,spark]"
	touch $@
