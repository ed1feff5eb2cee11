"""Writing down a loop whose trips each change a few elements, to be run on numbers.

Its body has run once, on an arbitrary trip, so the ops keep their one meaning.
"""

from collections.abc import Sequence

from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.state.records import DOUBT, Condition
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.binders import Fold, State, definition
from mlir_prove.semantics.terms.connectives import all_of, conjuncts
from mlir_prove.semantics.terms.logic import all_equal, equal, ite
from mlir_prove.semantics.terms.nests import Carried, Check, Nest, Patch
from mlir_prove.semantics.terms.node import TRUE, ZERO, Term, fresh_name, walk


def nest_of(run: RunState, loop: Fold, conditions: Sequence[Condition]) -> Nest:
    """`conditions` are those that the body has stated."""
    body = [
        c.topic if isinstance(c.topic, Nest) else Check(c.claim, c)
        for c in conditions
        if isinstance(c.topic, Nest) or c.topic == DOUBT or c.ends_run_of(run.side)
    ]
    carried = tuple([_carried(run, state) for state in loop.states])
    return Nest(ite(run.context, loop.count, ZERO), loop.counter, carried, tuple(body))


def add_to_outer_loop(run: RunState, nest: Nest) -> None:
    """It stands among the conditions, which keeps their order and lets a checkpoint undo it."""
    run.conditions.append(Condition(TRUE, "possible", "an inner loop runs", run.op, nest))


def _carried(run: RunState, state: State) -> Carried:
    if not all(extent.is_constant for extent in state.shape):
        raise Inexpressible("a loop carries an array whose shape varies")
    array, shape = state.array, tuple([max(extent.value, 0) for extent in state.shape])
    result = arrays.state(fresh_name(), array.sort, array.lo, array.hi)
    initial, step = _patch(run, state, state.initial), _patch(run, state, state.step)
    return Carried(array, result, shape, initial, step)


def _patch(run: RunState, state: State, element: Term) -> Patch:
    """Proposes the cells that ops have named, and shows that no other changes."""
    indices, at = state.indices, definition(state.indices, element)
    if element.free.isdisjoint(indices):
        return Patch(None, (((), element),))
    parts = dict.fromkeys(walk([element]))

    def is_named(cell: tuple[Term, ...]) -> bool:
        atoms = conjuncts(all_equal(indices, cell))
        return all(atom.is_constant or atom in parts or ~atom in parts for atom in atoms)

    cells = [c for c in run.traced_cells or () if len(c) == len(indices) and is_named(c)]
    elsewhere = all_of([~all_equal(indices, cell) for cell in cells])
    for part in reversed(parts):
        is_whole = part.op == "read" and part is arrays.read(part.args[0], indices)
        if is_whole and run.knows(equal(element, part), elsewhere):
            return Patch(part.args[0], tuple([(cell, at(cell)) for cell in cells]))
    raise Inexpressible("a trip changes more than a few elements of an array")
