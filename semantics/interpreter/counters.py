"""Loops that test and step a counter themselves. They run as `for` loops, and so match one."""

from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.graphs import definitions
from mlir_prove.ir.llvm.flow import CAST, CONSTANTS
from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.ir.schema import cases_of
from mlir_prove.ir.types import INDEX, IntegerType
from mlir_prove.semantics.control import ranges
from mlir_prove.semantics.control.ranges import Range
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.rotation import counted
from mlir_prove.semantics.primitives.arithmetic import as_unsigned
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import ZERO, Term
from mlir_prove.semantics.values import AnyValue, Scalar, index_width

_SWAPPED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_NEGATED = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}

# The same on every trip: a value from outside, a constant op, or the position of a header argument.
_Invariant = Value | Operation | int


@frozen
class Counter:
    """The header's argument at `position` goes up by `step`, for as long as it is below `end`."""

    position: int
    end: _Invariant
    step: _Invariant
    is_unsigned: bool
    includes_end: bool


class LoopText:
    """A loop of `blocks`, the header first, that is left from its header alone.

    `passed_back` has the header's next arguments, for each way round. `copies` gives the value of
    each block argument that has only one source.
    """

    def __init__(
        self,
        blocks: Sequence[Block],
        passed_back: Sequence[Sequence[Value]],
        copies: Mapping[Value, Value],
    ) -> None:
        self._arguments = blocks[0].arguments
        ops = [op for block in blocks for op in block.operations]
        self._copies = {**copies, **{op.results[0]: op.operands[0] for op in ops if _retypes(op)}}
        self._inner = {value for block in blocks for value in definitions(block)}
        self._ops = {v: op for block in blocks for op in block.operations for v in op.results}
        self._next = [{*map(self._original, values)} for values in zip(*passed_back, strict=True)]

    def counter(self, test: Value, goes_on_if: bool) -> Counter | None:
        compare = self._ops.get(self._original(test))
        if compare is None or counterpart(compare.name) != "arith.cmpi":
            return None
        (predicate,) = cases_of(compare, "predicate")
        if (order := predicate[1:]) not in _NEGATED:
            return None
        lhs, rhs = map(self._original, compare.operands)
        order = order if goes_on_if else _NEGATED[order]
        if order.startswith("g"):
            lhs, rhs, order = rhs, lhs, _SWAPPED[order]
        if lhs not in self._arguments:
            return None
        position, is_unsigned = self._arguments.index(lhs), predicate.startswith("u")
        end, step = self._invariant(rhs), self._step(position, is_unsigned)
        if end is None or step is None:
            return None
        return Counter(position, end, step, is_unsigned, order == "le")

    def _step(self, position: int, is_unsigned: bool) -> _Invariant | None:
        first, *others = self._next[position]
        add = self._ops.get(first)
        if others or add is None or counterpart(add.name) != "arith.addi":
            return None
        # A counter that does not overflow may still break the flag of the other signedness.
        if {*cases_of(add, "overflowFlags")} - {"none", "nuw" if is_unsigned else "nsw"}:
            return None
        own, (lhs, rhs) = self._arguments[position], map(self._original, add.operands)
        return self._invariant(rhs if lhs is own else lhs) if own in (lhs, rhs) else None

    def _invariant(self, value: Value) -> _Invariant | None:
        if value not in self._inner:
            return value
        if value in self._arguments:
            position = self._arguments.index(value)
            return position if self._next[position] == {value} else None
        op = self._ops.get(value)
        return op if op and op.name in CONSTANTS else None

    def _original(self, value: Value) -> Value:
        while value in self._copies:
            value = self._copies[value]
        return value


def _retypes(op: Operation) -> bool:
    """Whether it casts between `index` and the integer that stands for it."""
    types = [value.type for value in (*op.operands, *op.results)] if op.name == CAST else []
    return (
        len(types) == 2 and len(op.results) == 1 and {*types} == {INDEX, IntegerType(index_width())}
    )


def last_arguments(
    run: Run,
    counter: Counter,
    initial: Sequence[AnyValue],
    trip: Callable[[list[AnyValue]], Sequence[AnyValue]],
) -> list[AnyValue] | None:
    """Runs each `trip` whose test passes, and gives the arguments with which the test then fails.

    Gives `None`, with nothing run, unless the step is known to be positive and not to overflow.
    """
    at = counter.position
    first, end, step = [_value(run, x, initial) for x in (at, counter.end, counter.step)]
    low, high, by = [
        as_unsigned(run, x) if counter.is_unsigned else x.term for x in (first, end, step)
    ]
    axis = Range(low, high + int(counter.includes_end), by, first.type, counter.is_unsigned)
    if not run.knows(by > 0) or not run.knows(~step.poison, axis.end > axis.first):
        return None
    (count,) = ranges.begin(run, [axis])
    # Only the last step can overflow, and a call that does not return comes before that.
    owes_room = run.side == "target" and run.modelling.stops
    if not (owes_room or ranges.cannot_overflow(run, axis)):
        return None

    def arguments(number: Term, others: Sequence[AnyValue]) -> list[AnyValue]:
        return [*others[:at], axis.at(number).poisoned(first.poison), *others[at:]]

    def but_counter(values: Sequence[AnyValue]) -> list[AnyValue]:
        return [*values[:at], *values[at + 1 :]]

    others = counted(
        run, count, but_counter(initial), lambda i, now: but_counter(trip(arguments(i, now)))
    )
    if owes_room:
        ranges.rule_out_overflow(run, axis)
    return arguments(ite(count > 0, count, ZERO), others)


def _value(run: Run, invariant: _Invariant, arguments: Sequence[AnyValue]) -> Scalar:
    if isinstance(invariant, Operation):
        run.execute(invariant)
        invariant = invariant.results[0]
    found = arguments[invariant] if isinstance(invariant, int) else run[invariant]
    assert isinstance(found, Scalar)
    return found
