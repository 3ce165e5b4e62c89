PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
STEPS ?= 16e6
RUN := runs/sushi_go-$(shell date +%Y%m%d-%H%M%S)

.PHONY: run test lint bench

# Train a Sushi Go! agent by self-play, then match it against the baselines. A budget in steps gives the same agent
# however busy the machine is.
run: $(VENV)/installed-train
	$(BIN)/snackzoo train sushi_go --players 4 --steps $(STEPS) --out $(RUN)
	$(BIN)/snackzoo eval sushi_go $(RUN) random random random --games 4000
	$(BIN)/snackzoo eval sushi_go $(RUN) heuristic heuristic heuristic --games 4000

# Everything runs with bounds checks. The playthroughs then check the code that users get, which has none.
test: $(VENV)/installed-train $(VENV)/installed-ray $(VENV)/installed-dev
	$(BIN)/python -m pytest -q -n 2 --dist loadfile $(ARGS)
	NUMBA_BOUNDSCHECK=0 $(BIN)/python -m pytest -q -n 2 tests/test_playthroughs.py

lint: $(VENV)/installed-train $(VENV)/installed-ray $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/python -m mypy

bench: $(VENV)/installed-train $(VENV)/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[$*]"
	touch $@
