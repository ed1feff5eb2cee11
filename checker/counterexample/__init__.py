"""From a replayed difference to a small, explained counterexample."""

from typing import TYPE_CHECKING

from checker.counterexample.data import Counterexample

if TYPE_CHECKING:
    from checker.options import Options
    from checker.search.replay import Difference
    from semantics.errors import Deadline
    from semantics.smt.solver import Solver

__all__ = ["Counterexample", "counterexample_of"]


def counterexample_of(
    difference: "Difference", options: "Options", solver: "Solver", deadline: "Deadline"
) -> Counterexample:
    """With no time left, the counterexample is as valid, but neither shrunk nor traced."""
    from checker.counterexample.assemble import assemble

    return assemble(difference, options, solver, deadline)
