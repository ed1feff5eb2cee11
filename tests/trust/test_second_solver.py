"""cvc5 agrees with Z3 on each step of the proofs of `specs/`."""

from collections import Counter
from functools import partial
from random import Random

import cvc5
import pytest

from mlir_prove.checker.batch.jobs import Lost
from mlir_prove.checker.batch.pool import run_each
from mlir_prove.checker.options import Options
from mlir_prove.checker.specs import check_file
from mlir_prove.checker.specs.files import spec_files
from tests.environment import ROOT
from tests.soak import IS_SOAKING

SECONDS = 10 if IS_SOAKING else 3
SCRIPTS_IN_CI = 30


def answer(script):
    """Raises if cvc5 cannot read the script."""
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("tlimit-per", str(SECONDS * 1000))
    # Half-precision and smaller floats are an extension in cvc5.
    solver.setOption("fp-exp", "true")
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "script")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, symbols)
    return "unknown" if said.startswith("unknown") else said.strip()


def answers(scripts):
    found = run_each([partial(answer, script) for script in scripts], 3 * SECONDS)
    return ["unknown" if isinstance(a, Lost) and "watchdog" in a.reason else a for a in found]


def test_a_satisfiable_or_malformed_script_is_noticed():
    start = "(set-logic ALL)(declare-fun x () Int)"
    claims = ["(< x 0)", "(< x x)", "(< x undeclared)"]
    satisfiable, proof, malformed = answers([f"{start}(assert {c})(check-sat)" for c in claims])
    assert (satisfiable, proof) == ("sat", "unsat")
    assert isinstance(malformed, Lost)


@pytest.mark.timeout(4 * 3600 if IS_SOAKING else 600)
def test_cvc5_finds_no_model_of_a_proof_step(tmp_path):
    # The demo holds two modules to compare, and no specs.
    files = [file for file in spec_files([ROOT / "specs"]) if file.parent.name != "demo"]
    Random(0).shuffle(files)
    scripts = {}
    for number, file in enumerate(files):
        folder = tmp_path / f"{number}-{file.stem}"
        check_file(file, Options(timeout=30, dump_smt=folder))
        scripts |= {path.read_text(): path for path in sorted(folder.glob("*.smt2"))}
        if not IS_SOAKING and len(scripts) >= SCRIPTS_IN_CI:
            break
    chosen = list(scripts)[: None if IS_SOAKING else SCRIPTS_IN_CI]
    found = dict(zip(map(scripts.get, chosen), answers(chosen), strict=True))
    tally = Counter(found.values())
    print(f"{len(found)} scripts from {number + 1} files: {dict(tally)}")
    assert not {path: said for path, said in found.items() if said not in ("unsat", "unknown")}
    assert tally["unsat"] >= 0.8 * len(found) > 0
