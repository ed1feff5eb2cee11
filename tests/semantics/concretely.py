"""Runs one function of a module by our own semantics."""

from mlir_prove.checker.lowering import has_llvm
from mlir_prove.checker.outcome import execute
from mlir_prove.checker.pair import readings
from mlir_prove.checker.plain_memrefs import with_plain_memrefs
from mlir_prove.ir.llvm.lifting import lifted
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.verifier import verify
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.interpreter.support import require_support
from mlir_prove.semantics.replay.run import ConcreteRun, Variation
from mlir_prove.semantics.replay.valuation import Valuation
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.program import Program, symbols_of

_SOLVER = Solver()


def program_of(text):
    module = parse(text, "test.mlir")
    verify(module)
    symbols = symbols_of(lifted(module, {}) if has_llvm(module) else module)
    program = with_plain_memrefs(Program(symbols["f"], symbols))
    require_support(program)
    return program


def knowledge():
    return Knowledge(_SOLVER, Budget(3600))


def outcome_of(program, valuation=None, *, side="source", choices=0, noise=0, summarises=False):
    """Raises `Broken` if a condition fails."""
    modelling, valuation = Modelling(addresses=True), valuation or Valuation()
    run = ConcreteRun(
        program, side, modelling, knowledge(), valuation, Variation(choices, noise), summarises
    )
    return execute(run, readings(program, program)[0])
