PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready

VERIFY := $(BIN)/python -m verify
STORED := proofs/certificates
OUT ?= $(STORED)
EVERY ?= 1

.PHONY: verify test test-slow test-thorough lint certificates check-certificates coq-certificates check-coq examples coverage mutate

verify: $(READY)
	$(VERIFY) --n 2 --m 3

test: $(READY)
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal -m 'not slow and not thorough'

test-slow: $(READY)
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist loadgroup -m 'slow and not thorough'

test-thorough: $(READY)
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist loadgroup -m thorough

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Runs every proof. Set OUT to leave the stored certificates alone.
certificates: $(READY)
	$(VERIFY) --n 2 --m 3 --out $(OUT)/2x3
	$(VERIFY) --up-to 100 --engine sat --out $(OUT)/up-to-100
	$(VERIFY) --all-sizes --out $(OUT)/all-sizes
	$(VERIFY) theorem --out $(OUT)/exposure-theorem
	$(VERIFY) path prove --all-sizes --out $(OUT)/path-all-sizes

# With --strategy, a certificate about any other version of the file fails.
check-certificates: $(READY)
	$(VERIFY) check $(OUT)/2x3 --strategy strategy/charos.py
	$(VERIFY) check $(OUT)/up-to-100 --strategy strategy/charos.py
	$(VERIFY) check $(OUT)/all-sizes --strategy strategy/charos.py
	$(VERIFY) check $(OUT)/exposure-theorem
	$(VERIFY) check $(OUT)/path-all-sizes --strategy strategy/shortcuts.py

# These two need Coq.
coq-certificates: $(READY)
	$(VERIFY) --all-sizes --engine coq --out $(OUT)/coq-all-sizes
	$(VERIFY) theorem --engine coq --out $(OUT)/coq-exposure-theorem
	$(VERIFY) path prove --all-sizes --engine coq --out $(OUT)/coq-path-all-sizes

check-coq: $(READY)
	$(VERIFY) check $(OUT)/coq-all-sizes --strategy strategy/charos.py
	$(VERIFY) check $(OUT)/coq-exposure-theorem
	$(VERIFY) check $(OUT)/coq-path-all-sizes --strategy strategy/shortcuts.py

# Set EVERY to prove only every so many.
examples: $(READY)
	ls examples/everyday/*.py | awk 'NR % $(EVERY) == 0' | xargs -n 1 -P 2 $(VERIFY) --all-sizes --strategy
	ls examples/contest/*.cpp | awk 'NR % $(EVERY) == 0' | xargs -n 1 -P 2 $(VERIFY) --up-to 100 --strategy

coverage: $(READY)
	$(BIN)/python -m benchmarks.coverage

# Set MUTANTS to try only that many of the shipped strategy's.
mutate: $(READY)
	$(VERIFY) mutate --decide-all $(if $(MUTANTS),--mutants $(MUTANTS))
	$(VERIFY) mutate --strategy examples/everyday/intervals_rows.py --mutants 12
	$(VERIFY) mutate --strategy examples/everyday/scan_rows.py --mutants 12
	$(VERIFY) mutate --strategy examples/contest/intervals_used_counts.cpp --mutants 8

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[cvc5,test,lint]'
	touch $@
