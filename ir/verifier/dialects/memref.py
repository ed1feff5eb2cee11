"""The memref dialect.

Releases differ in how much of a layout a result's type must state, so only static values that
contradict each other count here. The rest is checked when the op runs.
"""

from functools import reduce
from itertools import pairwise

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import DenseElements, OpaqueAttr, StridedLayout, TypeAttr, UnitAttr
from mlir_prove.ir.operation import Value, types_of
from mlir_prove.ir.schema import group_of
from mlir_prove.ir.shapes import (
    compatible,
    is_unranked,
    kept_axes,
    map_permutation,
    plus,
    product,
    rank_of,
    scalar_of,
    shape_of,
    strides_and_offset,
    times,
)
from mlir_prove.ir.types import MemRefType, Shape, TensorType
from mlir_prove.ir.verifier import shaped
from mlir_prove.ir.verifier.dialects.dma import check_dma
from mlir_prove.ir.verifier.dialects.func import visibility
from mlir_prove.ir.verifier.rules import Checked, checks_of, spelt

checks = checks_of("memref")
checks("dma_start dma_wait")(check_dma)


def _type(value: Value) -> MemRefType:
    assert isinstance(value.type, MemRefType)
    return value.type


def _layout(value: Value) -> StridedLayout:
    """Nothing is known of a layout that is not strided."""
    return strides_and_offset(_type(value)) or StridedLayout((None,) * rank_of(value.type), None)


def _is_row_major(value: Value) -> bool:
    """MLIR takes `strided<[1]>` for the identity too."""
    is_unit = _type(value).layout in (StridedLayout(()), StridedLayout((1,)))
    return is_unit or _type(value).layout is None


def _same_memory(op: Checked) -> None:
    op.same_element(op.source, op.result)
    _same_space(op)


def _same_space(op: Checked) -> None:
    stays = _type(op.source).memory_space == _type(op.result).memory_space
    op.require(stays, "cannot change the memory space")


def _fitting_layout(op: Checked, strides: Shape, offset: int | None) -> None:
    """The stride of a unit axis, or of an empty memref, addresses nothing."""
    value = op.result
    shape, stated = shape_of(value.type), _layout(value)
    if not compatible([stated.offset], [offset]):
        raise op.invalid(f"needs {value.name} to have the offset {offset}, not {stated.offset}")
    used = [None if size == 1 else stride for size, stride in zip(shape, strides, strict=True)]
    if 0 not in shape and not compatible(used, stated.strides):
        wanted, found = spelt(strides), spelt(stated.strides)
        raise op.invalid(f"needs {value.name} to have the strides {wanted}, not {found}")


@checks("alloc alloca")
def _allocate(op: Checked) -> None:
    sizes, symbols = op.operand_groups()
    shaped.check_dynamic_sizes(op, sizes)
    layout = _type(op.result).layout
    if isinstance(layout, StridedLayout):
        op.same_count("symbols", len(symbols), (layout.offset, *layout.strides).count(None))
    elif isinstance(layout, AffineMap | None):
        op.same_count("symbols", len(symbols), layout.symbols if layout else 0)


@checks("realloc")
def _reallocate(op: Checked) -> None:
    for value in (op.source, op.result):
        op.require(_is_row_major(value), f"needs {value.name} to have the identity layout")
    _same_memory(op)
    shaped.check_dynamic_sizes(op, op.operands[1:])


@checks("alloca_scope")
def _alloca_scope(op: Checked) -> None:
    op.maps(0, (), types_of(op.results))


@checks("generic_atomic_rmw")
def _generic_atomic(op: Checked) -> None:
    element = [op.result.type]
    op.maps(0, element, element)
    _access(op)


@checks("load store atomic_rmw")
def _access(op: Checked) -> None:
    shaped.check_indices(op, group_of(op, "memref")[0], group_of(op, "indices"))


@checks("distinct_objects")
def _distinct_objects(op: Checked) -> None:
    op.require(op.operands, "needs at least one operand")


@checks("global")
def _global(op: Checked) -> None:
    visibility(op)
    type_ = op.attribute("type", TypeAttr).type
    if not isinstance(type_, MemRefType) or type_.shape is None or None in type_.shape:
        raise op.invalid("needs its type to be a memref of static shape")
    value = op.attributes.get("initial_value")
    if isinstance(value, DenseElements):
        stated = TensorType(shape_of(value.type), scalar_of(value.type))
        op.same_type("its initial value", stated, TensorType(type_.shape, type_.element))
    else:
        is_absent = isinstance(value, UnitAttr | OpaqueAttr | None)
        op.require(is_absent, "needs elements as its initial value")


@checks("cast")
def _cast(op: Checked) -> None:
    _same_memory(op)
    unranked = is_unranked(op.source.type) + is_unranked(op.result.type)
    op.require(unranked < 2, "cannot cast between unranked memrefs")
    if not unranked and _type(op.source).layout != _type(op.result).layout:
        both = strides_and_offset(_type(op.source)) and strides_and_offset(_type(op.result))
        op.require(both, "can only change a layout that is strided")
        layout, shape = _layout(op.source), shape_of(op.source.type)
        strides = tuple(
            None if size == 1 or 0 in shape else stride
            for size, stride in zip(shape, layout.strides, strict=True)
        )
        _fitting_layout(op, strides, layout.offset)


@checks("memory_space_cast")
def _memory_space_cast(op: Checked) -> None:
    source, result = _type(op.source), _type(op.result)
    moved = MemRefType(source.shape, source.element, source.layout, result.memory_space)
    op.same_type("its result", result, moved)


@checks("subview")
def _subview(op: Checked) -> None:
    window = shaped.check_slice(op, op.source, op.result)
    _same_space(op)
    layout, stated = _layout(op.source), _layout(op.result)
    strides = tuple(map(times, layout.strides, window.strides))
    offset = reduce(plus, map(times, layout.strides, window.offsets), layout.offset)
    if offset is None and stated.offset is not None:
        raise op.invalid(f"needs {op.result.name} to have a dynamic offset, not {stated.offset}")
    kept = kept_axes(window.sizes, shape_of(op.result.type), strides, stated.strides) or ()
    _fitting_layout(op, tuple(strides[axis] for axis in kept), offset)


@checks("reinterpret_cast")
def _reinterpret_cast(op: Checked) -> None:
    result, window = op.result, shaped.window(op)
    _same_memory(op)
    op.same_count("offsets", len(window.offsets), 1)
    op.same_count("strides", len(window.strides), rank_of(result.type))
    op.fitting_shape(result, window.sizes)
    _fitting_layout(op, window.strides, window.offsets[0])


@checks("construct_strided_metadata")
def _construct(op: Checked) -> None:
    _check_base(op, op.source)
    _reinterpret_cast(op)


def _check_base(op: Checked, base: Value) -> None:
    is_base = _layout(base) == StridedLayout((), 0)
    op.require(is_base, f"needs its base {base.name} to have rank 0 and offset 0")


@checks("extract_strided_metadata")
def _extract_strided_metadata(op: Checked) -> None:
    op.same_count("results", len(op.results), 2 + 2 * rank_of(op.source.type))
    _same_memory(op)
    _check_base(op, op.result)


@checks("view")
def _view(op: Checked) -> None:
    op.require(_is_row_major(op.source) and _is_row_major(op.result), "needs identity layouts")
    _same_space(op)
    shaped.check_dynamic_sizes(op, op.operands[2:])


@checks("reshape")
def _reshape(op: Checked) -> None:
    shaped.check_reshape(op)
    is_plain = _is_row_major(op.source) and _is_row_major(op.result)
    op.require(is_plain, "needs identity layouts")


@checks("transpose")
def _transpose(op: Checked) -> None:
    order = map_permutation(op.attribute("permutation", AffineMap))
    if order is None or len(order) != rank_of(op.source.type):
        raise op.invalid(f"needs a permutation of its {rank_of(op.source.type)} axes")
    _same_memory(op)
    shape, layout = shape_of(op.source.type), _layout(op.source)
    op.same_shape(op.result, tuple(shape[axis] for axis in order))
    _fitting_layout(op, tuple(layout.strides[axis] for axis in order), layout.offset)


@checks("expand_shape")
def _expand_shape(op: Checked) -> None:
    shaped.check_expansion(op)
    _same_space(op)
    shape, layout = shape_of(op.result.type), _layout(op.source)
    strides = tuple(
        times(stride, product(shape[axis + 1 : group[-1] + 1]))
        for group, stride in zip(op.integer_groups("reassociation"), layout.strides, strict=True)
        for axis in group
    )
    _fitting_layout(op, strides or (None,) * len(shape), layout.offset)


@checks("collapse_shape")
def _collapse_shape(op: Checked) -> None:
    shaped.check_regrouping(op, op.result, op.source)
    _same_space(op)
    shape, layout = shape_of(op.source.type), _layout(op.source)
    strides = []
    for group in op.integer_groups("reassociation"):
        axes = [axis for axis in group if shape[axis] != 1]
        # A dynamic size may turn out to be 1, and releases differ on the stride then.
        is_static = bool(axes) and all(shape[axis] for axis in axes)
        for outer, inner in pairwise(axes if is_static else ()):
            span = times(layout.strides[inner], shape[inner])
            adjoin = 0 in shape or compatible([layout.strides[outer]], [span])
            op.require(adjoin, f"cannot join axes {outer} and {inner}, which are not contiguous")
        strides.append(layout.strides[axes[-1]] if is_static else None)
    _fitting_layout(op, tuple(strides), layout.offset)
