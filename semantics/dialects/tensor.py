"""The tensor dialect."""

from collections.abc import Sequence

from mlir_prove.ir.operation import Operation, Region
from mlir_prove.ir.schema import type_of
from mlir_prove.ir.shapes import shape_of
from mlir_prove.semantics.control.payloads import generated
from mlir_prove.semantics.dialects import arith
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.access import overlaid
from mlir_prove.semantics.primitives.shaping import (
    Mixed,
    Reassociation,
    collapsed_shape,
    expanded_shape,
    extent_along,
    extents,
    typed,
    window_of,
)
from mlir_prove.semantics.terms.comparisons import all_within
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import TRUE, ZERO, Term, integer
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    Tensor,
    choose,
    element_of,
    index_value,
    indexing,
    same_shape,
)
from mlir_prove.semantics.values.indexing import Embedding, Window

# `tensor.bitcast` is defined with `arith.bitcast`.
__all__ = ["arith"]

structural("Gives the element that a region computes.", "tensor.yield")
structural(
    "Like `insert_slice`, into a shared output of `scf.forall`.",
    "tensor.parallel_insert_slice",
    reads="static_offsets static_sizes static_strides",
)


def viewed(run: Run, source: Tensor, shape: Index, embedding: Embedding) -> Tensor:
    tensor = run.tabulate(shape, lambda index: source[embedding.outward(index)])
    return typed(run, tensor, run.op.results[0].type)


def picked(position: Term, options: Sequence[Scalar], first: int = 0) -> Scalar:
    """`options[position - first]`."""
    if len(options) == 1:
        return options[0]
    half = len(options) // 2
    low, high = (
        picked(position, options[:half], first),
        picked(position, options[half:], first + half),
    )
    return choose(position < first + half, low, high)


@meaning("tensor.empty")
def empty(run: Run, op: Operation, dynamic_sizes: Sequence[Scalar]) -> Tensor:
    """A shape whose elements are all poison."""
    type = op.results[0].type
    return run.tabulate(
        extents(run, type, dynamic_sizes), lambda _: run.uninitialised(element_of(type))
    )


@meaning("tensor.dim")
def dim(run: Run, source: Tensor, index: Scalar) -> Scalar:
    """The extent along an axis. Undefined if there is no such axis."""
    return extent_along(run, source.shape, index)


@meaning("tensor.rank")
def rank(run: Run, tensor: Tensor) -> Scalar:
    """The number of axes."""
    return index_value(tensor.rank)


@meaning("tensor.cast")
def cast(run: Run, op: Operation, source: Tensor) -> Tensor:
    """The same value; a soft fault if its shape does not fit the new type."""
    return typed(run, source, op.results[0].type)


def _inside(run: Run, tensor: Tensor, position: Sequence[Scalar]) -> Index:
    index = [run.index(i) for i in position]
    run.soft_fault_unless(all_within(index, tensor.shape), "the index is out of bounds")
    return index


@meaning("tensor.extract")
def extract(run: Run, tensor: Tensor, indices: Sequence[Scalar]) -> Scalar:
    """One element; a soft fault out of bounds."""
    return tensor[_inside(run, tensor, indices)]


@meaning("tensor.insert")
def insert(run: Run, scalar: Scalar, dest: Tensor, indices: Sequence[Scalar]) -> Tensor:
    """The destination with one element replaced; a soft fault out of bounds."""
    return run.updated(dest, _inside(run, dest, indices), scalar)


@meaning("tensor.extract_slice")
def extract_slice(
    run: Run, op: Operation, source: Tensor, offsets: Mixed, sizes: Mixed, strides: Mixed
) -> Tensor:
    """Along each axis, element i is the source's element offset + i * stride."""
    window = window_of(run, offsets, sizes, strides, source.shape, op.results[0].type)
    return viewed(run, source, window.shape, window.embedding)


def insertion(
    run: Run, source: Tensor, dest: Tensor, offsets: Mixed, sizes: Mixed, strides: Mixed
) -> Embedding:
    window = window_of(run, offsets, sizes, strides, dest.shape, type_of(run.op, "source"))
    run.shapeless_unless(
        same_shape(source.shape, window.shape), "the source does not have the slice's sizes"
    )
    run.soft_fault_unless(window.embedding.one_to_one, "the slice hits one element twice")
    return window.embedding


@meaning("tensor.insert_slice")
def insert_slice(
    run: Run, source: Tensor, dest: Tensor, offsets: Mixed, sizes: Mixed, strides: Mixed
) -> Tensor:
    """The destination, with the source's element i at offset + i * stride."""
    embedding = insertion(run, source, dest, offsets, sizes, strides)
    return run.tabulate(dest.shape, lambda i: overlaid(dest, i, embedding, source.__getitem__))


@meaning("tensor.concat")
def concat(run: Run, op: Operation, inputs: Sequence[Tensor], dim: int) -> Tensor:
    """The operands one after another along an axis. Their other extents must be equal."""
    first, *rest = inputs

    def with_axis(index: Index, value: Term) -> Index:
        return [*index[:dim], value, *index[dim + 1 :]]

    starts = [first.shape[dim]]
    for part in rest:
        alike = same_shape(with_axis(first.shape, ZERO), with_axis(part.shape, ZERO))
        run.shapeless_unless(alike, "the operands differ along another axis")
        starts.append(run.assume_moderate(starts[-1] + part.shape[dim]))

    def element(index: Index) -> Scalar:
        found = first[index]
        for start, part in zip(starts, rest, strict=False):
            found = choose(index[dim] >= start, part[with_axis(index, index[dim] - start)], found)
        return found

    return typed(run, run.tabulate(with_axis(first.shape, starts[-1]), element), op.results[0].type)


@meaning("tensor.pad", ignores="nofold")
def pad(run: Run, op: Operation, source: Tensor, low: Mixed, high: Mixed, region: Region) -> Tensor:
    """The source, surrounded by what the region yields. A negative amount is a soft fault."""
    if any(isinstance(amount, int) and amount < 0 for amount in (*low, *high)):
        raise Unsupported("a negative static amount in op 'tensor.pad'")
    before, after = [[run.extent(amount) for amount in side] for side in (low, high)]
    shape = [
        run.assume_moderate(a + n + b) for a, n, b in zip(before, source.shape, after, strict=True)
    ]
    inward = Window.dense(before, source.shape).embedding.inward

    def element(index: Index) -> Scalar:
        inside, inner = inward(index)
        if inside is TRUE:
            return source[inner]
        with run.under(~inside):
            (padding,) = run.block(region.blocks[0], [index_value(i) for i in index])
        return choose(inside, source[inner], padding)

    return typed(
        run, generated(run, shape, element_of(op.results[0].type), element), op.results[0].type
    )


@meaning("tensor.generate")
def generate(run: Run, op: Operation, dynamic_extents: Sequence[Scalar], body: Region) -> Tensor:
    """What the region yields at each index, taken in row-major order."""
    type = op.results[0].type

    def element(index: Index) -> Scalar:
        yielded: Scalar = run.block(body.blocks[0], [index_value(i) for i in index])[0]
        return yielded

    return generated(run, extents(run, type, dynamic_extents), element_of(type), element)


@meaning("tensor.from_elements", "vector.from_elements")
def from_elements(run: Run, op: Operation, elements: Sequence[Scalar]) -> Tensor:
    """The operands in row-major order."""
    type = op.results[0].type
    shape = extents(run, type)
    options = elements or [run.uninitialised(element_of(type))]
    return run.tabulate(shape, lambda index: picked(indexing.linearize(index, shape), options))


@meaning("tensor.splat")
def splat(run: Run, op: Operation, input: Scalar, dynamic_sizes: Sequence[Scalar]) -> Tensor:
    """The same element everywhere."""
    return run.tabulate(extents(run, op.results[0].type, dynamic_sizes), lambda _: input)


@meaning("tensor.expand_shape")
def expand_shape(
    run: Run, src: Tensor, reassociation: Reassociation, output_shape: Mixed | None
) -> Tensor:
    """Splits each axis into a group of axes, in row-major order."""
    shape = expanded_shape(run, reassociation, output_shape, src.shape)
    return viewed(run, src, shape, indexing.expanded(reassociation, shape))


@meaning("tensor.collapse_shape")
def collapse_shape(run: Run, src: Tensor, reassociation: Reassociation) -> Tensor:
    """Merges each group of axes into one, in row-major order."""
    embedding = indexing.collapsed(reassociation, src.shape)
    return viewed(run, src, collapsed_shape(run, reassociation, src.shape), embedding)


def shape_in(run: Run, sizes: Tensor, old_shape: Index) -> list[Term]:
    """The shape that the 1-D `sizes` gives to the elements of `old_shape`."""
    if not sizes.shape[0].is_constant:
        raise Inexpressible("the rank of a reshape is not a constant")
    shape = [run.extent(sizes[[integer(axis)]]) for axis in range(sizes.shape[0].value)]
    run.shapeless_unless(product(shape).eq(product(old_shape)), "the number of elements changes")
    static = shape_of(run.op.results[0].type)
    for axis, size in enumerate(static if len(static) == len(shape) else ()):
        if size is not None:
            run.shapeless_unless(shape[axis].eq(size), "an extent differs from the type's")
            shape[axis] = integer(size)
    return shape


@meaning("tensor.reshape")
def reshape(run: Run, source: Tensor, shape: Tensor) -> Tensor:
    """The same elements in row-major order, in the shape that an operand holds."""
    sizes = shape_in(run, shape, source.shape)
    return viewed(run, source, sizes, indexing.reshaped(sizes, source.shape))


@meaning("tensor.gather")
def gather(
    run: Run,
    op: Operation,
    source: Tensor,
    indices: Tensor,
    gather_dims: Sequence[int],
    unique: bool,
) -> Tensor:
    """A slice of the source for each tuple of coordinates.

    It is a soft fault if one is out of bounds, or if two are the same in spite of `unique`.
    """
    axes, batch = gather_dims, indices.shape[:-1]
    keeps_axes = len(shape_of(op.results[0].type)) == len(batch) + source.rank
    kept = [axis for axis in range(source.rank) if keeps_axes or axis not in axes]

    def element(index: Index) -> Scalar:
        position = dict(zip(kept, index[len(batch) :], strict=True))
        for number, axis in enumerate(axes):
            position[axis] = run.index(indices[[*index[: len(batch)], integer(number)]])
        full = [position[axis] for axis in range(source.rank)]
        run.soft_fault_unless(all_within(full, source.shape), "the index is out of bounds")
        return source[full]

    def differ(both: Index) -> Term:
        places = both[: len(batch)], both[len(batch) :]
        tuples = [[indices[[*at, integer(n)]].term for n in range(len(axes))] for at in places]
        return implies(all_equal(*tuples), all_equal(*places))

    if unique:
        run.soft_fault_unless_all([*batch, *batch], differ, "the coordinates are not unique")
    shape = [*batch, *[integer(1) if axis in axes else source.shape[axis] for axis in kept]]
    return typed(run, run.tabulate(shape, element), op.results[0].type)
