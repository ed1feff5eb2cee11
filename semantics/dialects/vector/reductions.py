"""The vector ops that combine lanes. Their reference order is row-major."""

from collections.abc import Callable

from mlir_prove.ir.affine import AffineMap, Dim
from mlir_prove.ir.attributes import DialectAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import FloatType, Type, VectorType
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.dialects.vector.masks import enclosing_mask
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.affine import exact_value
from mlir_prove.semantics.primitives.arithmetic import (
    combine,
    fused_multiply_add,
    neutral,
    with_fastmath,
)
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms import binders, floats
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.values import (
    AnyValue,
    Index,
    Scalar,
    Tensor,
    boxed,
    choose,
    derived,
    element_of,
)

_OLD_NAMES = {"maxf": "maximumf", "minf": "minimumf"}


def _kind(op: Operation, type: Type) -> str:
    """The op's `kind`, under arith's name for it."""
    (word,) = op.flags("kind") or ("add",)
    if word in ("add", "mul", "and", "or", "xor"):
        return word + ("f" if isinstance(type, FloatType) else "i")
    return _OLD_NAMES.get(word, word)


def _in_any_order(run: Run, step: Scalar, total: Scalar, part: Scalar) -> Scalar:
    """One step of a sum whose order is open, which makes it a function of all its lanes.

    The lowerings of a contraction add the accumulator first or last, and may fuse the products.
    """
    op, is_rounded = run.op, _kind(run.op, step.type) in ("addf", "mulf")
    if not is_rounded or not (op.name == "vector.contract" or op.flags("fastmath")):
        return step
    if op.name == "vector.contract" and run.modelling.lenient and not run.modelling.strict_float:
        if run.side == "target":
            run.narrow(Narrowing.REASSOCIATION, TRUE)
        return step
    return Scalar(step.type, run.relaxed(step.term, op.name, total.term, part.term), step.poison)


def _reduced(
    run: Run, shape: Index, kept: list[int], start: Scalar | Tensor, term: Callable[[Index], Scalar]
) -> AnyValue:
    """Combines `term` over all the axes of `shape` but `kept`, which index the result."""
    initial = boxed(start) if isinstance(start, Scalar) else start
    kind, mask = _kind(run.op, initial.element.type), enclosing_mask(run)
    others = [axis for axis in range(len(shape)) if axis not in kept]

    def total(outer: Index) -> Scalar:
        def step(inner: Index, now: list[Scalar]) -> list[Scalar]:
            values = dict(zip([*kept, *others], [*outer, *inner], strict=True))
            lane = [values[axis] for axis in range(len(shape))]
            part = term(lane)
            combined = _in_any_order(run, combine(run, kind, now[0], part), now[0], part)
            if mask is None:
                return [combined]
            return [choose(mask[lane].truth, combined, now[0]).poisoned(mask[lane].poison)]

        return reduce(run, [shape[axis] for axis in others], [initial[outer]], step)[0]

    result = run.tabulate(initial.shape, total)
    return result if isinstance(run.op.results[0].type, VectorType) else result.element


@meaning("vector.reduction", reads="fastmath kind")
def reduction(run: Run, op: Operation, source: Tensor, *accumulator: Scalar) -> AnyValue:
    """Combines all the lanes, starting from the accumulator or from the neutral value.

    A float sum of at least one lane may start from either zero.
    """
    if op.flags("fastmath") - {"reassoc"}:
        raise Unsupported("fastmath flags on op 'vector.reduction'")
    type = source.element.type
    start = accumulator[0] if accumulator else neutral(_kind(op, type), type)
    if not accumulator and _kind(op, type) == "addf":
        # The lowering starts from +0, but folds that only add up the lanes act as if from -0.
        is_negative = run.choice("start of sum ", FALSE, TRUE, TRUE) & _has_a_lane(run, source)
        start = choose(is_negative, Scalar(type, floats.negate(start.term)), start)
    total = _reduced(run, source.shape, [], start, source.__getitem__)
    assert isinstance(total, Scalar)
    return with_fastmath(run, op, total)


def _has_a_lane(run: Run, source: Tensor) -> Term:
    mask = enclosing_mask(run)
    if mask is None:
        return TRUE
    with run.over(source.shape) as lane:
        return binders.exists(lane[0], mask[lane].truth)


@meaning("vector.multi_reduction", reads="kind reduction_dims")
def multi_reduction(run: Run, op: Operation, source: Tensor, start: Scalar | Tensor) -> AnyValue:
    """Combines the lanes along some axes, starting from the accumulator."""
    kept = [axis for axis in range(source.rank) if axis not in op.integers("reduction_dims")]
    return _reduced(run, source.shape, kept, start, source.__getitem__)


def _product(run: Run, lhs: Scalar, rhs: Scalar, type: Type) -> Scalar:
    """Narrower operands are extended first, integers by their sign."""

    def extended(scalar: Scalar) -> Scalar:
        term = (
            floats.convert(scalar.term, type.name) if isinstance(type, FloatType) else scalar.term
        )
        return derived(type, term, scalar)

    kind = "mulf" if isinstance(type, FloatType) else "muli"
    return combine(run, kind, extended(lhs), extended(rhs))


@meaning("vector.contract", reads="indexing_maps iterator_types kind")
def contract(run: Run, op: Operation, lhs: Tensor, rhs: Tensor, start: Scalar | Tensor) -> AnyValue:
    """Like a `linalg.generic` whose payload combines the accumulator with a product."""
    maps, type = op.array("indexing_maps", AffineMap), element_of(op.results[0].type)
    if isinstance(type, FloatType) != isinstance(lhs.element.type, FloatType):
        raise Unsupported("a contraction that mixes integers and floats")
    sizes: dict[object, Term] = {}
    for map, operand in zip(maps, (lhs, rhs), strict=False):
        sizes |= zip(map.results, operand.shape, strict=True)
    kept = [result.position for result in maps[2].results if isinstance(result, Dim)]
    iterators = [iterator.body for iterator in op.array("iterator_types", DialectAttr)]
    if any((word == "parallel") != (loop in kept) for loop, word in enumerate(iterators)):
        raise Unsupported("a contraction whose iterator types contradict its maps")

    def term(loops: Index) -> Scalar:
        a, b = [[exact_value(result, loops) for result in map.results] for map in maps[:2]]
        return _product(run, lhs[a], rhs[b], type)

    return _reduced(run, [sizes[Dim(k)] for k in range(maps[0].dims)], kept, start, term)


@meaning("vector.outerproduct", reads="kind")
def outerproduct(
    run: Run, op: Operation, lhs: Tensor, rhs: Scalar | Tensor, *start: Tensor
) -> Tensor:
    """Every product of two lanes. A float sum with the accumulator is fused, and rounds once."""
    type, right = lhs.element.type, boxed(rhs) if isinstance(rhs, Scalar) else rhs
    kind = _kind(op, type)

    def lane(index: Index) -> Scalar:
        a, b = lhs[index[:1]], right[index[1:]]
        if not start:
            return _product(run, a, b, type)
        c = start[0][index]
        if kind == "addf":
            return fused_multiply_add(run, a, b, c)
        return combine(run, kind, c, _product(run, a, b, type))

    return run.tabulate(extents(run, op.results[0].type), lane)
