"""The vector ops that compute or rearrange lanes."""

import itertools

from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import INDEX, VectorType
from mlir_prove.semantics.dialects.tensor import picked
from mlir_prove.semantics.interpreter.registry import elementwise, meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.access import overlaid
from mlir_prove.semantics.primitives import shaping
from mlir_prove.semantics.primitives.arithmetic import fused_multiply_add
from mlir_prove.semantics.primitives.shaping import extents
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
def vscale(run: Run, op: Operation) -> Scalar:
    """The machine's multiplier for scalable axes: any number from 1 to 1024."""
    return index_value(shaping.vscale(run))


@meaning("vector.step")
def step(run: Run, op: Operation) -> Tensor:
    """0, 1, 2 and so on."""
    return run.tabulate(_shape(run), lambda lane: index_value(lane[0]))


@elementwise("vector.fma")
def fma(run: Run, op: Operation, *operands: Scalar) -> Scalar:
    """`a * b + c`, rounded once."""
    return fused_multiply_add(run, *operands)


@meaning("vector.broadcast")
def broadcast(run: Run, op: Operation, value: Scalar | Tensor) -> Tensor:
    """Repeats the source along new leading axes and along its unit axes."""
    source = _as_vector(value)

    def lane(index: Index) -> Scalar:
        trailing = zip(index[len(index) - source.rank :], source.shape, strict=True)
        return source[[ZERO if extent is ONE else i for i, extent in trailing]]

    return run.tabulate(_shape(run), lane)


def _position(
    run: Run, op: Operation, dynamic: tuple[Value, ...], shape: Index
) -> tuple[Index, Term]:
    """The leading indices of an `extract` or `insert`, and when they make its result poison."""
    entries = (
        op.mixed("static_position", dynamic) if "static_position" in op.attributes else dynamic
    )
    scalars = [run[e] if isinstance(e, Value) else index_value(e) for e in entries]
    # The old ops take a position of any width, which counts as unsigned.
    position = [x.term if x.type == INDEX else x.unsigned for x in scalars]
    is_bad = derived(INDEX, ZERO, *scalars).poison
    return position, is_bad | ~all_within(position, shape[: len(position)])


@meaning("vector.extract", "vector.extractelement", reads="static_position")
def extract(run: Run, op: Operation, source: Tensor, *_: Scalar) -> AnyValue:
    """The part at some leading indices; poison out of bounds."""
    position, is_bad = _position(run, op, op.operands[1:], source.shape)
    rest = source.shape[len(position) :]
    part = run.tabulate(rest, lambda lane: source[[*position, *lane]].poisoned(is_bad))
    if not isinstance(op.results[0].type, VectorType):
        return part[[ZERO] * part.rank]
    shape = _shape(run)
    return run.tabulate(shape, lambda lane: part[indexing.reshaped(shape, rest).outward(lane)])


@meaning("vector.insert", "vector.insertelement", reads="static_position")
def insert(run: Run, op: Operation, value: Scalar | Tensor, into: Tensor, *_: Scalar) -> Tensor:
    """Replaces the part at some leading indices; poison out of bounds."""
    position, is_bad = _position(run, op, op.operands[2:], into.shape)
    part, depth = _as_vector(value), len(position)

    def lane(index: Index) -> Scalar:
        inner = part[indexing.reshaped(into.shape[depth:], part.shape).outward(index[depth:])]
        return choose(all_equal(index[:depth], position), inner, into[index]).poisoned(is_bad)

    return run.tabulate(into.shape, lane)


@meaning("vector.extract_strided_slice", reads="offsets", ignores="sizes strides")
def extract_strided_slice(run: Run, op: Operation, source: Tensor) -> Tensor:
    """A window along the leading axes."""
    offsets = [*op.integers("offsets"), *[0] * source.rank][: source.rank]
    window = Window.dense(list(map(integer, offsets)), _shape(run))
    return run.tabulate(window.shape, lambda lane: source[window.embedding.outward(lane)])


@meaning("vector.insert_strided_slice", reads="offsets", ignores="strides")
def insert_strided_slice(run: Run, op: Operation, source: Tensor, into: Tensor) -> Tensor:
    """Replaces a window along the trailing axes."""
    outer = into.rank - source.rank
    window = Window(
        tuple(map(integer, op.integers("offsets"))),
        (*[ONE] * outer, *source.shape),
        (ONE,) * into.rank,
        tuple(range(outer, into.rank)),
    )
    return run.tabulate(
        into.shape, lambda i: overlaid(into, i, window.embedding, source.__getitem__)
    )


@meaning("vector.shape_cast")
def shape_cast(run: Run, op: Operation, source: Tensor) -> Tensor:
    """The same lanes in row-major order."""
    shape = _shape(run)
    return run.tabulate(shape, lambda i: source[indexing.reshaped(shape, source.shape).outward(i)])


@meaning("vector.transpose", reads="permutation")
def transpose(run: Run, op: Operation, source: Tensor) -> Tensor:
    """Axis k is the source's axis `permutation[k]`."""
    embedding = indexing.permuted(op.integers("permutation"))
    return run.tabulate(_shape(run), lambda lane: source[embedding.outward(lane)])


@meaning("vector.shuffle", reads="mask")
def shuffle(run: Run, op: Operation, first: Tensor, second: Tensor) -> Tensor:
    """Picks rows of the two operands, numbered one after the other. Row -1 is poison."""
    rows = first.shape[0].value if first.rank else 1

    def row(number: int, rest: Index) -> Scalar:
        if number < 0:
            return poison(first.element.type)
        source, at = (first, number) if number < rows else (second, number - rows)
        return source[[integer(at), *rest][: source.rank]]

    numbers = op.integers("mask")
    return run.tabulate(_shape(run), lambda i: picked(i[0], [row(n, i[1:]) for n in numbers]))


@meaning("vector.to_elements")
def to_elements(run: Run, op: Operation, source: Tensor) -> list[Scalar]:
    """The lanes in row-major order."""
    axes = [map(integer, range(extent.value)) for extent in source.shape]
    return [source[lane] for lane in itertools.product(*axes)]
