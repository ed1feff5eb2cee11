"""Shape rules that tensors and memrefs share."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.shapes import is_unranked, kept_axes, product, rank_of, shape_of
from mlir_prove.ir.types import Shape
from mlir_prove.ir.verifier.rules import (
    fitting_shape,
    known,
    require,
    same_count,
    same_element,
    same_shape,
    wrong_shape,
)


class Window(NamedTuple):
    offsets: Shape
    sizes: Shape
    strides: Shape


def window(op: Operation) -> Window:
    """The last three groups of operands, as far as they are static."""
    names = ("static_offsets", "static_sizes", "static_strides")
    groups = op.operand_groups()[-3:]
    return Window(*(known(op, name, group) for name, group in zip(names, groups, strict=True)))


def check_slice(op: Operation, whole: Value, part: Value) -> Window:
    """Bounds are left out: releases up to 20 accept a static overrun, so it is a run-time fault."""
    found = window(op)
    for what, entries in zip(Window._fields, found, strict=True):
        same_count(op, what, len(entries), rank_of(whole.type))
    same_element(op, whole, part)
    kept = kept_axes(found.sizes, shape_of(part.type))
    if kept is None or tuple(found.sizes[axis] for axis in kept) != shape_of(part.type):
        raise wrong_shape(op, part, found.sizes)
    return found


def check_indices(op: Operation, container: Value, indices: Sequence[Value]) -> None:
    same_count(op, "indices", len(indices), rank_of(container.type))


def check_dynamic_sizes(op: Operation, sizes: Sequence[Value]) -> None:
    same_count(op, "dynamic sizes", len(sizes), shape_of(op.results[0].type).count(None))


def check_reshape(op: Operation) -> None:
    (source, sizes), result = op.operands, op.results[0]
    same_element(op, source, result)
    if not is_unranked(result.type):
        same_shape(op, sizes, (rank_of(result.type),))


def check_regrouping(op: Operation, collapsed: Value, expanded: Value) -> None:
    same_element(op, collapsed, expanded)
    groups, shape = op.integer_groups("reassociation"), shape_of(expanded.type)
    same_count(op, "reassociation groups", len(groups), rank_of(collapsed.type))
    if not groups:
        fitting_shape(op, expanded, (1,) * len(shape))
        return
    in_order = [axis for group in groups for axis in group] == list(range(len(shape)))
    require(op, in_order and all(groups), f"needs its groups to list {len(shape)} axes in order")
    sizes = [[shape[axis] for axis in group] for group in groups]
    same_shape(op, collapsed, tuple(None if None in group else product(group) for group in sizes))


def check_expansion(op: Operation) -> None:
    source, *dynamic = op.operands
    check_regrouping(op, source, op.results[0])
    shape = shape_of(op.results[0].type)
    if "static_output_shape" in op.attributes:
        sizes = known(op, "static_output_shape", tuple(dynamic))
        # MLIR accepts a size here that contradicts a static one in the type, and ignores it.
        same_count(op, "sizes in its output shape", len(sizes), len(shape))
        return
    # Before release 19 the sizes were inferred.
    same_count(op, "operands", len(op.operands), 1)
    for group in op.integer_groups("reassociation"):
        inferable = sum(shape[axis] is None for axis in group) <= 1
        require(op, inferable, "needs an output shape, since a group has two dynamic sizes")


def check_axes(op: Operation, name: str, rank: int) -> tuple[int, ...]:
    axes = op.integers(name)
    if len(set(axes)) != len(axes) or not all(0 <= axis < rank for axis in axes):
        raise op.invalid(f"needs '{name}' to hold distinct axes below {rank}, not {list(axes)}")
    return axes
