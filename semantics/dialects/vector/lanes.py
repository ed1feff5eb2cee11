"""The vector ops that compute or rearrange lanes."""

import itertools
from collections.abc import Sequence

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import INDEX, VectorType
from mlir_prove.semantics.dialects.tensor import picked
from mlir_prove.semantics.interpreter.registry import elementwise, meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.access import overlaid
from mlir_prove.semantics.primitives import shaping
from mlir_prove.semantics.primitives.arithmetic import fused_multiply_add, is_index
from mlir_prove.semantics.primitives.shaping import Mixed, extents
from mlir_prove.semantics.terms.comparisons import all_within
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import ONE, ZERO, Term, integer
from mlir_prove.semantics.values import (
    AnyValue,
    Index,
    Scalar,
    Tensor,
    boxed,
    choose,
    derived,
    index_value,
    indexing,
    poison,
)
from mlir_prove.semantics.values.indexing import Window


def _shape(run: Run) -> list[Term]:
    return extents(run, run.op.results[0].type)


def _as_vector(value: Scalar | Tensor) -> Tensor:
    return boxed(value) if isinstance(value, Scalar) else value


@meaning("vector.vscale")
def vscale(run: Run) -> Scalar:
    """The machine's multiplier for scalable axes: any number from 1 to 1024."""
    return index_value(shaping.vscale(run))


@meaning("vector.step")
def step(run: Run) -> Tensor:
    """0, 1, 2 and so on."""
    return run.tabulate(_shape(run), lambda lane: index_value(lane[0]))


@elementwise("vector.fma")
def fma(run: Run, lhs: Scalar, rhs: Scalar, acc: Scalar) -> Scalar:
    """`a * b + c`, rounded once."""
    return fused_multiply_add(run, lhs, rhs, acc)


@meaning("vector.broadcast")
def broadcast(run: Run, source: Scalar | Tensor) -> Tensor:
    """Repeats the source along new leading axes and along its unit axes."""
    vector = _as_vector(source)

    def lane(index: Index) -> Scalar:
        trailing = zip(index[len(index) - vector.rank :], vector.shape, strict=True)
        return vector[[ZERO if extent is ONE else i for i, extent in trailing]]

    return run.tabulate(_shape(run), lane)


def _leading(run: Run, entries: Mixed, shape: Index) -> tuple[Index, Term]:
    """The leading indices of an `extract` or `insert`, and when they make its result poison."""
    scalars = [index_value(e) if isinstance(e, int) else e for e in entries]
    # The old ops take a position of any width, which counts as unsigned.
    position = [x.term if is_index(run, x.type) else x.unsigned for x in scalars]
    is_bad = derived(INDEX, ZERO, *scalars).poison
    return position, is_bad | ~all_within(position, shape[: len(position)])


@meaning("vector.extract")
def extract(run: Run, op: Operation, source: Tensor, position: Mixed) -> AnyValue:
    """The part at some leading indices; poison out of bounds."""
    leading, is_bad = _leading(run, position, source.shape)
    rest = source.shape[len(leading) :]
    part = run.tabulate(rest, lambda lane: source[[*leading, *lane]].poisoned(is_bad))
    if not isinstance(op.results[0].type, VectorType):
        return part[[ZERO] * part.rank]
    shape = _shape(run)
    return run.tabulate(shape, lambda lane: part[indexing.reshaped(shape, rest).outward(lane)])


@meaning("vector.insert")
def insert(run: Run, value_to_store: Scalar | Tensor, dest: Tensor, position: Mixed) -> Tensor:
    """Replaces the part at some leading indices; poison out of bounds."""
    leading, is_bad = _leading(run, position, dest.shape)
    part, depth = _as_vector(value_to_store), len(leading)

    def lane(index: Index) -> Scalar:
        inner = part[indexing.reshaped(dest.shape[depth:], part.shape).outward(index[depth:])]
        return choose(all_equal(index[:depth], leading), inner, dest[index]).poisoned(is_bad)

    return run.tabulate(dest.shape, lane)


@meaning("vector.extractelement")
def extractelement(run: Run, op: Operation, vector: Tensor, position: Scalar | None) -> AnyValue:
    """`vector.extract` of one lane, at a position of any width."""
    return extract(run, op, vector, [] if position is None else [position])


@meaning("vector.insertelement")
def insertelement(run: Run, source: Scalar, dest: Tensor, position: Scalar | None) -> Tensor:
    """`vector.insert` of one lane, at a position of any width."""
    return insert(run, source, dest, [] if position is None else [position])


@meaning("vector.extract_strided_slice", ignores="sizes strides")
def extract_strided_slice(run: Run, source: Tensor, offsets: Sequence[int]) -> Tensor:
    """A window along the leading axes."""
    starts = [*offsets, *[0] * source.rank][: source.rank]
    window = Window.dense(list(map(integer, starts)), _shape(run))
    return run.tabulate(window.shape, lambda lane: source[window.embedding.outward(lane)])


@meaning("vector.insert_strided_slice", ignores="strides")
def insert_strided_slice(
    run: Run, value_to_store: Tensor, dest: Tensor, offsets: Sequence[int]
) -> Tensor:
    """Replaces a window along the trailing axes."""
    outer = dest.rank - value_to_store.rank
    window = Window(
        tuple(map(integer, offsets)),
        (*[ONE] * outer, *value_to_store.shape),
        (ONE,) * dest.rank,
        tuple(range(outer, dest.rank)),
    )
    return run.tabulate(
        dest.shape, lambda i: overlaid(dest, i, window.embedding, value_to_store.__getitem__)
    )


@meaning("vector.shape_cast")
def shape_cast(run: Run, source: Tensor) -> Tensor:
    """The same lanes in row-major order."""
    shape = _shape(run)
    return run.tabulate(shape, lambda i: source[indexing.reshaped(shape, source.shape).outward(i)])


@meaning("vector.transpose")
def transpose(run: Run, vector: Tensor, permutation: Sequence[int]) -> Tensor:
    """Axis k is the source's axis `permutation[k]`."""
    embedding = indexing.permuted(permutation)
    return run.tabulate(_shape(run), lambda lane: vector[embedding.outward(lane)])


@meaning("vector.shuffle")
def shuffle(run: Run, v1: Tensor, v2: Tensor, mask: Sequence[int]) -> Tensor:
    """Picks rows of the two operands, numbered one after the other. Row -1 is poison."""
    rows = v1.shape[0].value if v1.rank else 1

    def row(number: int, rest: Index) -> Scalar:
        if number < 0:
            return poison(v1.element.type)
        source, at = (v1, number) if number < rows else (v2, number - rows)
        return source[[integer(at), *rest][: source.rank]]

    return run.tabulate(_shape(run), lambda i: picked(i[0], [row(n, i[1:]) for n in mask]))


@meaning("vector.to_elements")
def to_elements(run: Run, source: Tensor) -> list[Scalar]:
    """The lanes in row-major order."""
    axes = [map(integer, range(extent.value)) for extent in source.shape]
    return [source[lane] for lane in itertools.product(*axes)]
