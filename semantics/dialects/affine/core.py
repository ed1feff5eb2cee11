"""The affine ops that apply maps, access elements, branch and loop."""

import functools
from collections.abc import Sequence

from mlir_prove.ir.affine import AffineExpr, AffineMap, IntegerSet
from mlir_prove.ir.attributes import Attribute, DenseElements
from mlir_prove.ir.composed import TooManyParts, composed
from mlir_prove.ir.operation import Operation, Region, Value
from mlir_prove.ir.schema import group_of
from mlir_prove.semantics.control import ranges
from mlir_prove.semantics.control.branches import branch
from mlir_prove.semantics.control.grouping import named_reducer, note_operands
from mlir_prove.semantics.control.ranges import Range
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.control.speculation import control_operand
from mlir_prove.semantics.control.unordered import unordered
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.bodies import run_trip
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.rotation import counted
from mlir_prove.semantics.primitives.affine import apply_map
from mlir_prove.semantics.primitives.arithmetic import atomic_kind, combine, neutral
from mlir_prove.semantics.terms import comparisons
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import ONE, ZERO, Term, boolean
from mlir_prove.semantics.values import AnyValue, Index, Scalar, index_value
from mlir_prove.semantics.values.memrefs import MemRef

structural("Gives the results of a region.", "affine.yield")


def _used(map: AffineMap, operands: Sequence[Scalar]) -> list[Scalar]:
    """An operand that the map ignores may be poison."""
    used = map.used_operands()
    return [x if at in used else index_value(ZERO) for at, x in enumerate(operands)]


def _results(run: Run, map: AffineMap, operands: Sequence[Scalar]) -> list[Term]:
    return apply_map(run, map, [run.index(x) for x in _used(map, operands)])


def _control_operand(
    run: Run,
    map: AffineMap,
    operands: Sequence[Scalar],
    what: str,
    folded: Sequence[AffineExpr] = (),
) -> list[Term]:
    """The results of a map where they are used as addresses or bounds, which cannot be poison."""
    with run.faults_are_undefined():
        terms = [control_operand(run, x, what) for x in _used(map, operands)]
        return apply_map(run, map, terms, folded)


def _bounds(run: Run, map: AffineMap, values: Sequence[Value], what: str = "a bound") -> list[Term]:
    """The same for a loop or a branch, whose map is folded before it is lowered."""
    try:
        folded = composed(map, values, run.program.flow.makers)
    except TooManyParts:
        raise Unsupported("a bound that is composed of so many affine maps") from None
    return _control_operand(run, map, [run[value] for value in values], what, folded)


@meaning("affine.apply")
def apply(run: Run, map: AffineMap, map_operands: Sequence[Scalar]) -> Scalar:
    """The map's value. Overflow and a divisor that is not positive are soft faults."""
    return index_value(_results(run, map, map_operands)[0])


@meaning("affine.min", "affine.max")
def extreme(run: Run, op: Operation, map: AffineMap, operands: Sequence[Scalar]) -> Scalar:
    """The least or the greatest of the map's results."""
    pick = comparisons.minimum if op.name == "affine.min" else comparisons.maximum
    return index_value(functools.reduce(pick, _results(run, map, operands)))


def address(run: Run, map: AffineMap, operands: Sequence[Scalar]) -> Index:
    return _control_operand(run, map, operands, "an index")


@meaning("affine.load")
def load(run: Run, memref: MemRef, map: AffineMap, indices: Sequence[Scalar]) -> Scalar:
    """`memref.load` at the map's results."""
    return access.load(run, memref, address(run, map, indices))


@meaning("affine.store")
def store(
    run: Run, value: Scalar, memref: MemRef, map: AffineMap, indices: Sequence[Scalar]
) -> None:
    """`memref.store` at the map's results."""
    access.store(run, memref, address(run, map, indices), value)


@meaning("affine.if")
def conditional(
    run: Run,
    op: Operation,
    condition: IntegerSet,
    then_region: Region,
    else_region: Region,
) -> list[AnyValue]:
    """Runs the first region if every constraint holds, and otherwise the second."""
    sides = tuple([constraint.expr for constraint in condition.constraints])
    as_map = AffineMap(condition.dims, condition.symbols, sides)
    results = _bounds(run, as_map, op.operands, "an operand")
    values = zip(condition.constraints, results, strict=True)
    holds = all_of([v.eq(0) if constraint.is_equality else v >= 0 for constraint, v in values])
    then, otherwise = then_region.blocks, else_region.blocks
    return branch(
        run, holds, lambda: run.block(then[0]), lambda: run.block(otherwise[0]) if otherwise else []
    )


def _range(run: Run, lower: Index, upper: Index, step: int) -> Range:
    run.undefined_unless(boolean(step > 0), "the step is not positive")
    first = functools.reduce(comparisons.maximum, lower)
    return Range(first, functools.reduce(comparisons.minimum, upper), ONE * max(step, 1))


@meaning("affine.for", forwards=True)
def loop(
    run: Run,
    op: Operation,
    lower_bound_map: AffineMap,
    upper_bound_map: AffineMap,
    step: int,
    inits: Sequence[AnyValue],
) -> list[AnyValue]:
    """From the greatest lower bound up to the least upper bound, in order."""
    axis = _range(
        run,
        _bounds(run, lower_bound_map, group_of(op, "lower_bound_operands")),
        _bounds(run, upper_bound_map, group_of(op, "upper_bound_operands")),
        step,
    )
    (count,) = ranges.begin(run, [axis])
    results = counted(run, count, inits, lambda i, now: run_trip(run, [axis.at(i), *now]))
    ranges.end(run, [axis])
    return results


def _bound_groups(
    run: Run, map: AffineMap, groups: Attribute, operands: Sequence[Value]
) -> list[Index]:
    bounds = iter(_bounds(run, map, operands))
    if not isinstance(groups, DenseElements):
        raise run.op.invalid("needs the groups of its bounds to be of kind DenseElements")
    data, rank = groups.data, len(run.op.body.arguments)
    sizes = [int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4)]
    return [[next(bounds) for _ in range(n)] for n in (sizes * rank if len(sizes) == 1 else sizes)]


@meaning("affine.parallel")
def parallel(
    run: Run,
    op: Operation,
    lower_bounds_map: AffineMap,
    lower_bounds_groups: Attribute,
    upper_bounds_map: AffineMap,
    upper_bounds_groups: Attribute,
    steps: Sequence[int],
    reductions: Sequence[str],
) -> list[Scalar]:
    """Iterations in any order, whose results are reduced. A race is undefined behaviour."""
    split = lower_bounds_map.dims + lower_bounds_map.symbols
    lower = _bound_groups(run, lower_bounds_map, lower_bounds_groups, op.operands[:split])
    upper = _bound_groups(run, upper_bounds_map, upper_bounds_groups, op.operands[split:])
    axes = [_range(run, *bounds) for bounds in zip(lower, upper, steps, strict=True)]
    kinds = [atomic_kind(word) for word in reductions]
    reducers = [named_reducer(kind, r.type) for kind, r in zip(kinds, op.results, strict=True)]

    def step(index: Index, totals: list[Scalar]) -> list[Scalar]:
        yielded = run_trip(run, [axis.at(i) for axis, i in zip(axes, index, strict=True)])
        note_operands(run, reducers, yielded)
        return [combine(run, *parts) for parts in zip(kinds, totals, yielded, strict=True)]

    initial = [neutral(kind, result.type) for kind, result in zip(kinds, op.results, strict=True)]
    nest = functools.partial(unordered, reducers=reducers)
    results = reduce(run, ranges.begin(run, axes), initial, step, nest)
    ranges.end(run, axes)
    return results
