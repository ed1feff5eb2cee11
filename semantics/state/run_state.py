"""All that one execution of a function has come to so far."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from attrs import evolve

from mlir_prove.ir.operation import ADAPTER, Operation
from mlir_prove.semantics.budget import METER
from mlir_prove.semantics.errors import TooLarge
from mlir_prove.semantics.state.choices import Chooser
from mlir_prove.semantics.state.context import Side as Side
from mlir_prove.semantics.state.inputs import Inputs
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.operands import Operands
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.state.records import Access, Call, Condition, Freedom
from mlir_prove.semantics.state.store import CALLS, Store
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.node import FALSE, HUGE, INT, TRUE, ZERO, Term
from mlir_prove.semantics.values import AnyValue, Leaf, Tensor, has_elements

MOST_STEPS = 10**7
_WORK_FOR_A_STEP = 50_000

# The ordinal of the effect that does not return, in a modelling that `stops`.
LAST_EFFECT = arrays.read(arrays.unknown("the last effect", INT, 0, HUGE))
# Any number of trips. For each run of the source that ends there is one that is enough.
ENOUGH_TRIPS = arrays.read(arrays.unknown("trips", INT, 0, HUGE // 2))


class Checkpoint(NamedTuple):
    slots: dict[str, Tensor]
    conditions: int
    accesses: int
    calls: int
    facts: int
    choices: Counter[str]


class RunState(Operands, Inputs, Chooser):
    """What memory and control work on. It can be put back to a checkpoint, and runs no op."""

    def __init__(
        self,
        program: Program,
        side: Side,
        modelling: Modelling,
        knowledge: Knowledge,
        fixed: Mapping[Term, Term] | None = None,
    ) -> None:
        super().__init__(program, side, modelling, knowledge)
        self.fixed = fixed or {}
        self.steps_left = MOST_STEPS
        self.values = {}
        self.memory = Store()
        self.accesses: list[Access] = []
        self.calls: list[Call] = []
        self.callers: list[Operation] = []
        self.choices = Counter()
        self.departures = set()
        self.notes: set[Freedom] = set()
        # Whether an op says something of the inputs that holds only if an effect has returned.
        self.relies_on_return = False
        self._ordinal_on_entry, self._is_on_entry = ZERO, False
        self._ordinal_at_fork: Term | None = None
        self._keeps_one_order = False
        self._renamed = {}
        # What an op tells the ops in its region, such as the indices of a linalg op.
        self.ambient: dict[Operation | str, Any] = {}

    @property
    def ordinal(self) -> Term:
        """How many effects have come before."""
        return self.memory[CALLS].element.term if CALLS in self.memory.slots else ZERO

    @property
    def ordinal_on_entry(self) -> Term:
        return self._ordinal_on_entry

    @property
    def is_in_adapter(self) -> bool:
        """Whether the op stands for what the function's caller does, or an external function."""
        return ADAPTER in self.callers[-1].attributes

    @property
    def here(self) -> Term:
        if self.side == "target" and self._keeps_one_order:
            return self.perhaps_here
        return self._after(self._ordinal_on_entry if self._is_on_entry else self.ordinal)

    @property
    def perhaps_here(self) -> Term:
        """Like `here`, but no call of a parallel loop around the op need have returned."""
        return self.here if self._ordinal_at_fork is None else self._after(self._ordinal_at_fork)

    @property
    def call_context(self) -> Term:
        """When a call here is made. One order must stand for all, if no other is tried."""
        return self.perhaps_here if self._keeps_one_order else self.here

    def _after(self, ordinal: Term) -> Term:
        return self.context & (ordinal <= LAST_EFFECT) if self.modelling.stops else self.context

    @contextmanager
    def side_by_side(self, keeps_one_order: bool = False) -> Iterator[None]:
        """For iterations that are run in order here, though none waits for another's calls."""
        outer = self._ordinal_at_fork, self._keeps_one_order
        if self._ordinal_at_fork is None:
            self._ordinal_at_fork = self.ordinal
        self._keeps_one_order |= keeps_one_order
        try:
            yield
        finally:
            self._ordinal_at_fork, self._keeps_one_order = outer

    @contextmanager
    def on_entry(self) -> Iterator[None]:
        """For what is said of a whole op, which counts even if an effect in it never returns."""
        outer, self._is_on_entry = self._is_on_entry, True
        try:
            yield
        finally:
            self._is_on_entry = outer

    def knows(self, condition: Term, context: Term = TRUE, effort: int = 1) -> bool:
        """The answer may shape the op's effects, so it must not rest on their returning."""
        if not self.modelling.stops or condition.is_constant:
            return super().knows(condition, context, effort)
        with self.on_entry():
            reached = self.perhaps_here
        return self.knowledge.shows(condition, reached & context, effort)

    def as_op(self, op: Operation, compute: Callable[[], Sequence[AnyValue]]) -> list[AnyValue]:
        if not self.modelling.stops:
            return super().as_op(op, compute)
        outer, self._ordinal_on_entry = self._ordinal_on_entry, self.ordinal
        try:
            return super().as_op(op, compute)
        finally:
            self._ordinal_on_entry = outer

    def with_faults(self, result: Leaf) -> Leaf:
        """An empty tensor would lose its fault. That may be harmless, so it never refutes."""
        result = super().with_faults(result)
        if self._fault is FALSE or self.is_replaying or not isinstance(result, Tensor):
            return result
        return result.faulted(FALSE, self._fault & ~has_elements(result.shape))

    def record(self, condition: Condition) -> None:
        self.relies_on_return |= condition.severity != "outside" and self.ordinal is not ZERO
        super().record(condition)

    def record_access(self, access: Access) -> None:
        stamped = evolve(access, after=(self.ordinal,)) if self.modelling.stops else access
        self.accesses.append(stamped)

    def step(self, count: int = 1) -> None:
        self.steps_left -= count
        if self.steps_left < 0:
            raise TooLarge("the run takes too many steps")
        METER.spent += _WORK_FOR_A_STEP
        self.knowledge.budget.check()

    def checkpoint(self) -> Checkpoint:
        records = len(self.conditions), len(self.accesses), len(self.calls)
        facts = len(self.knowledge.facts)
        return Checkpoint(dict(self.memory.slots), *records, facts, self.choices.copy())

    def restore(self, checkpoint: Checkpoint) -> None:
        self.memory.slots = dict(checkpoint.slots)
        del self.conditions[checkpoint.conditions :]
        del self.accesses[checkpoint.accesses :]
        del self.calls[checkpoint.calls :]
        self.knowledge.keep_first(checkpoint.facts)
        self.choices = checkpoint.choices.copy()
