"""The values that a loop's counter takes, and when stepping it overflows."""

from collections.abc import Sequence

from attrs import frozen

from mlir_prove.ir.types import INDEX, Type
from mlir_prove.semantics.control.speculation import is_pure
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Scalar, is_moderate, width_of

_OVERFLOW = "the loop index overflows"


@frozen(eq=False)
class Range:
    """From `first` up to `end`, by a positive `step`. The three are read as `unsigned` or not."""

    first: Term
    end: Term
    step: Term
    type: Type = INDEX
    unsigned: bool = False

    @property
    def count(self) -> Term:
        return integers.ceil_divide(self.end - self.first, self.step)

    @property
    def largest(self) -> int:
        return (1 << width_of(self.type) - (not self.unsigned)) - 1

    @property
    def has_room(self) -> Term:
        """A simple reason why the last step cannot overflow."""
        return self.end + self.step <= self.largest + 1

    @property
    def ends_in_range(self) -> Term:
        return self.first + self.count * self.step <= self.largest

    def at(self, trip: Term) -> Scalar:
        value = self.first + trip * self.step
        if self.unsigned:
            value = integers.wrap(value, width_of(self.type))
        return Scalar(self.type, value)


def begin(run: RunState, ranges: Sequence[Range]) -> list[Term]:
    """The trip counts. Tiling keeps a loop's meaning only if its bounds are far from overflow."""
    for axis in ranges if run.side == "source" and run.modelling.lenient else ():
        bounds = [bound for bound in (axis.first, axis.end, axis.step) if not bound.is_constant]
        are_moderate = all_of(map(is_moderate, bounds))
        if axis.type == INDEX and not run.knows(are_moderate):
            run.narrow(Narrowing.LOOP_BOUNDS, are_moderate)
    return [axis.count for axis in ranges]


def cannot_overflow(run: RunState, axis: Range) -> bool:
    runs = axis.end > axis.first
    return run.knows(axis.has_room, runs) or run.knows(~runs | axis.ends_in_range)


def rule_out_overflow(run: RunState, axis: Range) -> None:
    if not cannot_overflow(run, axis):
        run.maybe_undefined_unless((axis.end <= axis.first) | axis.ends_in_range, _OVERFLOW)


def end(run: RunState, ranges: Sequence[Range]) -> None:
    """After its last trip a counter is stepped once more, and the loop goes on if that wraps."""
    all_run = all_of([axis.end > axis.first for axis in ranges])
    for axis in ranges:
        # Whether one axis is stepped while another is empty depends on how they are nested.
        runs = all_run if run.side == "source" or run.is_replaying else axis.end > axis.first
        if run.knows(axis.has_room, runs):
            continue
        stays = ~runs | axis.ends_in_range
        if run.modelling.stops and len(ranges) > 1:
            # An inner axis ends before the later calls, which need not return.
            with run.on_entry():
                run.maybe_undefined_unless(stays, _OVERFLOW)
        if is_pure(run.op):
            run.soft_fault_unless(stays, _OVERFLOW)
            run.maybe_undefined_unless(stays, _OVERFLOW)
        else:
            run.undefined_unless(stays, _OVERFLOW)
