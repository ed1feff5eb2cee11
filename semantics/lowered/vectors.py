"""A vector of any rank, and the arrays of rows that it is lowered to."""

from mlir_prove.ir.types import ArrayType, Type
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.node import ZERO, integer
from mlir_prove.semantics.values import AnyValue, Index, Scalar, Tensor, choose
from mlir_prove.semantics.values.aggregates import Aggregate


def as_rows(run: RunState, vector: Tensor, type: Type, outer: Index = ()) -> AnyValue:
    """The lanes that start with `outer`. A vector of rank 0 is a row of one lane."""
    if isinstance(type, ArrayType):
        rows = [
            as_rows(run, vector, type.element, [*outer, integer(n)]) for n in range(type.length)
        ]
        return Aggregate(type, tuple(rows))
    if vector.rank == 1:
        return vector
    return run.tabulate(extents(run, type), lambda lane: vector[[*outer, *lane][: vector.rank]])


def from_rows(run: RunState, rows: AnyValue, type: Type) -> Tensor:
    def lane(part: AnyValue, index: Index) -> Scalar:
        if isinstance(part, Tensor):
            return part[index or [ZERO]]
        assert isinstance(part, Aggregate)
        *others, found = [lane(row, index[1:]) for row in part.fields]
        for number, other in reversed(list(enumerate(others))):
            found = choose(index[0].eq(number), other, found)
        return found

    return run.tabulate(extents(run, type), lambda index: lane(rows, index))
