"""From a replayed difference to a small, explained counterexample."""

from typing import TYPE_CHECKING

from mlir_prove.checker.counterexample.data import Counterexample

if TYPE_CHECKING:
    from mlir_prove.checker.counterexample.corners import Search
    from mlir_prove.checker.options import Options
    from mlir_prove.checker.search.findings import Difference
    from mlir_prove.semantics.budget import Budget
    from mlir_prove.semantics.smt.solver import Solver

__all__ = ["Counterexample", "counterexample_of"]


def counterexample_of(
    difference: "Difference",
    options: "Options",
    solver: "Solver",
    budget: "Budget",
    search: "Search",
) -> Counterexample:
    """With no time left, the counterexample is as valid, but neither shrunk nor traced."""
    from mlir_prove.checker.counterexample.assemble import assemble

    return assemble(difference, options, solver, budget, search)
