"""Shape rules that tensors and memrefs share."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_prove.ir.operation import Value
from mlir_prove.ir.shapes import is_unranked, kept_axes, product, rank_of, shape_of
from mlir_prove.ir.types import Shape
from mlir_prove.ir.verifier.rules import Checked


class Window(NamedTuple):
    offsets: Shape
    sizes: Shape
    strides: Shape


def window(op: Checked) -> Window:
    """The last three groups of operands, as far as they are static."""
    names = ("static_offsets", "static_sizes", "static_strides")
    groups = op.operand_groups()[-3:]
    return Window(*(op.known(name, group) for name, group in zip(names, groups, strict=True)))


def check_slice(op: Checked, whole: Value, part: Value) -> Window:
    """Bounds are left out: releases up to 20 accept a static overrun, so it is a run-time fault."""
    found = window(op)
    for what, entries in zip(Window._fields, found, strict=True):
        op.same_count(what, len(entries), rank_of(whole.type))
    op.same_element(whole, part)
    kept = kept_axes(found.sizes, shape_of(part.type))
    if kept is None or tuple(found.sizes[axis] for axis in kept) != shape_of(part.type):
        raise op.wrong_shape(part, found.sizes)
    return found


def check_indices(op: Checked, container: Value, indices: Sequence[Value]) -> None:
    op.same_count("indices", len(indices), rank_of(container.type))


def check_dynamic_sizes(op: Checked, sizes: Sequence[Value]) -> None:
    op.same_count("dynamic sizes", len(sizes), shape_of(op.result.type).count(None))


def check_reshape(op: Checked) -> None:
    op.same_element(op.source, op.result)
    if not is_unranked(op.result.type):
        op.same_shape(op.operands[1], (rank_of(op.result.type),))


def check_regrouping(op: Checked, collapsed: Value, expanded: Value) -> None:
    op.same_element(collapsed, expanded)
    groups, shape = op.integer_groups("reassociation"), shape_of(expanded.type)
    op.same_count("reassociation groups", len(groups), rank_of(collapsed.type))
    if not groups:
        op.fitting_shape(expanded, (1,) * len(shape))
        return
    in_order = [axis for group in groups for axis in group] == list(range(len(shape)))
    op.require(in_order and all(groups), f"needs its groups to list {len(shape)} axes in order")
    sizes = [[shape[axis] for axis in group] for group in groups]
    op.same_shape(collapsed, tuple(None if None in group else product(group) for group in sizes))


def check_expansion(op: Checked) -> None:
    check_regrouping(op, op.source, op.result)
    shape = shape_of(op.result.type)
    if "static_output_shape" in op.attributes:
        sizes = op.known("static_output_shape", op.operands[1:])
        # MLIR accepts a size here that contradicts a static one in the type, and ignores it.
        op.same_count("sizes in its output shape", len(sizes), len(shape))
        return
    # Before release 19 the sizes were inferred.
    op.same_count("operands", len(op.operands), 1)
    for group in op.integer_groups("reassociation"):
        inferable = sum(shape[axis] is None for axis in group) <= 1
        op.require(inferable, "needs an output shape, since a group has two dynamic sizes")


def check_axes(op: Checked, name: str, rank: int) -> tuple[int, ...]:
    axes = op.integers(name)
    if len(set(axes)) != len(axes) or not all(0 <= axis < rank for axis in axes):
        raise op.invalid(f"needs '{name}' to hold distinct axes below {rank}, not {list(axes)}")
    return axes


def check_cast(op: Checked) -> None:
    op.same_element(op.source, op.result)
    op.fitting_shapes(op.source, op.result)
