"""Constants, and the ops that only move elements."""

from collections.abc import Sequence

from mlir_prove.ir.attributes import Attribute
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.control.loops import counted
from mlir_prove.semantics.dialects.tosa.operators import (
    common_type,
    entries,
    expect,
    expect_axis,
    expect_rank,
    is_integer,
    only_element,
    operator,
    position,
    replaced,
)
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives import shaping
from mlir_prove.semantics.terms.comparisons import within
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import ONE, ZERO, Term
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    Tensor,
    choose,
    has_elements,
    indexing,
    poison,
    same_shape,
)
from mlir_prove.semantics.values.indexing import Window

# MLIR's mark, in a shape, for a number that is to be inferred.
_OPEN = -ONE


@meaning("tosa.const", "tosa.const_shape")
def const(run: Run, op: Operation, values: Attribute) -> Scalar | Tensor:
    """The value of the attribute."""
    return shaping.constant(run, values, op.results[0].type)


@operator("tosa.identity")
def identity(run: Run, input1: Tensor) -> Tensor:
    """The same value."""
    return input1


@operator("tosa.reshape")
def reshape(run: Run, input1: Tensor, shape: Tensor) -> Tensor:
    """The same elements in row-major order. An extent of -1 takes what the others leave."""
    sizes, count = entries(run, shape), product(input1.shape)
    if _OPEN in sizes:
        axis = sizes.index(_OPEN)
        sizes[axis] = count // product(replaced(sizes, axis))
    expect(run, has_elements(sizes) & product(sizes).eq(count), "the number of elements changes")
    outward = indexing.reshaped(sizes, input1.shape).outward
    return run.tabulate(sizes, lambda index: input1[outward(index)])


@operator("tosa.transpose")
def transpose(run: Run, input1: Tensor, perms: Sequence[int]) -> Tensor:
    """Axis `k` of the result is axis `perms[k]` of the operand."""
    expect(run, sorted(perms) == list(range(input1.rank)), "the axes are not a permutation")
    outward = indexing.permuted(perms).outward
    return run.tabulate([input1.shape[axis] for axis in perms], lambda i: input1[outward(i)])


@operator("tosa.reverse")
def reverse(run: Run, input1: Tensor, axis: int) -> Tensor:
    """The elements along one axis, last first."""
    expect_axis(run, input1, axis)
    last = input1.shape[axis] - 1
    return run.tabulate(input1.shape, lambda i: input1[replaced(i, axis, last - i[axis])])


@operator("tosa.slice")
def slice_(run: Run, input1: Tensor, start: Tensor, size: Tensor) -> Tensor:
    """A window that lies inside the operand. A size of -1 runs to the end."""
    starts, given = entries(run, start, input1.rank), entries(run, size, input1.rank)
    axes = list(zip(starts, given, input1.shape, strict=True))
    sizes = [extent - first if n is _OPEN else n for first, n, extent in axes]
    for (first, _, extent), n in zip(axes, sizes, strict=True):
        expect(run, (first >= 0) & (n > 0) & (first + n <= extent), "the slice is out of bounds")
    outward = Window.dense(starts, sizes).embedding.outward
    return run.tabulate(sizes, lambda index: input1[outward(index)])


@operator("tosa.tile")
def tile(run: Run, input1: Tensor, multiples: Tensor) -> Tensor:
    """The operand repeated along each axis."""
    counts = _known(run, entries(run, multiples, input1.rank))
    expect(run, has_elements(counts), "a multiple is not positive")
    shape = [run.extent(n * count) for n, count in zip(input1.shape, counts, strict=True)]

    def element(index: Index) -> Scalar:
        return input1[[i % n for i, n in zip(index, input1.shape, strict=True)]]

    return run.tabulate(shape, element)


def _known(run: Run, numbers: list[Term]) -> list[Term]:
    if _OPEN in numbers:
        raise Unsupported(f"an amount of -1 in op '{run.op.name}'")
    return numbers


@operator("tosa.concat")
def concat(run: Run, input1: Sequence[Tensor], axis: int) -> Tensor:
    """The operands one after another along an axis. Their other extents must be equal."""
    expect(run, len(input1) > 0, "there is nothing to concatenate")
    common_type(run, bool, *input1)
    expect_rank(run, input1[0].rank, *input1)
    expect_axis(run, input1[0], axis)
    others, length, places = replaced(input1[0].shape, axis), ZERO, []
    for part in input1:
        expect(run, same_shape(replaced(part.shape, axis), others), "the other extents differ")
        offsets = replaced([ZERO] * part.rank, axis, length)
        places.append(Window.dense(offsets, part.shape).embedding.inward)
        length = run.extent(length + part.shape[axis])

    def element(index: Index) -> Scalar:
        found = poison(input1[0].element.type)
        for part, inward in zip(input1, places, strict=True):
            inside, inner = inward(index)
            found = choose(inside, part[inner], found)
        return found

    return run.tabulate(replaced(input1[0].shape, axis, length), element)


def padded(run: Run, source: Tensor, amounts: Sequence[Term], padding: Scalar) -> Tensor:
    """`amounts` has the number of elements to put before each axis, then after it."""
    expect(run, all_of([amount >= 0 for amount in amounts]), "a pad amount is negative")
    before, after = amounts[::2], amounts[1::2]
    shape = [run.extent(a + n + b) for a, n, b in zip(before, source.shape, after, strict=True)]
    inward = Window.dense(before, source.shape).embedding.inward

    def element(index: Index) -> Scalar:
        inside, inner = inward(index)
        return choose(inside, source[inner], padding)

    return run.tabulate(shape, element)


@operator("tosa.pad")
def pad(run: Run, input1: Tensor, padding: Tensor, pad_const: Tensor) -> Tensor:
    """The operand, surrounded by one value."""
    common_type(run, bool, input1, pad_const)
    amounts = _known(run, entries(run, padding, 2 * input1.rank))
    return padded(run, input1, amounts, only_element(run, pad_const))


@operator("tosa.gather")
def gather(run: Run, values: Tensor, indices: Tensor) -> Tensor:
    """Element `(n, w, c)` is `values[n, indices[n, w], c]`. Each index must be in bounds."""
    common_type(run, is_integer, indices)
    expect_rank(run, 3, values)
    expect_rank(run, 2, indices)
    batches, rows, channels = values.shape
    expect(run, indices.shape[0].eq(batches), "the operands' extents disagree")

    def element(index: Index) -> Scalar:
        n, w, c = index
        return values[[n, position(run, indices[[n, w]], rows), c]]

    return run.tabulate([batches, indices.shape[1], channels], element)


@operator("tosa.scatter")
def scatter(run: Run, values_in: Tensor, indices: Tensor, input: Tensor) -> Tensor:
    """Row `indices[n, w]` of batch `n` becomes `input[n, w]`. No row may be named twice."""
    common_type(run, is_integer, indices)
    common_type(run, bool, values_in, input)
    expect_rank(run, 3, values_in, input)
    expect_rank(run, 2, indices)
    (batches, rows, channels), updates = values_in.shape, indices.shape[1]
    agree = same_shape([*indices.shape, channels], input.shape) & indices.shape[0].eq(batches)
    expect(run, agree, "the operands' extents disagree")

    def is_inside(index: Index) -> Term:
        return ~indices[index].poison & within(indices[index].term, rows)

    def differ(index: Index) -> Term:
        n, one, other = index
        return one.eq(other) | indices[[n, one]].term.ne(indices[[n, other]].term)

    run.soft_fault_unless_all(indices.shape, is_inside, "the index is out of bounds")
    run.soft_fault_unless_all([batches, updates, updates], differ, "an index is repeated")

    def element(index: Index) -> Scalar:
        n, row, c = index

        def update(w: Term, now: list[Scalar]) -> list[Scalar]:
            return [choose(indices[[n, w]].term.eq(row), input[[n, w, c]], now[0])]

        result: Scalar = counted(run, updates, [values_in[index]], update)[0]
        return result

    return run.tabulate(values_in.shape, element)
