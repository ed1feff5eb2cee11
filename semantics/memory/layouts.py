"""Descriptors and the memref types that describe them."""

from collections.abc import Callable, Sequence
from itertools import islice, permutations

from attrs import evolve

from mlir_prove.ir.misread import sure_strides
from mlir_prove.ir.shapes import permutation, strides_and_offset
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.comparisons import maximum, minimum
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.logic import all_equal, ite
from mlir_prove.semantics.terms.node import FALSE, ONE, ZERO, Term, integer
from mlir_prove.semantics.terms.polynomials import product, total
from mlir_prove.semantics.values import Index, has_elements
from mlir_prove.semantics.values.indexing import row_major_strides
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef

# Gives the open stride of an axis, or for `None` the offset, from its value in a dense layout.
OpenField = Callable[[int | None, Term], Term]

_MOST_ORDERS = 24


def is_strided(type: MemRefType) -> bool:
    return type.shape is None or bool(permutation(type) or sure_strides(type))


def row_major(sizes: Index) -> Descriptor:
    return Descriptor(ZERO, tuple(sizes), row_major_strides(sizes))


def is_row_major(descriptor: Descriptor) -> bool:
    return descriptor.fields == row_major(descriptor.sizes).fields


def laid_out(type: MemRefType, sizes: Index, open_field: OpenField) -> Descriptor:
    """The descriptor that `type` gives to `sizes`."""
    if type.layout is None:
        return row_major(sizes)
    if (order := permutation(type)) is not None:
        dense = row_major_strides([sizes[axis] for axis in order])
        return Descriptor(
            ZERO, tuple(sizes), tuple(dense[order.index(a)] for a in range(len(order)))
        )
    layout = strides_and_offset(type)
    assert layout is not None
    strides: list[Term] = []
    reach = ONE
    for axis, static in reversed(list(enumerate(layout.strides))):
        strides.append(open_field(axis, reach) if static is None else integer(static))
        reach = maximum(reach, strides[-1] * sizes[axis])
    at_zero = Descriptor(ZERO, tuple(sizes), tuple(reversed(strides)))
    is_open = layout.offset is None
    offset = open_field(None, -lowest_of(at_zero)) if is_open else integer(layout.offset or 0)
    return evolve(at_zero, offset=offset)


def lowest_of(descriptor: Descriptor) -> Term:
    """The lowest position of an element."""
    steps = zip(descriptor.sizes, descriptor.strides, strict=True)
    first = descriptor.offset + total(
        [(size - 1) * minimum(stride, ZERO) for size, stride in steps]
    )
    return ite(has_elements(descriptor.sizes), first, ZERO)


def end_of(descriptor: Descriptor) -> Term:
    """One past the highest position of an element."""
    if is_row_major(descriptor):
        return product(descriptor.sizes)
    steps = zip(descriptor.sizes, descriptor.strides, strict=True)
    last = descriptor.offset + total([(size - 1) * maximum(stride, ZERO) for size, stride in steps])
    return ite(has_elements(descriptor.sizes), last + 1, ZERO)


def plainly_distinct(descriptor: Descriptor) -> bool:
    """Whether the static strides, taken alone, give each index an element of its own."""
    axes = zip(descriptor.sizes, descriptor.strides, strict=True)
    static = [(abs(stride.value), size) for size, stride in axes if stride.is_constant]
    reach = 1
    for stride, size in sorted(static, key=lambda axis: axis[0]):
        if size.hi > 1 and stride < reach:
            return False
        reach += stride * (size.value - 1 if size.is_constant else 1)
    return True


def promise_room(run: RunState, descriptor: Descriptor) -> None:
    """A buffer that must hold given elements needs static strides that nest at their extents."""
    axes = zip(descriptor.sizes, descriptor.strides, strict=True)
    static = [(abs(stride.value), size) for size, stride in axes if stride.is_constant]
    # Strides that do not nest may still be distinct, so they excuse only the same layout.
    reach, topic = ONE, ("room", *static)
    with run.under(has_elements(descriptor.sizes)):
        for stride, size in sorted(static, key=lambda axis: axis[0]):
            run.no_worse_than_source(
                topic, (size <= 1) | (reach <= stride), "a layout overlaps itself"
            )
            reach += (size - 1) * stride


def surely_distinct(
    run: RunState, descriptor: Descriptor, takes_open_strides: bool = False
) -> bool:
    """Whether each index has an element of its own: the strides nest, or are trusted to."""
    if takes_open_strides or all(field.is_constant for field in descriptor.fields[1:]):
        return plainly_distinct(descriptor)
    axes = [a for a in zip(descriptor.sizes, descriptor.strides, strict=True) if a[0] is not ONE]

    def nests(order: Sequence[tuple[Term, Term]]) -> Term:
        reaches = [ONE, *[size * stride for size, stride in order]]
        return all_of([axis[1] >= reach for axis, reach in zip(order, reaches, strict=False)])

    orders = islice(permutations(axes[::-1]), _MOST_ORDERS)
    return any(run.knows(nests(order), has_elements(descriptor.sizes)) for order in orders)


def moderate(run: RunState, descriptor: Descriptor) -> Descriptor:
    for field in descriptor.fields:
        run.assume_moderate(field)
    return descriptor


def conforming(run: RunState, memref: MemRef, type: MemRefType) -> MemRef:
    """`memref` as a value of `type`, whose static fields it must have.

    The strides of unit axes are exempt, as is all but the shape of an empty memref.
    """
    if type.shape is None:
        return memref
    actual = memref.descriptor
    if len(type.shape) != memref.rank:
        run.shapeless_unless(FALSE, "the rank differs from the type's")
        sizes = [integer(1 if size is None else size) for size in type.shape]
        return memref.reinterpreted(laid_out(type, sizes, lambda _, dense: dense))
    pairs = list(zip(actual.sizes, type.shape, strict=True))
    same_sizes = all_of([size.eq(static) for size, static in pairs if static is not None])
    run.shapeless_unless(same_sizes, "a size differs from the type's")
    sizes = [size if static is None else integer(static) for size, static in pairs]
    typed = laid_out(
        type, sizes, lambda axis, _: actual.offset if axis is None else actual.strides[axis]
    )
    empty = ~has_elements(sizes)
    run.soft_fault_unless(
        empty | actual.offset.eq(typed.offset), "the offset differs from the type's"
    )
    for size, stride, wanted in zip(sizes, actual.strides, typed.strides, strict=True):
        run.soft_fault_unless(
            empty | size.eq(1) | stride.eq(wanted), "a stride differs from the type's"
        )
    is_retyped = memref.is_retyped | ~all_equal(actual.strides, typed.strides)
    is_retyped |= actual.offset.ne(typed.offset)
    return evolve(memref, descriptor=moderate(run, typed), is_retyped=is_retyped)
