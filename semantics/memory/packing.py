"""What a new buffer holds, which narrow-type emulation takes to be arbitrary bits."""

from collections.abc import Callable

from mlir_prove.ir.types import IntegerType, Type
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import integer
from mlir_prove.semantics.values import Index, Scalar, domain_of


def fresh_contents(run: RunState, type: Type) -> Callable[[Index], Scalar]:
    """A packed store keeps the other bits of its byte, so those must not be poison."""
    is_packed = run.side == "target" and isinstance(type, IntegerType) and run.modelling.packs
    if not (is_packed and (run.is_replaying or run.leans_on_packing())):
        blank = run.uninitialised(type)
        return lambda _: blank
    sort, lo, hi = domain_of(type)
    if run.is_replaying:
        # Every other bit is set.
        return lambda _: Scalar(type, integer(hi * 2 // 3))
    key = InputKey(f"fresh bits {run.choice_number('fresh bits')}", "choice")
    bits, execution = arrays.unknown(key, sort, lo, hi), run.execution
    return lambda index: Scalar(type, arrays.read(bits, [*execution, *index]))
