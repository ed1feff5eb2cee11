"""The scf dialect."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mlir_prove.ir.operation import Operation, Region, Value
from mlir_prove.ir.types import I1
from mlir_prove.semantics.control import ranges
from mlir_prove.semantics.control.branches import branch
from mlir_prove.semantics.control.loops import conditional, counted
from mlir_prove.semantics.control.ranges import Range
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.control.speculation import control_operand
from mlir_prove.semantics.control.unordered import Reducer, unordered
from mlir_prove.semantics.dialects.tensor import insertion
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.bodies import run_trip
from mlir_prove.semantics.interpreter.graphs import run_region
from mlir_prove.semantics.interpreter.reducers import region_reducer
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.access import overlaid
from mlir_prove.semantics.memory.allocation import stack_frame
from mlir_prove.semantics.primitives.arithmetic import as_unsigned
from mlir_prove.semantics.terms.node import TRUE
from mlir_prove.semantics.values import (
    AnyValue,
    Index,
    Scalar,
    Tensor,
    index_value,
    truth_value,
    zero,
)
from mlir_prove.semantics.values.indexing import Embedding

structural("Gives the results of a region.", "scf.yield", "scf.reduce.return")
structural("Says whether a `while` goes on, and with what.", "scf.condition")
structural("Combines what the iterations of `scf.parallel` give.", "scf.reduce")
structural("Holds what an iteration of `scf.forall` writes.", "scf.forall.in_parallel")


def _region(run: Run, region: Region) -> list[AnyValue]:
    return run_region(run, region, []) if region.blocks else []


@meaning("scf.if")
def if_(run: Run, op: Operation, condition: Scalar) -> list[AnyValue]:
    """Runs one of two regions. A poison condition is undefined behaviour."""
    control_operand(run, condition, "the condition")
    then, otherwise = op.regions
    return branch(run, condition.truth, lambda: _region(run, then), lambda: _region(run, otherwise))


@meaning("scf.execute_region", ignores="no_inline")
def execute_region(run: Run, op: Operation) -> list[AnyValue]:
    """Runs its region once."""
    return _region(run, op.regions[0])


@meaning("scf.index_switch", reads="cases")
def index_switch(run: Run, op: Operation, selector: Scalar) -> list[AnyValue]:
    """Runs the region of the matching case, or the default. A poison selector is undefined."""
    value, cases = control_operand(run, selector, "the selector"), op.integers("cases")

    def starting_at(number: int) -> list[AnyValue]:
        if number == len(cases):
            return _region(run, op.regions[0])
        region = op.regions[number + 1]
        matches = value.eq(cases[number])
        return branch(run, matches, lambda: _region(run, region), lambda: starting_at(number + 1))

    return starting_at(0)


def _range(run: Run, bounds: Sequence[Scalar], unsigned: bool = False) -> Range:
    for bound in bounds:
        control_operand(run, bound, "a loop bound")
    first, end, step = [as_unsigned(run, b) if unsigned else b.term for b in bounds]
    run.undefined_unless(step > 0, "the step is not positive")
    return Range(first, end, step, bounds[0].type, unsigned)


@meaning("scf.for", forwards=True, reads="unsignedCmp")
def for_(run: Run, op: Operation, *operands: Any) -> list[AnyValue]:
    """From the lower bound up to the upper, in order. A step that is not positive is undefined."""
    axis = _range(run, operands[:3], unsigned="unsignedCmp" in op.attributes)
    (count,) = ranges.begin(run, [axis])
    results = counted(run, count, operands[3:], lambda i, now: run_trip(run, [axis.at(i), *now]))
    ranges.end(run, [axis])
    return results


@meaning("scf.while", forwards=True)
def while_(run: Run, op: Operation, *initial: AnyValue) -> list[AnyValue]:
    """Runs the first region, then the second and the first again for as long as it says."""
    before, after = [region.blocks[0] for region in op.regions]

    def test(values: Sequence[AnyValue]) -> list[Any]:
        condition, *passed = run.block(before, values)
        return [Scalar(I1, run.undefined_if_poison(condition, "the condition")), *passed]

    return conditional(run, test(initial), lambda state: test(run.block(after, state[1:])))[1:]


@meaning("scf.parallel")
def parallel(run: Run, op: Operation, *_: AnyValue) -> list[Scalar]:
    """Iterations in any order, whose results are reduced. A race is undefined behaviour."""
    *bounds, initial = map(run.operands, op.operand_groups())
    axes = [_range(run, axis) for axis in zip(*bounds, strict=True)]
    if not all(isinstance(value, Scalar) for value in initial):
        raise Unsupported("a reduction of shaped values in op 'scf.parallel'")

    blocks = [region.blocks[0] for region in op.body.operations[-1].regions]
    reducers: list[Reducer] = []

    def step(index: Index, totals: list[Scalar]) -> list[Scalar]:
        with stack_frame(run):
            parts = run.block(op.body, [axis.at(i) for axis, i in zip(axes, index, strict=True)])
            # A reducer may use what this trip has computed.
            reducers.extend([region_reducer(run, op, block) for block in blocks])
            steps = zip(blocks, totals, parts, strict=True)
            return [run.block(block, pair)[0] for block, *pair in steps]

    nest = partial(unordered, reducers=reducers)
    results = reduce(run, ranges.begin(run, axes), initial, step, nest)
    ranges.end(run, axes)
    return results


@meaning("scf.forall", reads="staticLowerBound staticStep staticUpperBound", ignores="mapping")
def forall(run: Run, op: Operation, *_: AnyValue) -> list[Tensor]:
    """Unordered iterations, which each see the initial shared outputs.

    An element that several write is a soft fault. A race on memory is undefined behaviour.
    """
    *dynamic, shared = op.operand_groups()
    bounds = [
        [run[entry] if isinstance(entry, Value) else index_value(entry) for entry in op.mixed(n, d)]
        for n, d in zip(
            ("staticLowerBound", "staticUpperBound", "staticStep"), dynamic, strict=True
        )
    ]
    axes = [_range(run, axis) for axis in zip(*bounds, strict=True)]
    outputs: list[Tensor] = run.operands(shared)
    names = op.body.arguments[len(axes) :]

    def thread(index: Index, earlier: list[Tensor]) -> list[Tensor]:
        state, counters = list(earlier), [axis.at(i) for axis, i in zip(axes, index, strict=True)]
        with stack_frame(run):
            run.block(op.body, [*counters, *outputs])
            for write in op.body.operations[-1].body.operations:
                if write.name != "tensor.parallel_insert_slice" or write.operands[1] not in names:
                    raise Unsupported(f"op '{write.name}' in this place", write.position)
                at = names.index(write.operands[1])
                marks = len(names) + at
                state[at], state[marks] = _written(
                    run, write, state[at], state[marks], earlier[marks]
                )
        return state

    untouched = [run.tabulate(output.shape, lambda _: zero(I1)) for output in outputs]
    results = unordered(run, ranges.begin(run, axes), [*outputs, *untouched], thread)
    ranges.end(run, axes)
    return results[: len(outputs)]


def _written(
    run: Run, write: Operation, into: Tensor, touched: Tensor, taken: Tensor
) -> tuple[Tensor, Tensor]:
    """`touched` marks the elements written so far, and `taken` those of earlier iterations."""
    source: Tensor = run[write.operands[0]]
    found: list[Embedding] = []

    def insert() -> list[AnyValue]:
        run.use(source)
        embedding = insertion(run, write, source, into)
        found.append(embedding)

        def element(index: Index) -> Scalar:
            contested = taken[index].truth
            # Bufferization makes a race of this, so the source is undefined here.
            failure = "two iterations write one element of a shared output"
            run.standing_assumption(~(embedding.inward(index)[0] & contested), failure)
            return overlaid(into, index, embedding, lambda i: source[i].poisoned(contested))

        return [run.tabulate(into.shape, element)]

    (result,) = run.as_op(write, insert)
    assert isinstance(result, Tensor)
    mark = truth_value(TRUE)
    return result, run.tabulate(
        into.shape, lambda i: overlaid(touched, i, found[0], lambda _: mark)
    )
