"""The memref ops that describe a buffer anew. None of them touches its contents."""

from collections.abc import Sequence

from attrs import evolve

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import type_of
from mlir_prove.ir.shapes import map_permutation, shape_of, strides_and_offset, times
from mlir_prove.ir.types import MemRefType, Shape
from mlir_prove.semantics.dialects.memref.buffers import result_type
from mlir_prove.semantics.dialects.tensor import shape_in
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.alignment import promise_natural
from mlir_prove.semantics.memory.layouts import conforming, moderate, row_major
from mlir_prove.semantics.primitives.shaping import (
    Mixed,
    Reassociation,
    collapsed_shape,
    expanded_shape,
    extent_along,
    extents,
    static_part,
    window_of,
)
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.node import FALSE, ONE, TRUE, ZERO, Term
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import Scalar, has_elements, index_value, index_width, indexing
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef


def _result(run: Run, memref: MemRef) -> MemRef:
    return conforming(run, memref, result_type(run.op))


@meaning("memref.dim")
def dim(run: Run, source: MemRef, index: Scalar) -> Scalar:
    """The size along an axis. Undefined if there is no such axis."""
    return extent_along(run, source.shape, index)


@meaning("memref.rank")
def rank(run: Run, memref: MemRef) -> Scalar:
    """The number of axes."""
    return index_value(memref.rank)


@meaning("memref.cast", "memref.memory_space_cast")
def cast(run: Run, source: MemRef) -> MemRef:
    """The same view; a soft fault if its descriptor does not fit the new type."""
    return _result(run, source)


def _static_strides(type: object) -> Shape | None:
    layout = strides_and_offset(type) if isinstance(type, MemRefType) else None
    return layout.strides if layout else None


@meaning("memref.subview")
def subview(
    run: Run, op: Operation, source: MemRef, offsets: Mixed, sizes: Mixed, strides: Mixed
) -> MemRef:
    """A slice: the offset grows by sum(offsets * strides), and each stride is scaled."""
    static = _static_strides(type_of(op, "source"))
    unreduced = static and tuple(map(times, static, static_part(strides)))
    type, old = result_type(op), source.descriptor
    window = window_of(
        run, offsets, sizes, strides, source.shape, type, (unreduced, _static_strides(type))
    )
    offset = old.offset
    for start, stride in zip(window.offsets, old.strides, strict=True):
        offset = run.assume_moderate(offset + run.assume_moderate(start * stride))
    scaled = [run.assume_moderate(a * b) for a, b in zip(old.strides, window.strides, strict=True)]
    descriptor = Descriptor(offset, window.shape, tuple([scaled[axis] for axis in window.kept]))
    return _result(run, source.viewed(descriptor, window.embedding))


@meaning("memref.reinterpret_cast", "memref.construct_strided_metadata")
def reinterpret_cast(
    run: Run, source: MemRef, offsets: Mixed, sizes: Mixed, strides: Mixed
) -> MemRef:
    """Keeps only the base. The offset, sizes and strides are replaced, never added to."""
    descriptor = Descriptor(
        run.index(offsets[0]),
        tuple([run.extent(size) for size in sizes]),
        tuple([run.index(stride) for stride in strides]),
    )
    return _result(run, source.reinterpreted(descriptor))


def _read_fields(run: Run, memref: MemRef) -> None:
    """Compiled code may still hold an exempt field that a cast has replaced."""
    failure = "a stride or an offset is read after a cast changed it"
    run.no_worse_than_source("retyped", ~memref.is_retyped, failure)


@meaning("memref.extract_strided_metadata")
def extract_strided_metadata(run: Run, source: MemRef) -> list[MemRef | Scalar]:
    """The base, as a rank-0 memref at offset 0, then the offset, the sizes and the strides."""
    _read_fields(run, source)
    base = evolve(source.reinterpreted(Descriptor(ZERO, (), ())), is_retyped=FALSE)
    return [base, *[index_value(run.wrap_index(field)) for field in source.descriptor.fields]]


@meaning("memref.expand_shape")
def expand_shape(
    run: Run, src: MemRef, reassociation: Reassociation, output_shape: Mixed | None
) -> MemRef:
    """Splits each axis into a group, whose last axis keeps the stride."""
    shape = expanded_shape(run, reassociation, output_shape, src.shape)
    strides: list[Term] = []
    for group, stride in zip(reassociation, src.descriptor.strides, strict=True):
        strides += [stride * s for s in indexing.row_major_strides([shape[a] for a in group])]
    descriptor = Descriptor(
        src.descriptor.offset, tuple(shape), tuple(strides or [ONE] * len(shape))
    )
    return _result(run, src.viewed(descriptor, indexing.expanded(reassociation, shape)))


@meaning("memref.collapse_shape")
def collapse_shape(run: Run, op: Operation, src: MemRef, reassociation: Reassociation) -> MemRef:
    """Merges each group of axes, with the stride of its innermost axis that is not statically 1.

    It is a soft fault unless every element keeps its address.
    """
    old = src.descriptor
    static, strides = shape_of(type_of(op, "src")), []
    for group in reassociation:
        inner = ([a for a in group if static[a] != 1] or group[:1])[-1]
        stride = old.strides[inner]
        if len(group) > 1:
            with run.under(old.sizes[inner].eq(1) & has_elements(old.sizes)):
                _read_fields(run, src)
        dense = indexing.row_major_strides([old.sizes[axis] for axis in group])
        for axis, scale in zip(group, dense, strict=True):
            in_step = old.sizes[axis].eq(1) | old.strides[axis].eq(stride * scale)
            run.soft_fault_unless(
                implies(has_elements(old.sizes), in_step), "the axes are not contiguous"
            )
        strides.append(stride)
    descriptor = Descriptor(
        old.offset, tuple(collapsed_shape(run, reassociation, old.sizes)), tuple(strides)
    )
    if any(
        place.unchecked or (place.embedding and place.embedding.one_to_one is not TRUE)
        for place in src.places
    ):
        # No buffer bounds how many elements such a view has.
        fit = all_of([integers.fits(size, index_width()) for size in descriptor.sizes])
        run.maybe_undefined_unless(
            implies(has_elements(old.sizes), fit), "a collapsed size overflows"
        )
    return _result(run, src.viewed(descriptor, indexing.collapsed(reassociation, old.sizes)))


@meaning("memref.reshape")
def reshape(run: Run, source: MemRef, shape: MemRef) -> MemRef:
    """A row-major view of the same elements, in the shape that a buffer holds when the op runs."""
    sizes = shape_in(run, access.contents(run, shape), source.shape)
    source = conforming(run, source, MemRefType((None,) * source.rank, source.element))
    return _result(run, source.viewed(row_major(sizes), indexing.reshaped(sizes, source.shape)))


@meaning("memref.transpose", aliases={"source": "in"})
def transpose(run: Run, source: MemRef, permutation: AffineMap) -> MemRef:
    """Axis k takes the size and the stride of the axis that the map's k-th result names."""
    order, old = map_permutation(permutation) or (), source.descriptor
    sizes, strides = [tuple([of[axis] for axis in order]) for of in (old.sizes, old.strides)]
    descriptor = Descriptor(old.offset, sizes, strides)
    return _result(run, source.viewed(descriptor, indexing.permuted(order)))


@meaning("memref.view")
def view(
    run: Run, op: Operation, source: MemRef, byte_shift: Scalar, sizes: Sequence[Scalar]
) -> MemRef:
    """A row-major view of a byte buffer, whose base moves by the shift. Bytes are little-endian."""
    type, start = result_type(op), run.index(byte_shift)
    shape = extents(run, type, sizes)
    run.assume_moderate(product(shape))
    run.doubtful_unless(lambda: start >= 0)
    moved = source.reinterpreted(moderate(run, row_major(shape)), run.assume_moderate(start))
    viewed = evolve(moved, element=type.element)
    promise_natural(run, viewed)
    return viewed
