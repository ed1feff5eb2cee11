PYTHON ?= python3
OLDEST_PYTHON ?= $(PYTHON)
BIN := .venv/bin
QUICK_TESTS := tests/semantics/test_solver_fma.py tests/semantics/test_library_values.py \
	tests/semantics/test_unusual_types.py tests/ir/syntax/test_misreading.py \
	tests/checker/test_opt_and_lit.py tests/checker/test_ci_reports.py \
	tests/checker/drivers/test_lit_suites.py tests/checker/drivers/test_samples.py \
	tests/checker/test_wide_integers.py tests/checker/specs/test_watch.py tests/released

# The tests start hundreds of processes, which would each compile what they import.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lowest lint soak bench schema

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

# Its pins of NumPy clash with ours, and it has a top-level `checker`. Only its programs are used.
.venv-tosa/installed: .venv/installed
	rm -rf .venv-tosa
	$(BIN)/pip install --quiet --no-compile --no-deps --constraint constraints.txt \
		--target .venv-tosa tosa-tools
	touch $@

# The second rewrite is wrong on purpose, and a refutation exits with 1.
demo: .venv/installed
	$(BIN)/mlir-prove check examples/demo/before.mlir examples/demo/right.mlir
	$(BIN)/mlir-prove check examples/demo/before.mlir examples/demo/wrong.mlir; test $$? = 1

test: .venv/installed .venv-tosa/installed
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal

.venv-lowest/installed: pyproject.toml
	$(OLDEST_PYTHON) -m venv --clear .venv-lowest
	sed -n '/^dependencies/,/^]/s/.*"\(.*\)>=\(.*\)".*/\1==\2/p' $< > .venv-lowest/pins.txt
	.venv-lowest/bin/pip install --quiet --no-compile -r .venv-lowest/pins.txt pytest pytest-timeout
	touch $@

# These reach every dependency, at the lowest release that pyproject.toml allows.
lowest: .venv-lowest/installed
	.venv-lowest/bin/pytest --quiet $(QUICK_TESTS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/installed .venv-tosa/installed
	MLIR_PROVE_SOAK=1 $(BIN)/pytest --quiet --numprocesses auto --dist worksteal --timeout 0 -rP \
		tests/semantics tests/trust tests/checker/specs tests/corpus tests/ir/syntax/test_against_mlir.py

bench: .venv/installed
	$(BIN)/python -m tests.benchmarks

schema: .venv/installed
	$(BIN)/python -m mlir_prove.ir.schema.generator
