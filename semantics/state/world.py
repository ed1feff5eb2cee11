"""What holds of inputs and addresses, whichever side looks at them.

These are the only facts that a target adds without a word in the verdict. Each is fixed, and is
true of every real execution, so no op can use one to say something of its own operands.
"""

from mlir_prove.semantics.state.records import Condition
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import conjuncts, implies
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import TRUE, Term, boolean
from mlir_prove.semantics.values import Index, has_elements

VSCALE = InputKey("vscale")

_LARGEST_VSCALE = 1024


def _holds(run: RunState, condition: Term, failure: str) -> None:
    for part in conjuncts(condition):
        if (claim := implies(run.context, part)) is not TRUE:
            run.record(Condition(claim, "outside", failure, run.op))


def vscale(run: RunState) -> Term:
    scale = run.input_size(VSCALE, 1, 1)
    _holds(run, scale <= _LARGEST_VSCALE, f"vscale is above {_LARGEST_VSCALE}")
    return scale


def stride(run: RunState, name: str, axis: int, sizes: Index, dense: Term, at: Index) -> Term:
    """An open stride of an input, which is positive unless the buffer is empty."""
    value = run.input_size(InputKey(name, "stride", axis), 0, dense, at)
    _holds(run, implies(has_elements(sizes), value >= 1), f"a stride of {name} is not positive")
    return value


def capacity(run: RunState, name: str, end: Term, at: Index = ()) -> Term:
    """The size of the allocation of an input whose elements lie below `end`."""
    room = run.input_size(InputKey(name, "capacity"), 0, end, at)
    if run.modelling.addresses and not run.is_replaying:
        _holds(run, end <= room, f"{name} does not fit in its allocation")
    return room


def check_layout(run: RunState, name: str, is_distinct: bool = True, lowest: int = 0) -> None:
    """Refuses a concrete input that no caller can pass."""
    _holds(run, boolean(is_distinct), f"{name} overlaps itself")
    _holds(run, boolean(lowest >= 0), f"{name} starts before its allocation")


def separate_pointers(run: RunState, are_apart: Term, lhs: Term, rhs: Term) -> None:
    """Pointers into two different live allocations differ."""
    _holds(run, implies(are_apart, lhs.ne(rhs)), "two buffers overlap")
