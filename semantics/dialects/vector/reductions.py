"""The vector ops that combine lanes. Their reference order is row-major."""

from collections.abc import Callable, Sequence

from mlir_prove.ir.affine import AffineMap, Dim
from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import FloatType, Type, VectorType
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.control.reductions import is_sequential, reduce
from mlir_prove.semantics.dialects.vector.masks import enclosing_mask
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.affine import exact_value
from mlir_prove.semantics.primitives.arithmetic import (
    combine,
    fastmath_of,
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

_ROUNDED = ("addf", "mulf")


def _combiner(word: str, type: Type) -> str:
    """A `kind`, under arith's name for it."""
    if word in ("add", "mul", "and", "or", "xor"):
        return word + ("f" if isinstance(type, FloatType) else "i")
    return word


def _only_reorders(run: Run, kind: str) -> bool:
    """Whether to take `reassoc`, which a lowering may add, as a reordering of the lanes."""
    modelling = run.modelling
    return kind in _ROUNDED and modelling.has_llvm and modelling.lenient and modelling.reassociates


def _in_any_order(run: Run, kind: str, step: Scalar, operands: Sequence[Term]) -> Scalar:
    """One step of a sum whose order is open, which makes it a function of all its lanes.

    The lowerings of a contraction add the accumulator first or last, and may fuse the products.
    """
    name, is_rounded = counterpart(run.op.name), kind in _ROUNDED
    if not is_rounded or not (name == "vector.contract" or fastmath_of(run.op)):
        return step
    is_free_contraction = name == "vector.contract" and not run.modelling.strict_float
    if (is_free_contraction and run.modelling.lenient) or _only_reorders(run, kind):
        if run.side == "target":
            run.narrow(Narrowing.REASSOCIATION, TRUE)
        return step
    relaxed = run.relaxed(step.term, name, *operands, is_fastmath=name != "vector.contract")
    return Scalar(step.type, relaxed, step.poison)


def _reduced(
    run: Run,
    word: str,
    shape: Index,
    kept: list[int],
    start: Scalar | Tensor,
    term: Callable[[Index], Scalar],
    factors: Callable[[Index], Sequence[Scalar]] | None = None,
    mask: Tensor | None = None,
) -> AnyValue:
    """Combines `term` over all the axes of `shape` but `kept`, which index the result.

    A contraction has the `factors` of each term.
    """
    initial = boxed(start) if isinstance(start, Scalar) else start
    kind, mask = _combiner(word, initial.element.type), mask or enclosing_mask(run)
    others = [axis for axis in range(len(shape)) if axis not in kept]

    def total(outer: Index) -> Scalar:
        def step(inner: Index, now: list[Scalar]) -> list[Scalar]:
            values = dict(zip([*kept, *others], [*outer, *inner], strict=True))
            lane = [values[axis] for axis in range(len(shape))]
            part = term(lane)
            operands = [now[0].term, part.term]
            if factors:
                # Its lanes are no trips of a loop, which would have to keep their order.
                operands += [*[x.term for x in factors(lane)], *inner, *[shape[a] for a in others]]
            combined = _in_any_order(run, kind, combine(run, kind, now[0], part), operands)
            if mask is None:
                return [combined]
            return [choose(mask[lane].truth, combined, now[0]).poisoned(mask[lane].poison)]

        loop = nested if is_sequential(run.op) else reduce
        return loop(run, [shape[axis] for axis in others], [initial[outer]], step)[0]

    result = run.tabulate(initial.shape, total)
    return result if isinstance(run.op.results[0].type, VectorType) else result.element


@meaning("vector.reduction", reads="fastmath")
def reduction(run: Run, op: Operation, kind: str, vector: Tensor, acc: Scalar | None) -> AnyValue:
    """Combines all the lanes, starting from the accumulator or from the neutral value.

    A float sum of at least one lane may start from either zero.
    """
    return all_lanes(run, op, kind, vector, acc)


def all_lanes(
    run: Run,
    op: Operation,
    kind: str,
    vector: Tensor,
    acc: Scalar | None,
    mask: Tensor | None = None,
) -> Scalar:
    """`mask` is for an op that has one of its own."""
    if fastmath_of(op) - {"reassoc"}:
        raise Unsupported(f"fastmath flags on op '{op.name}'")
    type = vector.element.type
    combiner, is_masked = _combiner(kind, type), (mask or enclosing_mask(run)) is not None
    # Where nothing is rounded this is the same value, and it is the term of the lowered op.
    acc_is_last = run.modelling.has_llvm and combiner not in _ROUNDED and not is_masked
    start = neutral(combiner, type) if acc is None or acc_is_last else acc
    if acc is None and combiner == "addf" and not _starts_as_lowered(run):
        # The lowering starts from +0, but folds that only add up the lanes act as if from -0.
        is_negative = run.choice("start of sum ", FALSE, TRUE, TRUE) & _has_a_lane(run, vector)
        start = choose(is_negative, Scalar(type, floats.negate(start.term)), start)
    total = _reduced(run, kind, vector.shape, [], start, vector.__getitem__, mask=mask)
    assert isinstance(total, Scalar)
    if acc is not None and acc_is_last:
        total = combine(run, combiner, total, acc)
    return total if _only_reorders(run, combiner) else with_fastmath(run, op, total)


def _starts_as_lowered(run: Run) -> bool:
    """A lowered sum makes no choice for the source to follow, though its other ops may."""
    return run.side == "source" and run.modelling.has_llvm and run.departs("sum from +0")


def _has_a_lane(run: Run, source: Tensor) -> Term:
    mask = enclosing_mask(run)
    if mask is None:
        return TRUE
    with run.over(source.shape) as lane:
        return binders.exists(lane[0], mask[lane].truth)


@meaning("vector.multi_reduction")
def multi_reduction(
    run: Run, kind: str, source: Tensor, acc: Scalar | Tensor, reduction_dims: Sequence[int]
) -> AnyValue:
    """Combines the lanes along some axes, starting from the accumulator."""
    kept = [axis for axis in range(source.rank) if axis not in reduction_dims]
    return _reduced(run, kind, source.shape, kept, acc, source.__getitem__)


def _product(run: Run, lhs: Scalar, rhs: Scalar, type: Type) -> Scalar:
    """Narrower operands are extended first, integers by their sign."""

    def extended(scalar: Scalar) -> Scalar:
        term = (
            floats.convert(scalar.term, type.name) if isinstance(type, FloatType) else scalar.term
        )
        return derived(type, term, scalar)

    kind = "mulf" if isinstance(type, FloatType) else "muli"
    return combine(run, kind, extended(lhs), extended(rhs))


@meaning("vector.contract")
def contract(
    run: Run,
    op: Operation,
    kind: str,
    lhs: Tensor,
    rhs: Tensor,
    acc: Scalar | Tensor,
    indexing_maps: Sequence[AffineMap],
    iterator_types: Sequence[str],
) -> AnyValue:
    """Like a `linalg.generic` whose payload combines the accumulator with a product."""
    maps, type = indexing_maps, element_of(op.results[0].type)
    if isinstance(type, FloatType) != isinstance(lhs.element.type, FloatType):
        raise Unsupported("a contraction that mixes integers and floats")
    sizes: dict[object, Term] = {}
    for map, operand in zip(maps, (lhs, rhs), strict=False):
        sizes |= zip(map.results, operand.shape, strict=True)
    kept = [result.position for result in maps[2].results if isinstance(result, Dim)]
    if any((word == "parallel") != (loop in kept) for loop, word in enumerate(iterator_types)):
        raise Unsupported("a contraction whose iterator types contradict its maps")

    def factors(loops: Index) -> tuple[Scalar, Scalar]:
        a, b = [[exact_value(result, loops) for result in map.results] for map in maps[:2]]
        return lhs[a], rhs[b]

    shape = [sizes[Dim(k)] for k in range(maps[0].dims)]
    return _reduced(
        run, kind, shape, kept, acc, lambda i: _product(run, *factors(i), type), factors
    )


@meaning("vector.outerproduct")
def outerproduct(
    run: Run, op: Operation, kind: str, lhs: Tensor, rhs: Scalar | Tensor, acc: Tensor | None
) -> Tensor:
    """Every product of two lanes. A float sum with the accumulator is fused, and rounds once."""
    type, right = lhs.element.type, boxed(rhs) if isinstance(rhs, Scalar) else rhs
    combiner = _combiner(kind, type)

    def lane(index: Index) -> Scalar:
        a, b = lhs[index[:1]], right[index[1:]]
        if acc is None:
            return _product(run, a, b, type)
        c = acc[index]
        if combiner == "addf":
            return fused_multiply_add(run, a, b, c)
        return combine(run, combiner, c, _product(run, a, b, type))

    return run.tabulate(extents(run, op.results[0].type), lane)
