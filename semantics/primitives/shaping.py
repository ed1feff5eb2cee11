"""Shapes, windows and constants, as the ops of several dialects spell them."""

import math
from collections.abc import Iterable, Sequence

from attrs import evolve

from mlir_prove.ir.attributes import Attribute, DenseElements, FloatAttr, IntegerAttr
from mlir_prove.ir.floats import FORMATS, part_bits
from mlir_prove.ir.shapes import kept_axes, shape_of
from mlir_prove.ir.types import (
    I64,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    Shape,
    TensorType,
    Type,
    VectorType,
)
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.state import world
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.comparisons import within
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.integers import wrap
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, ONE, ZERO, Term, integer
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    Tensor,
    domain_of,
    element_of,
    index_value,
    literal,
    poison,
    width_of,
)
from mlir_prove.semantics.values.indexing import Window

_MOST_SCANNED = 4096

# A `static_*` attribute, with the values of its operands in the open places.
Mixed = Sequence[int | Scalar]
# The axes that a reshape merges or splits, group by group.
Reassociation = Sequence[Sequence[int]]


def vscale(run: RunState) -> Term:
    return world.vscale(run)


def extents(run: RunState, type: Type, dynamic: Sequence[Scalar] = ()) -> list[Term]:
    """The shape of `type`, with `dynamic` for its `?`s."""
    if isinstance(type, VectorType):
        return [
            vscale(run) * size if axis in type.scalable_axes else integer(size)
            for axis, size in enumerate(type.shape)
        ]
    given = iter(dynamic)
    return [run.extent(next(given) if size is None else size) for size in shape_of(type)]


def typed(run: RunState, tensor: Tensor, type: Type) -> Tensor:
    """`tensor` as a value of `type`, whose static extents it must have."""
    if isinstance(type, TensorType) and type.shape is None:
        return tensor
    static = shape_of(type)
    if len(static) != tensor.rank:
        run.shapeless_unless(FALSE, "the rank differs from the type's")
        shape = [integer(1 if size is None else size) for size in static]
        return evolve(run.tabulate(shape, lambda _: poison(element_of(type))), broken=tensor.broken)
    pairs = list(zip(tensor.shape, static, strict=True))
    agrees = all_of([extent.eq(size) for extent, size in pairs if size is not None])
    run.shapeless_unless(agrees, "an extent differs from the type's")
    shape = [extent if size is None else integer(size) for extent, size in pairs]
    if tuple(shape) == tensor.shape:
        return tensor
    retyped = run.tabulate(shape, tensor.__getitem__)
    return evolve(retyped, backing=tensor.backing, broken=tensor.broken)


def extent_along(run: RunState, shape: Index, axis: Scalar) -> Scalar:
    position = run.undefined_if_poison(axis, "the axis")
    run.undefined_unless(within(position, integer(len(shape))), "the axis does not exist")
    extent = ZERO
    for number, candidate in enumerate(shape):
        extent = candidate if number == 0 else ite(position.eq(number), candidate, extent)
    return index_value(run.wrap_index(extent))


def static_part(entries: Mixed) -> Shape:
    return tuple([entry if isinstance(entry, int) else None for entry in entries])


def window_of(
    run: RunState,
    offsets: Mixed,
    sizes: Mixed,
    steps: Mixed,
    outer: Index,
    inner: Type,
    strides: tuple[Shape | None, Shape | None] = (None, None),
) -> Window:
    """A slice of the shape `outer`; `inner` is the slice's type.

    `strides`, the static ones of the slice before and after rank reduction, break ties.
    """
    kept = kept_axes(static_part(sizes), shape_of(inner), *strides)
    if kept is None:
        raise run.op.invalid("has sizes that do not fit the type of its slice")
    window = Window(
        tuple([run.assume_moderate(run.index(offset)) for offset in offsets]),
        tuple([run.extent(size) for size in sizes]),
        tuple([run.assume_moderate(run.index(step)) for step in steps]),
        kept,
    )
    for axis, extent in enumerate(outer):
        run.soft_fault_unless(
            window.fits(axis, extent), f"the slice is out of bounds along axis {axis}"
        )
    return window


def expanded_shape(
    run: RunState, groups: Reassociation, sizes: Mixed | None, collapsed: Index
) -> list[Term]:
    """The result shape of an `expand_shape`. Old releases leave it to be inferred."""
    static = shape_of(run.op.results[0].type)
    if sizes is not None:
        # Passes leave stale sizes in the attribute, where the type has them right.
        given = zip(sizes, static, strict=True)
        shape = [
            run.extent(n if isinstance(n, Scalar) or size is None else size) for n, size in given
        ]
    else:
        shape = [ONE if size is None else integer(size) for size in static]
        for group, extent in zip(groups, collapsed, strict=True):
            for axis in [axis for axis in group if static[axis] is None][:1]:
                shape[axis] = extent // product([shape[other] for other in group])
    for group, extent in zip(groups, collapsed, strict=True):
        size = product([shape[axis] for axis in group])
        run.shapeless_unless(size.eq(extent), "the new extents do not multiply to the old one")
    return shape


def collapsed_shape(run: RunState, groups: Reassociation, expanded: Index) -> list[Term]:
    if not groups:
        run.soft_fault_unless(
            product(expanded).eq(1), "more than one element is collapsed to rank 0"
        )
    return [run.assume_moderate(product([expanded[axis] for axis in group])) for group in groups]


def scalar_constant(run: RunState, value: Attribute) -> Scalar:
    assert isinstance(value, IntegerAttr | FloatAttr)
    if isinstance(value, FloatAttr):
        _refuse_signalling_nan(run, value.type, [value.bits])
    return literal(value)


def constant(run: RunState, value: Attribute | None, type: Type) -> Scalar | Tensor:
    if isinstance(value, IntegerAttr | FloatAttr):
        return scalar_constant(run, value)
    if not isinstance(value, DenseElements) or not isinstance(
        type, TensorType | VectorType | MemRefType
    ):
        raise Unsupported("a constant whose data is not given")
    shape, element = extents(run, type), type.element
    if not value.data:
        return run.tabulate(shape, lambda _: poison(element))
    # The data of an `index` has 64 bits on any machine.
    width = 64 if isinstance(element, IndexType) else width_of(element)
    size = -(-width // 8)
    chunks = (value.data[at : at + size] for at in range(0, len(value.data), size))
    _refuse_signalling_nan(run, element, (int.from_bytes(chunk, "little") for chunk in chunks))
    is_splat = len(value.data) == size
    stored = tuple([1 if is_splat else extent.value for extent in shape])
    assert math.prod(stored) * size == len(value.data)
    held = arrays.Literal(stored, value.data, width)
    sort, *bounds = domain_of(I64 if isinstance(element, IndexType) else element)
    if (
        isinstance(element, IntegerType)
        and element.width <= 64
        and math.prod(stored) <= _MOST_SCANNED
    ):
        # Then a shift by one of its elements is plainly in range, and a product plainly fits.
        bounds = held.extremes()
    table = arrays.table(held, sort, *bounds)
    with run.over(shape) as index:
        term = arrays.read(table, index)
        term = term if width == width_of(element) else wrap(term, width_of(element))
        return Tensor(tuple(shape), index, Scalar(element, term))


def _refuse_signalling_nan(run: RunState, type: Type, patterns: Iterable[int]) -> None:
    """Releases disagree on what `maxnumf` and `minnumf` make of one."""
    if isinstance(type, ComplexType):
        whole, type = type, type.element
        patterns = (part for bits in patterns for part in part_bits(bits, whole))
    drops_nan = not run.program.counterparts.isdisjoint(("arith.maxnumf", "arith.minnumf"))
    layout = FORMATS.get(type.name) if drops_nan and isinstance(type, FloatType) else None
    if layout and any(map(layout.is_signalling_nan, patterns)):
        raise Unsupported("a signalling NaN in a function with maxnumf or minnumf")
