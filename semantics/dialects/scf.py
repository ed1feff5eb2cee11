"""The scf dialect."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mlir_prove.ir.graphs import definitions
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.schema import group_of
from mlir_prove.ir.types import I1
from mlir_prove.semantics.control import ranges
from mlir_prove.semantics.control.branches import branch
from mlir_prove.semantics.control.grouping import Reducer, note_operands
from mlir_prove.semantics.control.ranges import Range
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.control.repetition import rule_out_silent_spin
from mlir_prove.semantics.control.speculation import control_operand
from mlir_prove.semantics.control.unordered import unordered
from mlir_prove.semantics.dialects.tensor import insertion
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.bodies import run_trip
from mlir_prove.semantics.interpreter.counters import Counter, LoopText, last_arguments
from mlir_prove.semantics.interpreter.reducers import region_reducer
from mlir_prove.semantics.interpreter.regions import run_region
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.access import overlaid
from mlir_prove.semantics.memory.allocation import stack_frame
from mlir_prove.semantics.memory.rotation import conditional, counted
from mlir_prove.semantics.primitives.arithmetic import as_unsigned
from mlir_prove.semantics.primitives.shaping import Mixed
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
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
def if_(run: Run, condition: Scalar, then_region: Region, else_region: Region) -> list[AnyValue]:
    """Runs one of two regions. A poison condition is undefined behaviour."""
    control_operand(run, condition, "the condition")
    return branch(
        run, condition.truth, lambda: _region(run, then_region), lambda: _region(run, else_region)
    )


@meaning("scf.execute_region", ignores="no_inline")
def execute_region(run: Run, region: Region) -> list[AnyValue]:
    """Runs its region once."""
    return _region(run, region)


@meaning("scf.index_switch")
def index_switch(
    run: Run,
    arg: Scalar,
    cases: Sequence[int],
    default_region: Region,
    case_regions: Sequence[Region],
) -> list[AnyValue]:
    """Runs the region of the matching case, or the default. A poison selector is undefined."""
    value = control_operand(run, arg, "the selector")

    def starting_at(number: int) -> list[AnyValue]:
        if number == len(cases):
            return _region(run, default_region)
        region = case_regions[number]
        matches = value.eq(cases[number])
        return branch(run, matches, lambda: _region(run, region), lambda: starting_at(number + 1))

    return starting_at(0)


def _range(run: Run, bounds: Sequence[Scalar], unsigned: bool = False) -> Range:
    for bound in bounds:
        control_operand(run, bound, "a loop bound")
    first, end, step = [as_unsigned(run, b) if unsigned else b.term for b in bounds]
    run.undefined_unless(step > 0, "the step is not positive")
    return Range(first, end, step, bounds[0].type, unsigned)


@meaning("scf.for", forwards=True)
def for_(
    run: Run,
    lower_bound: Scalar,
    upper_bound: Scalar,
    step: Scalar,
    init_args: Sequence[AnyValue],
    unsigned_cmp: bool,
) -> list[AnyValue]:
    """From the lower bound up to the upper, in order. A step that is not positive is undefined."""
    axis = _range(run, (lower_bound, upper_bound, step), unsigned_cmp)
    (count,) = ranges.begin(run, [axis])
    results = counted(run, count, init_args, lambda i, now: run_trip(run, [axis.at(i), *now]))
    ranges.end(run, [axis])
    return results


@meaning("scf.while", forwards=True)
def while_(run: Run, inits: Sequence[AnyValue], before: Region, after: Region) -> list[AnyValue]:
    """Runs the first region, then the second and the first again for as long as it says."""

    def test(values: Sequence[AnyValue]) -> list[Any]:
        condition, *passed = run.block(before.blocks[0], values)
        return [truth_value(run.undefined_if_poison(condition, "the condition").ne(0)), *passed]

    # A value from outside the loop is the same on every trip.
    condition = before.blocks[0].operations[-1].operands[0]
    is_outer = condition not in definitions(before.blocks[0])
    if is_outer and run.decided(run[condition].truth) is TRUE:
        rule_out_silent_spin(run, [run.op])
    body, counter = after.blocks[0], _counter(before.blocks[0], after.blocks[0])
    if counter and run.modelling.finds_counters:
        last = last_arguments(run, counter, inits, lambda now: run.block(body, test(now)[1:]))
        if last is not None:
            return test(last)[1:]

    def trip(state: list[Any]) -> list[Any]:
        _recall_comparison(run, before.blocks[0], state[1:])
        return test(run.block(body, state[1:]))

    return conditional(run, test(inits), trip)[1:]


def _recall_comparison(run: Run, before: Block, passed: Sequence[AnyValue]) -> None:
    """A trip begins only if the test held of what was passed on. An arbitrary trip must be told."""
    test, *names = before.operations[-1].operands
    compare = next((op for op in before.operations if test in op.results), None)
    if run.side != "source" or run.is_replaying or compare is None or compare.name != "arith.cmpi":
        return
    inner = {*definitions(before)}
    if all(operand in names or operand not in inner for operand in compare.operands):
        run.values.update(pair for pair in zip(names, passed, strict=True) if pair[0] in inner)
        run.execute(compare)
        run.standing_assumption(run[test].truth, "a loop goes on though its test has failed")


def _counter(before: Block, after: Block) -> Counter | None:
    test, *passed = before.operations[-1].operands
    copies = dict(zip(after.arguments, passed, strict=True))
    return LoopText([before, after], [after.operations[-1].operands], copies).counter(test, True)


@meaning("scf.parallel")
def parallel(
    run: Run,
    op: Operation,
    lower_bound: Sequence[Scalar],
    upper_bound: Sequence[Scalar],
    step: Sequence[Scalar],
    init_vals: list[Any],
) -> list[Scalar]:
    """Iterations in any order, whose results are reduced. A race is undefined behaviour."""
    axes = [_range(run, axis) for axis in zip(lower_bound, upper_bound, step, strict=True)]
    if not all(isinstance(value, Scalar) for value in init_vals):
        raise Unsupported("a reduction of shaped values in op 'scf.parallel'")

    blocks = [region.blocks[0] for region in op.body.operations[-1].regions]
    reducers: list[Reducer] = []

    def trip(index: Index, totals: list[Scalar]) -> list[Scalar]:
        with stack_frame(run):
            parts = run.block(op.body, [axis.at(i) for axis, i in zip(axes, index, strict=True)])
            # A reducer may use what this trip has computed.
            own = [region_reducer(run, op, block) for block in blocks]
            reducers.extend(own)
            note_operands(run, own, parts)
            steps = zip(blocks, totals, parts, strict=True)
            return [run.block(block, pair)[0] for block, *pair in steps]

    nest = partial(unordered, reducers=reducers)
    results = reduce(run, ranges.begin(run, axes), init_vals, trip, nest)
    ranges.end(run, axes)
    return results


@meaning("scf.forall", ignores="mapping")
def forall(
    run: Run,
    op: Operation,
    lower_bound: Mixed,
    upper_bound: Mixed,
    step: Mixed,
    outputs: Sequence[Tensor],
) -> list[Tensor]:
    """Unordered iterations, which each see the initial shared outputs.

    An element that several write is a soft fault. A race on memory is undefined behaviour.
    """
    bounds = [
        [index_value(entry) if isinstance(entry, int) else entry for entry in entries]
        for entries in (lower_bound, upper_bound, step)
    ]
    axes = [_range(run, axis) for axis in zip(*bounds, strict=True)]
    names = op.body.arguments[len(axes) :]

    def thread(index: Index, earlier: list[Tensor]) -> list[Tensor]:
        state, counters = list(earlier), [axis.at(i) for axis, i in zip(axes, index, strict=True)]
        with stack_frame(run):
            run.block(op.body, [*counters, *outputs])
            for write in op.body.operations[-1].body.operations:
                if write.name != "tensor.parallel_insert_slice" or _dest(write) not in names:
                    raise Unsupported(f"op '{write.name}' in this place", write.position)
                at = names.index(_dest(write))
                marks = len(names) + at
                state[at], state[marks] = _written(
                    run, write, state[at], state[marks], earlier[marks]
                )
        return state

    untouched = [run.tabulate(output.shape, lambda _: zero(I1)) for output in outputs]
    results = unordered(run, ranges.begin(run, axes), [*outputs, *untouched], thread)
    ranges.end(run, axes)
    return results[: len(outputs)]


def _dest(write: Operation) -> Value:
    return group_of(write, "dest")[0]


def _mixed(run: Run, op: Operation, name: str) -> Mixed:
    entries = op.mixed(f"static_{name}", group_of(op, name))
    return [run[entry] if isinstance(entry, Value) else entry for entry in entries]


def _written(
    run: Run, write: Operation, into: Tensor, touched: Tensor, taken: Tensor
) -> tuple[Tensor, Tensor]:
    """`touched` marks the elements written so far, and `taken` those of earlier iterations."""
    source: Tensor = run[group_of(write, "source")[0]]
    found: list[tuple[Embedding, Term]] = []

    def insert() -> list[AnyValue]:
        run.use(source)
        run.require_real_shapes()
        window = [_mixed(run, write, name) for name in ("offsets", "sizes", "strides")]
        embedding = insertion(run, source, into, *window)
        found.append((embedding, run.is_faulted if run.side == "target" else FALSE))

        def element(index: Index) -> Scalar:
            contested = taken[index].truth
            # Bufferization makes a race of this, so the source is undefined here.
            failure = "two iterations write one element of a shared output"
            run.standing_assumption(~(embedding.inward(index)[0] & contested), failure)
            return overlaid(into, index, embedding, lambda i: source[i].poisoned(contested))

        return [run.tabulate(into.shape, element).faulted(FALSE, into.broken)]

    (result,) = run.as_op(write, insert)
    assert isinstance(result, Tensor)
    ((embedding, is_faulted),) = found

    def mark(index: Index) -> Scalar:
        # A faulty insertion takes every element, or a later iteration could wipe out its poison.
        own = overlaid(touched, index, embedding, lambda _: truth_value(TRUE))
        return own if is_faulted is FALSE else truth_value(own.truth | is_faulted)

    return result, run.tabulate(into.shape, mark)
