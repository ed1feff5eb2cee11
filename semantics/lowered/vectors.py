"""A vector of any rank, and the arrays of rows that it is lowered to."""

from collections.abc import Sequence

from mlir_prove.ir.aggregates import member_type
from mlir_prove.ir.types import ArrayType, Type
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import ZERO, integer
from mlir_prove.semantics.values import AnyValue, Tensor, choose
from mlir_prove.semantics.values.aggregates import Aggregate, Rows


def as_rows(run: RunState, vector: Tensor, type: Type) -> AnyValue:
    """A vector of rank 0 is a row of one lane."""
    if isinstance(type, ArrayType):
        return Rows(type, vector)
    return vector if vector.rank else run.tabulate(extents(run, type), lambda _: vector.element)


def from_rows(run: RunState, rows: AnyValue, rank: int) -> Tensor:
    (vector,) = rows.leaves()
    assert isinstance(vector, Tensor)
    return vector if rank else run.tabulate((), lambda _: vector[[ZERO]])


def member(run: RunState, whole: AnyValue, position: Sequence[int]) -> AnyValue:
    if not position:
        return whole
    if isinstance(whole, Aggregate):
        return member(run, whole.fields[position[0]], position[1:])
    assert isinstance(whole, Rows)
    outer, type = list(map(integer, position)), member_type(whole.type, position)
    assert type is not None
    part = run.tabulate(whole.lanes.shape[len(outer) :], lambda i: whole.lanes[[*outer, *i]])
    return as_rows(run, part, type)


def with_member(run: RunState, whole: AnyValue, position: Sequence[int], new: AnyValue) -> AnyValue:
    if not position:
        return new
    if isinstance(whole, Aggregate):
        fields, at = list(whole.fields), position[0]
        fields[at] = with_member(run, fields[at], position[1:], new)
        return Aggregate(whole.type, tuple(fields))
    assert isinstance(whole, Rows)
    outer, part, old = list(map(integer, position)), from_rows(run, new, 1), whole.lanes
    lanes = run.tabulate(
        old.shape,
        lambda i: choose(all_equal(i[: len(outer)], outer), part[i[len(outer) :]], old[i]),
    )
    return Rows(whole.type, lanes)
