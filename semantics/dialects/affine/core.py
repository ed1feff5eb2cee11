"""The affine ops that apply maps, access elements, branch and loop."""

import functools
from collections.abc import Sequence

from mlir_prove.ir.affine import AffineMap, IntegerSet
from mlir_prove.ir.attributes import DenseElements
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.control import ranges
from mlir_prove.semantics.control.branches import branch
from mlir_prove.semantics.control.loops import counted
from mlir_prove.semantics.control.ranges import Range
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.control.speculation import control_operand
from mlir_prove.semantics.control.unordered import named_reducer, unordered
from mlir_prove.semantics.interpreter.bodies import run_trip
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.primitives.affine import apply_map
from mlir_prove.semantics.primitives.arithmetic import atomic_kind, combine, neutral
from mlir_prove.semantics.terms import comparisons
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import ONE, Term
from mlir_prove.semantics.values import AnyValue, Index, Scalar, index_value
from mlir_prove.semantics.values.memrefs import MemRef

structural("Gives the results of a region.", "affine.yield")


def _results(run: Run, op: Operation, operands: Sequence[Scalar]) -> list[Term]:
    return apply_map(run, op.attribute("map", AffineMap), [run.index(x) for x in operands])


def _control_operand(run: Run, map: AffineMap, operands: Sequence[Scalar], what: str) -> list[Term]:
    """The results of a map where they are used as addresses or bounds, which cannot be poison."""
    with run.faults_are_undefined():
        return apply_map(run, map, [control_operand(run, operand, what) for operand in operands])


@meaning("affine.apply", reads="map")
def apply(run: Run, op: Operation, *operands: Scalar) -> Scalar:
    """The map's value. Overflow and a divisor that is not positive are soft faults."""
    return index_value(_results(run, op, operands)[0])


@meaning("affine.min", "affine.max", reads="map")
def extreme(run: Run, op: Operation, *operands: Scalar) -> Scalar:
    """The least or the greatest of the map's results."""
    pick = comparisons.minimum if op.name == "affine.min" else comparisons.maximum
    return index_value(functools.reduce(pick, _results(run, op, operands)))


def address(run: Run, op: Operation, operands: Sequence[Scalar]) -> Index:
    return _control_operand(run, op.attribute("map", AffineMap), operands, "an index")


@meaning("affine.load", reads="map")
def load(run: Run, op: Operation, memref: MemRef, *operands: Scalar) -> Scalar:
    """`memref.load` at the map's results."""
    return access.load(run, memref, address(run, op, operands))


@meaning("affine.store", reads="map")
def store(run: Run, op: Operation, element: Scalar, memref: MemRef, *operands: Scalar) -> None:
    """`memref.store` at the map's results."""
    access.store(run, memref, address(run, op, operands), element)


@meaning("affine.if", reads="condition")
def conditional(run: Run, op: Operation, *operands: Scalar) -> list[AnyValue]:
    """Runs the first region if every constraint holds, and otherwise the second."""
    where = op.attribute("condition", IntegerSet)
    as_map = AffineMap(where.dims, where.symbols, tuple([c.expr for c in where.constraints]))
    values = zip(
        where.constraints, _control_operand(run, as_map, operands, "an operand"), strict=True
    )
    holds = all_of([v.eq(0) if constraint.is_equality else v >= 0 for constraint, v in values])
    then, otherwise = [region.blocks for region in op.regions]
    return branch(
        run, holds, lambda: run.block(then[0]), lambda: run.block(otherwise[0]) if otherwise else []
    )


def _range(lower: Index, upper: Index, step: int) -> Range:
    first = functools.reduce(comparisons.maximum, lower)
    return Range(first, functools.reduce(comparisons.minimum, upper), ONE * step)


@meaning("affine.for", forwards=True, reads="lowerBoundMap step upperBoundMap")
def loop(run: Run, op: Operation, *_: AnyValue) -> list[AnyValue]:
    """From the greatest lower bound up to the least upper bound, in order."""
    lower, upper, initial = map(run.operands, op.operand_groups())
    axis = _range(
        _control_operand(run, op.attribute("lowerBoundMap", AffineMap), lower, "a bound"),
        _control_operand(run, op.attribute("upperBoundMap", AffineMap), upper, "a bound"),
        op.integer("step"),
    )
    (count,) = ranges.begin(run, [axis])
    results = counted(run, count, initial, lambda i, now: run_trip(run, [axis.at(i), *now]))
    ranges.end(run, [axis])
    return results


def _bound_groups(run: Run, op: Operation, side: str, operands: Sequence[Scalar]) -> list[Index]:
    bounds = iter(_control_operand(run, op.attribute(f"{side}Map", AffineMap), operands, "a bound"))
    data, rank = op.attribute(f"{side}Groups", DenseElements).data, len(op.body.arguments)
    sizes = [int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4)]
    return [[next(bounds) for _ in range(n)] for n in (sizes * rank if len(sizes) == 1 else sizes)]


@meaning(
    "affine.parallel",
    reads="lowerBoundsGroups lowerBoundsMap reductions steps upperBoundsGroups upperBoundsMap",
)
def parallel(run: Run, op: Operation, *operands: Scalar) -> list[Scalar]:
    """Iterations in any order, whose results are reduced. A race is undefined behaviour."""
    lower_map, steps = op.attribute("lowerBoundsMap", AffineMap), op.integers("steps")
    split = lower_map.dims + lower_map.symbols
    lower = _bound_groups(run, op, "lowerBounds", operands[:split])
    upper = _bound_groups(run, op, "upperBounds", operands[split:])
    axes = [_range(*bounds) for bounds in zip(lower, upper, steps, strict=True)]
    kinds = [atomic_kind(number) for number in op.integers("reductions")]

    def step(index: Index, totals: list[Scalar]) -> list[Scalar]:
        yielded = run_trip(run, [axis.at(i) for axis, i in zip(axes, index, strict=True)])
        return [combine(run, *parts) for parts in zip(kinds, totals, yielded, strict=True)]

    initial = [neutral(kind, result.type) for kind, result in zip(kinds, op.results, strict=True)]
    nest = functools.partial(unordered, reducers=[named_reducer(kind) for kind in kinds])
    results = reduce(run, ranges.begin(run, axes), initial, step, nest)
    ranges.end(run, axes)
    return results
