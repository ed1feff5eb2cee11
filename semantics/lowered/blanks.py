"""Values of any of LLVM's types, whose scalars are all alike."""

from mlir_prove.ir.llvm.layout import as_vector, members
from mlir_prove.ir.types import ArrayType, PointerType, StructType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.lowered.vectors import as_rows
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import AnyValue, poison
from mlir_prove.semantics.values.aggregates import Aggregate
from mlir_prove.semantics.values.pointers import Pointer


def blank(run: RunState, type: Type, is_poison: Term) -> AnyValue:
    """All its bits are zero, unless it `is_poison`."""
    if vector := as_vector(type):
        if isinstance(lane := vector.element, PointerType):
            raise Unsupported("a constant vector of pointers")
        return as_rows(
            run, run.tabulate(extents(run, vector), lambda _: poison(lane, is_poison)), type
        )
    if isinstance(type, StructType | ArrayType):
        made = {member: blank(run, member, is_poison) for member in dict.fromkeys(members(type))}
        return Aggregate(type, tuple([made[member] for member in members(type)]))
    is_pointer = isinstance(type, PointerType)
    return Pointer.into((), poison=is_poison) if is_pointer else poison(type, is_poison)
