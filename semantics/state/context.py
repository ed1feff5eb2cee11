"""Where a run is, and the conditions that its ops state there."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.state.records import FACTS, Condition, Narrowing, Severity
from mlir_prove.semantics.terms import binders
from mlir_prove.semantics.terms.comparisons import inhabited
from mlir_prove.semantics.terms.connectives import all_of, conjuncts, implies
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term, mentions_state, variable
from mlir_prove.semantics.terms.scopes import check_bound
from mlir_prove.semantics.values import (
    AnyValue,
    Index,
    Leaf,
    Scalar,
    Tensor,
    has_elements,
    map_leaves,
)

Side = Literal["source", "target"]

_LARGE_SPACE = 2**22
_STATIC = 2**32
_UNDEFINED = ("hard", "hoistable", "possible")


class Context:
    """The source's conditions become knowledge; the target's are left for the checker to prove.

    `context` is what holds at the current op: the branches taken, and that each enclosing loop
    runs. `scope` has the variables of those loops.
    """

    def __init__(
        self, program: Program, side: Side, modelling: Modelling, knowledge: Knowledge
    ) -> None:
        self.program, self.side, self.modelling = program, side, modelling
        self.knowledge, self.op = knowledge, program.function
        self.context = TRUE
        self.scope: list[Term] = []
        self.conditions: list[Condition] = []
        # The most points that static extents give any loop nest.
        self.largest_space = 0
        self._fault = self._shapeless = FALSE
        # In the source: an operand of this op is poison as a whole; one of an op around it is.
        self._has_poison_operand = self._is_inside_poison = FALSE
        self._soft_is_hard = False
        self.narrowings: set[Narrowing] = set()
        self.is_muted = False
        # Counts accesses, effects and conditions that may be undefined behaviour.
        self.hazards = 0
        # Counts those conditions too that hold at sight, perhaps of a value that is not there.
        self.checks = 0

    @property
    def here(self) -> Term:
        """The current op is reached."""
        return self.context

    @property
    def shows_nan_bits(self) -> bool:
        return self.modelling.shows_nan_bits or self.program.shows_nan_bits

    # Conditions

    def undefined_unless(self, condition: Term, failure: str) -> None:
        """It is certainly undefined behaviour unless `condition` holds."""
        self._add_condition(condition, "hard", failure)

    def undefined_if_operand_is_poison(self, is_poison: Term, failure: str) -> None:
        """The one thing that an op can require of an operand that is poison as a whole."""
        outer, self._has_poison_operand = self._has_poison_operand, FALSE
        try:
            self.undefined_unless(~is_poison, failure)
        finally:
            self._has_poison_operand = outer

    def maybe_undefined_unless(self, condition: Term, failure: str) -> None:
        """It may be undefined behaviour unless `condition` holds."""
        if self.side == "target":
            self._add_condition(condition, "possible", failure)

    def hoistable_undefined_unless(self, condition: Term, failure: str) -> None:
        """Like `undefined_unless`, for an op that MLIR hoists out of loops all the same."""
        self._add_condition(condition, "hoistable", failure)

    def no_worse_than_source(self, topic: Hashable, condition: Term, failure: str) -> None:
        """The target may break `condition` only on inputs where the source breaks its `topic`."""
        self._add_condition(condition, "promise", failure, topic)

    def soft_fault_unless(self, condition: Term, failure: str) -> None:
        """A soft fault: the source is undefined, but the target only yields poison."""
        self._fault |= self._soft_fault(condition, failure)

    def shapeless_unless(self, condition: Term, failure: str) -> None:
        """A soft fault that leaves the result with no shape."""
        self._shapeless |= self._soft_fault(condition, failure)

    def propagate_poison(self, is_poison: Term, failure: str) -> None:
        """An operand is poison as a whole. So are the results then, and nothing else is wrong."""
        if self.side == "target":
            self.shapeless_unless(~is_poison, failure)
        elif not self.knows(~is_poison):
            self._shapeless |= is_poison
            self._has_poison_operand |= is_poison

    @property
    def has_made_up_shapes(self) -> Term:
        """There an op of the source requires nothing, since that would leave out real inputs."""
        return self._has_poison_operand | self._is_inside_poison

    def soft_fault_unless_all(
        self, shape: Index, claim: Callable[[Index], Term], failure: str
    ) -> None:
        """A soft fault of the whole result, unless `claim` holds at every index."""
        with self.over(shape) as index:
            fault = self._soft_fault(claim(index), failure)
        for counter in reversed(index):
            fault = binders.exists(counter, fault)
        self._fault |= fault

    @contextmanager
    def faults_are_undefined(self, really: bool = True) -> Iterator[None]:
        """For an op that acts on what it computes, and so has no result to poison."""
        outer, self._soft_is_hard = self._soft_is_hard, really
        try:
            yield
        finally:
            self._soft_is_hard = outer

    def standing_assumption(self, condition: Term, failure: str) -> None:
        """Leaves out the inputs on which the source breaks `condition`."""
        if self.side == "source":
            self._add_condition(condition, "assumed", failure)

    @property
    def has_hard_faults(self) -> bool:
        return self._soft_is_hard

    def narrow(self, narrowing: Narrowing, condition: Term) -> None:
        """Leaves out the inputs that break `condition`, on either side, and has that reported."""
        self.narrowings.add(narrowing)
        self._add_condition(condition, "outside", "the input is beyond what the proof covers")

    def leans_on_packing(self) -> bool:
        """Whether the run may assume what narrow-type emulation does. The verdict then says so."""
        if may := self.modelling.packs and self.modelling.lenient:
            self.narrow(Narrowing.PACKING, TRUE)
        return may

    @contextmanager
    def muted(self) -> Iterator[None]:
        """For what is only perhaps done, and so states no conditions."""
        outer, self.is_muted = self.is_muted, True
        try:
            yield
        finally:
            self.is_muted = outer

    def knows(self, condition: Term, context: Term = TRUE, effort: int = 1) -> bool:
        """Whether `condition` is sure to hold here. No means only that it was not shown."""
        if condition.is_constant:
            return condition is TRUE
        return self.knowledge.shows(condition, self.here & context, effort)

    @contextmanager
    def knowing_only(self, facts: int) -> Iterator[None]:
        """Sets aside all but the first so many facts, to show what the later ones rest on."""
        whole = self.knowledge
        self.knowledge = whole if facts == len(whole.facts) else whole.first(facts)
        try:
            yield
        finally:
            whole.open_claims += self.knowledge is not whole and self.knowledge.open_claims
            self.knowledge = whole

    def _soft_fault(self, condition: Term, failure: str) -> Term:
        if self._soft_is_hard:
            self.undefined_unless(condition, failure)
            return FALSE
        if condition is TRUE or (self.side == "target" and self.knows(condition)):
            return FALSE
        self._add_condition(self._has_poison_operand | condition, "soft", failure)
        return FALSE if self.side == "source" else ~condition

    def _add_condition(
        self, condition: Term, severity: Severity, failure: str, topic: Hashable = None
    ) -> None:
        self.checks += severity in _UNDEFINED
        for part in () if self.is_muted else conjuncts(condition):
            claim = implies(self.here & ~self.has_made_up_shapes, part)
            if claim is not TRUE:
                self.hazards += severity in _UNDEFINED
                check_bound([claim], self.scope)
                self.record(Condition(claim, severity, failure, self.op, topic))

    def state_of_all(
        self, claim: Term, severity: Severity, failure: str, topic: Hashable = None
    ) -> None:
        """States a claim about a loop that has ended, which says itself where it applies."""
        assert severity != "outside"
        claim = implies(inhabited(claim) & ~self.has_made_up_shapes, claim)
        self.record(Condition(claim, severity, failure, self.op, topic))

    def record(self, condition: Condition) -> None:
        self.conditions.append(condition)
        is_fact = condition.severity in (FACTS if self.side == "source" else ("outside",))
        if is_fact and not mentions_state(condition.claim):
            self.knowledge.add(condition.claim)

    # Indices and tensors

    @contextmanager
    def over(self, shape: Index) -> Iterator[tuple[Term, ...]]:
        """An arbitrary index into `shape`. Variables are named by depth, so both sides agree."""
        depth = len(self.scope)
        index = tuple([variable(depth + axis, extent) for axis, extent in enumerate(shape)])
        self.scope += index
        self.note_work_over(index)
        try:
            with self.under(has_elements(shape)):
                yield index
        finally:
            del self.scope[depth:]

    @property
    def is_large(self) -> bool:
        return self.largest_space > _LARGE_SPACE

    @property
    def is_slow(self) -> bool:
        """Whether each concrete run takes long, so that there should be few."""
        return self.is_large

    def note_work_over(self, indices: Index) -> None:
        """A concrete run computes something at each value of these."""
        sizes = [i.hi + 1 for i in indices if i.args and i.hi < _STATIC]
        self.largest_space = max(self.largest_space, math.prod(sizes))

    @contextmanager
    def under(self, condition: Term) -> Iterator[None]:
        outer = self.context
        self.context = outer & condition
        try:
            yield
        finally:
            self.context = outer

    @contextmanager
    def without(self, condition: Term) -> Iterator[None]:
        """Sets aside one thing that the context says."""
        outer, dropped = self.context, conjuncts(condition)
        self.context = all_of([part for part in conjuncts(outer) if part not in dropped])
        try:
            yield
        finally:
            self.context = outer

    def tabulate(self, shape: Index, element: Callable[[Index], Scalar]) -> Tensor:
        """The tensor that holds `element(i)` at each `i`. A soft fault poisons that element."""
        return self.tabulate_all(shape, lambda index: [element(index)])[0]

    def tabulate_all(
        self, shape: Index, elements: Callable[[Index], Sequence[Scalar]]
    ) -> list[Tensor]:
        outer, self._fault = self._fault, FALSE
        try:
            with self.over(shape) as index:
                scalars = [scalar.poisoned(self._fault) for scalar in elements(index)]
        finally:
            self._fault = outer
        return [self.materialised(Tensor(tuple(shape), index, scalar)) for scalar in scalars]

    def materialised(self, tensor: Tensor) -> Tensor:
        return tensor

    def as_op(self, op: Operation, compute: Callable[[], Sequence[AnyValue]]) -> list[AnyValue]:
        """What `compute` gives, with its conditions laid to `op` and its soft faults applied."""
        outer = self.op, self._fault, self._shapeless, self._has_poison_operand
        around = self._is_inside_poison
        self.op, self._is_inside_poison = op, around | self._has_poison_operand
        self._fault = self._shapeless = self._has_poison_operand = FALSE
        try:
            return [map_leaves(result, self.with_faults) for result in compute()]
        except Unsupported as unsupported:
            unsupported.position = unsupported.position or op.position
            raise
        finally:
            self.op, self._fault, self._shapeless, self._has_poison_operand = outer
            self._is_inside_poison = around

    @property
    def is_faulted(self) -> Term:
        """Whether the op has had a soft fault so far, or in `tabulate` this element has."""
        return self._fault | self._shapeless

    def with_faults(self, result: Leaf) -> Leaf:
        """A leaf of a result, with the op's soft faults applied."""
        if self._fault is FALSE and self._shapeless is FALSE:
            return result
        return result.faulted(self._fault, self._shapeless)
