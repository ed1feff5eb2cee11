"""The steps that make a counterexample. Any but the first may fail without losing the verdict."""

import math
from collections.abc import Callable

from attrs import evolve

from checker.counterexample import failure, inputs
from checker.counterexample.data import Counterexample
from checker.options import Options
from checker.search.replay import Difference
from semantics.errors import Deadline, Inexpressible, OutOfTime, TooLarge
from semantics.smt.solver import Solver


def assemble(
    difference: Difference, options: Options, solver: Solver, deadline: Deadline
) -> Counterexample:
    for outcome in filter(None, (difference.source, difference.target)):
        outcome.run.knowledge.deadline = Deadline(math.inf)
    found = failure.headline(difference)
    givens = inputs.givens_of(difference)
    found = evolve(
        found, inputs=tuple(map(inputs.shown, givens)), buffers=inputs.buffers_of(givens)
    )
    return failure.with_views(failure.with_values(found, difference), difference)
