"""The steps that make a counterexample. Any of them may fail without losing the verdict."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from mlir_prove.checker.counterexample import failure, inputs
from mlir_prove.checker.counterexample.corners import Search, needed
from mlir_prove.checker.counterexample.data import Counterexample, Sides
from mlir_prove.checker.counterexample.origins import with_origins
from mlir_prove.checker.counterexample.places import with_places
from mlir_prove.checker.counterexample.reproducer import reproducer_of
from mlir_prove.checker.counterexample.shrink import shrunk
from mlir_prove.checker.counterexample.witness import witness_of
from mlir_prove.checker.lowering import uses_pointers
from mlir_prove.checker.options import Options
from mlir_prove.checker.search.findings import Difference
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.ir.syntax import print_op
from mlir_prove.semantics.budget import Budget, OverBudget
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.replay.run import ConcreteRun
from mlir_prove.semantics.replay.valuation import LAST_CALL
from mlir_prove.semantics.smt.solver import Solver

_SECONDS_FOR_A_STEP = 3
_SECONDS_FOR_A_FORMULA = 1


def assemble(
    difference: Difference, options: Options, solver: Solver, budget: Budget, search: Search
) -> Counterexample:
    pair, first, troubles = difference.pair, difference, []
    replayer = Replayer(pair, options, solver)

    @contextmanager
    def step(name: str) -> Iterator[None]:
        try:
            yield
        except (OverBudget, TooLarge, Inexpressible):
            pass
        except Exception as error:
            troubles.append(f"internal error in {name}: {type(error).__name__}: {error}")

    with step("shrinking"):
        # One replay of a large function would take all the time that there is.
        if not (difference.source.run.is_large or difference.spots is not None):
            difference = shrunk(difference, replayer, budget.share(0.5, _SECONDS_FOR_A_STEP))
    # Reading what was already computed must not fail for lack of time.
    for outcome in filter(None, (difference.source, difference.target)):
        outcome.run.knowledge.budget = Budget(math.inf)
    seen = difference.observation
    found = Counterexample(seen.kind if seen else "undefined-behaviour", "the two sides differ")
    with step("naming the failure"):
        found = failure.headline(difference)
        found = failure.with_values(found, difference)
        found = failure.with_views(found, difference)
    with step("finding where the sides part"):
        found = with_places(found, difference, replayer, budget.renewed(_SECONDS_FOR_A_STEP))
    with step("listing the inputs"):
        givens = inputs.givens_of(difference)
        found = _with_inputs(found, givens)
        found = evolve(found, notes=(*found.notes, *_needs(difference)))
        found = evolve(found, witness=witness_of(difference, givens))
        with step("tracing the element"):
            found = with_origins(found, difference, givens, Budget(_SECONDS_FOR_A_FORMULA))
        found = evolve(found, reproducer=reproducer_of(found, pair, givens))
    if uses_pointers(pair.target):
        from mlir_prove.checker.counterexample import descriptors

        with step("comparing descriptors"):
            found = descriptors.with_descriptor_field(found, difference, replayer, budget)
            found = descriptors.with_element(found, difference, replayer, budget)
    with step("trying ordinary inputs"):
        found = evolve(found, reason=found.reason + needed(first, difference, search))
    with step("printing the IR"):
        code = ["\n".join(map(print_op, side.used)) for side in (pair.source, pair.target)]
        found = evolve(found, code=Sides(*code))
    return evolve(found, notes=(*found.notes, *troubles))


def _needs(difference: Difference) -> Iterator[str]:
    """What the failure needs besides its inputs."""
    numbers = difference.valuation.numbers
    if difference.source.has_stopped:
        call = difference.source.run.calls[-1]
        yield f"the failure needs call {numbers[LAST_CALL]} ({call.callee}) not to return"
    for key, origin in numbers.items():
        if key.part == "origin" and origin:
            yield f"the failure needs {key.name} to be a view of an argument of that call"
    if difference.target and isinstance(run := difference.target.run, ConcreteRun) and run.reverses:
        yield "the target runs a parallel loop in reverse order, as it may"


def _with_inputs(found: Counterexample, givens: list[inputs.Given]) -> Counterexample:
    groups = inputs.aliased(givens)
    notes = [f"the failure needs {' and '.join(names)} to share a buffer" for names in groups]
    return evolve(
        found,
        inputs=tuple(map(inputs.shown, givens)),
        buffers=inputs.buffers_of(givens),
        needs_aliasing=bool(groups),
        notes=(*found.notes, *notes),
    )
