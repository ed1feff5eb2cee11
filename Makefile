PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint soak bench

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

# The second rewrite is wrong on purpose, and a refutation exits with 1.
demo: .venv/installed
	$(BIN)/mlir-prove check examples/demo/before.mlir examples/demo/right.mlir
	$(BIN)/mlir-prove check examples/demo/before.mlir examples/demo/wrong.mlir; test $$? = 1

test: .venv/installed
	$(BIN)/pytest --quiet --numprocesses auto

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/installed
	MLIR_PROVE_SOAK=1 $(BIN)/pytest --quiet --numprocesses auto --timeout 0 tests/semantics tests/trust

bench: .venv/installed
	$(BIN)/python -m tests.benchmarks
