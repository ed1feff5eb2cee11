"""A run on concrete inputs: the same meanings, with each op's result computed at once."""

import math
import weakref
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from attrs import evolve, frozen

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import Type
from mlir_prove.semantics.concrete import compiled, cost, evaluate
from mlir_prove.semantics.concrete.tables import elements_of
from mlir_prove.semantics.errors import Inexpressible, Stopped, TooLarge
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.memory.addressing import is_alike
from mlir_prove.semantics.memory.arguments import Parameter
from mlir_prove.semantics.memory.layouts import is_row_major
from mlir_prove.semantics.replay import buffers
from mlir_prove.semantics.replay.doubts import Doubts
from mlir_prove.semantics.replay.valuation import LAST_CALL, STEADY_CALLS, Valuation
from mlir_prove.semantics.state import world
from mlir_prove.semantics.state.choices import Order
from mlir_prove.semantics.state.context import Side
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.state.race_freedom import RACE
from mlir_prove.semantics.state.records import DOUBT, CertainAccess, Change, Condition
from mlir_prove.semantics.state.run_state import Checkpoint
from mlir_prove.semantics.terms import arrays, floats
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.nests import Nest
from mlir_prove.semantics.terms.node import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    ZERO,
    Term,
    integer,
    mentions_state,
    walk,
)
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.terms.substitution import Substitution
from mlir_prove.semantics.values import AnyValue, Index, Leaf, Scalar, Tensor, domain_of, poison
from mlir_prove.semantics.values.indexing import Embedding
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef, Place

# The most bytes that the tensors of one run hold at a time.
MOST_MEMORY = 4 * 2**30

# On a larger grid, the solver is asked first.
_QUICK_GRID = 2**18

# Keeps the numbers of different executions apart.
_SPACING = 1009

ALTERNATING = 8
UP, DOWN, SCATTERED, OPPOSED = 1, 2, 3, 4


@frozen
class Variation:
    """One way to settle what is open.

    Bit `n mod 3` of `choices` decides the n-th op that has a choice. With `ALTERNATING`, an op
    changes its mind from one execution to the next.

    `noise`, if not 0, moves approximate floats to the edge of their error, and with `reorders`
    the results of float reductions too. With `OPPOSED + k`, bit k of a visit's number says which
    way an op's own error goes, so that the errors of two ops do not cancel.
    """

    choices: int = 0
    noise: int = 0
    reorders: bool = False


class Broken(Exception):
    """A condition failed, at the indices `point` if it is inside a loop or a payload."""

    def __init__(
        self, condition: Condition, point: Sequence[int] = (), last_call: int | None = None
    ) -> None:
        super().__init__(condition.failure)
        self.condition, self.point = condition, tuple(point)
        # The ordinal of the last external call before it, if no order of a loop could change that.
        self.last_call = last_call


class ConcreteRun(Run):
    """Loops run trip by trip, unless the run `summarises`, which is faster when they are long."""

    def __init__(
        self,
        program: Program,
        side: Side,
        modelling: Modelling,
        knowledge: Knowledge,
        valuation: Valuation,
        variation: Variation,
        summarises: bool = False,
    ) -> None:
        super().__init__(program, side, modelling, knowledge)
        self.valuation, self.variation, self._summarises = valuation, variation, summarises
        self._summarises |= valuation.probes
        self._checked = self._bytes_held = 0
        self._inverses: dict[tuple[object, ...], Embedding] = {}
        self.last_call: int | None = None
        self.reverses = False
        self._choosers: dict[tuple[str, Operation], int] = {}
        self._executions: Counter[tuple[str, Operation]] = Counter()
        self._doubts = Doubts(knowledge)
        # How many visits to ops have moved a value by an error of their own.
        self.free_errors = 0

    @property
    def lets_calls_write(self) -> bool:
        return STEADY_CALLS not in self.valuation.numbers

    def returns_from_call(self, ordinal: Term) -> None:
        if self.valuation.numbers.get(LAST_CALL) == ordinal.value:
            raise Stopped
        is_ordered = not self.memory.watchers and "unordered calls" not in self.notes
        self.last_call = ordinal.value if is_ordered else None

    @property
    def is_replaying(self) -> bool:
        return True

    @property
    def perturbs_reductions(self) -> bool:
        return self.variation.reorders and self.variation.noise != 0

    @property
    def perturbs_floats(self) -> bool:
        return self.variation.noise != 0

    @property
    def is_at_top(self) -> bool:
        """Elsewhere terms have variables, or belong to an attempt that may be undone."""
        return not self.scope and not self.memory.frames

    # Conditions

    @property
    def has_made_up_shapes(self) -> Term:
        """A run of the source that breaks a condition there must end, and so refutes nothing."""
        return FALSE

    def record(self, condition: Condition) -> None:
        self.conditions.append(condition)
        self._check_conditions()

    def _check_conditions(self) -> None:
        while self.is_at_top and self._checked < len(self.conditions):
            condition = self.conditions[self._checked]
            self._checked += 1
            if condition.topic == DOUBT:
                self._doubts.add(condition.claim)
            if condition.ends_run_of(self.side):
                point = self.counterexample_to(condition.claim)
                if point is not None:
                    raise Broken(condition, list(point.values()), self.last_call)

    def counterexample_to(self, claim: Term) -> dict[Term, int] | None:
        if evaluate.grid_size(claim) > _QUICK_GRID and self.knowledge.shows(claim, TRUE):
            return None
        return evaluate.first_point(~claim, self.knowledge.budget)

    def knows(self, condition: Term, context: Term = TRUE, effort: int = 1) -> bool:
        claim = implies(self.context & context, condition)
        if claim.is_constant:
            return claim is TRUE
        if mentions_state(claim) or evaluate.grid_size(claim) > _QUICK_GRID:
            return super().knows(condition, context, effort)
        return evaluate.first_point(~claim, self.knowledge.budget) is None

    def restore(self, checkpoint: Checkpoint) -> None:
        super().restore(checkpoint)
        self._checked = min(self._checked, len(self.conditions))

    def as_op(self, op: Operation, compute: Callable[[], Sequence[AnyValue]]) -> list[AnyValue]:
        def checked() -> Sequence[AnyValue]:
            results = compute()
            self._check_conditions()
            return results

        return super().as_op(op, checked)

    def forbid_races(self, threads: Sequence[tuple[Term, Sequence[CertainAccess]]]) -> None:
        if not self.is_at_top or self.valuation.probes:
            super().forbid_races(threads)
        elif buffers.has_race(self, threads):
            self.state_of_all(FALSE, "hard", RACE, topic=RACE)

    # Values

    def decided(self, term: Term) -> Term:
        if term.is_constant or term.free:
            return term
        return evaluate.constant_of(term, self.knowledge.budget)

    def with_faults(self, result: Leaf) -> Leaf:
        result = super().with_faults(result)
        if isinstance(result, Scalar):
            return result.mapped(self.decided)
        return self.materialised(result) if isinstance(result, Tensor) else result

    def materialised(self, tensor: Tensor) -> Tensor:
        if not self.is_at_top:
            return tensor
        if any(extent.hi <= 0 for extent in tensor.shape):
            return evolve(tensor, element=poison(tensor.element.type, FALSE))
        element = tensor.element.mapped(lambda term: self.stored(term, tensor.indices))
        return evolve(tensor, element=element, broken=self.decided(tensor.broken))

    def stored(self, term: Term, indices: Index) -> Term:
        if self.defers(term, indices):
            return term
        if self.computes(term, indices):
            return self.read_of(self.values_of(term, indices), term.sort, indices)
        return self.decided(term)

    def defers(self, term: Term, indices: Index) -> bool:
        is_open = self.valuation.probes and self.computes(term, indices)
        return is_open and cost.is_worth_deferring(term, indices)

    def is_deferred(self, tensor: Tensor) -> bool:
        """Whether to keep from making an array of all its elements."""
        element = tensor.element
        if self.valuation.probes and math.prod([n.hi for n in tensor.shape]) > cost.MANY_ELEMENTS:
            return True
        return any(self.defers(term, tensor.indices) for term in (element.term, element.poison))

    @property
    def is_slow(self) -> bool:
        return self.is_large and not self.valuation.probes

    @staticmethod
    def computes(term: Term, indices: Index) -> bool:
        """Whether `term` is more than one number, or an array that is already there."""
        is_there = term.op == "read" and all(i in indices or i.is_constant for i in term.args[1:])
        return bool(term.free) and not is_there

    def values_of(self, term: Term, indices: Index) -> Array:
        compute = partial(evaluate.on_grid, term, indices, self.knowledge.budget)
        is_costly = self.is_slow and any(part.op == "fold" for part in walk([term]))
        return self.valuation.memo.recalled(term, indices, compute) if is_costly else compute()

    def read_of(self, values: Array, sort: str, index: Index) -> Term:
        """A term that reads `values`, broadcast if need be."""
        if values.size == 0:
            return arrays.constant(0, sort)
        lo, hi = (int(values.min()), int(values.max())) if sort in (INT, BOOL) else (0, 1)
        if lo == hi or values.size == 1:
            return arrays.constant(values.flat[0], sort)
        self._bytes_held += values.nbytes
        if self._bytes_held > MOST_MEMORY:
            raise TooLarge(f"a concrete run would hold more than {MOST_MEMORY >> 30} GiB")
        table = arrays.Computed(values)
        weakref.finalize(table, _uncount_bytes, weakref.ref(self), values.nbytes)
        return arrays.read(arrays.table(table, sort, *((lo, hi) if sort == INT else (0, 0))), index)

    def updated(self, tensor: Tensor, index: Index, element: Scalar, where: Term = TRUE) -> Tensor:
        if self.traced_cells is not None:
            self.traced_cells[tuple(index)] = None
        known = [where, element.term, element.poison, *index]
        if not self.is_at_top or not all(term.is_constant for term in known):
            return super().updated(tensor, index, element, where)
        if self.is_deferred(tensor):
            return super().updated(tensor, index, element, where)
        position, shape = tuple([i.value for i in index]), [n.value for n in tensor.shape]
        if where is FALSE or not all(0 <= i < n for i, n in zip(position, shape, strict=True)):
            return tensor

        def changed(old: Term, new: Term, domain: tuple[str, int, int]) -> Term:
            if old is new or not tensor.rank:
                return new
            values = self.whole(old, tensor).astype(numbers.dtype_of(*domain))
            is_float = new.sort not in (INT, BOOL)
            (values.view(numbers.bits_dtype(new.sort)) if is_float else values)[position] = new.data
            return self.read_of(values, new.sort, tensor.indices)

        term = changed(tensor.element.term, element.term, domain_of(element.type))
        is_poison = changed(tensor.element.poison, element.poison, (BOOL, 0, 0))
        return Tensor(tensor.shape, tensor.indices, Scalar(element.type, term, is_poison))

    def whole(self, term: Term, tensor: Tensor) -> Array:
        """`term`, the tensor's element or its poison, as a read-only array of that shape."""
        shape = [max(extent.value, 0) for extent in tensor.shape]
        if math.prod(filter(None, shape)) > evaluate.LARGEST_ARRAY:
            raise TooLarge(f"a concrete tensor would have the shape {shape}")
        if 0 in shape:
            return np.empty(shape, numbers.dtype_of(term.sort, term.lo, term.hi))
        is_table = term.op == "read" and term.args[1:] == tensor.indices
        if is_table and term.args[0].data.shape == tuple(shape):
            return np.broadcast_to(elements_of(term.args[0]), shape)
        return np.broadcast_to(evaluate.on_grid(term, tensor.indices, self.knowledge.budget), shape)

    # Inputs and choices

    def input_size(self, key: InputKey, lo: int, default: Term | int, at: Index = ()) -> Term:
        if not integer(default).is_constant:
            raise Inexpressible(f"{key} varies from trip to trip")
        return integer(
            self.valuation.numbers.setdefault(self._key(key, at), integer(default).value)
        )

    def input_tensor(self, key: InputKey, type: Type, shape: Index, at: Index = ()) -> Tensor:
        if not self.is_at_top:
            raise Inexpressible(f"{key} varies from trip to trip")
        sort, extents = domain_of(type)[0], tuple([max(extent.value, 0) for extent in shape])
        if (
            math.prod(filter(None, extents)) * numbers.dtype_of(*domain_of(type)).itemsize
            > evaluate.LARGEST_ARRAY
        ):
            raise TooLarge(f"{key} would take more than {evaluate.LARGEST_ARRAY >> 30} GiB")
        cells = self.valuation.contents(self._key(key, at), type, extents)
        with self.over(shape) as index:
            term = self.read_of(cells.values, sort, index)
            element = Scalar(type, term, self.read_of(cells.poison, BOOL, index))
        return Tensor(tuple(shape), index, element)

    def input_pointer(self, key: InputKey, at: Index = (), is_fresh: bool = False) -> Term:
        number = len(self.memory.allocations) + 1
        if is_fresh:
            return integer((2**10 + number + 2**14 * self.variation.choices) << 32)
        return integer(self.valuation.numbers.setdefault(key, number << 32))

    def _key(self, key: InputKey, at: Index) -> InputKey:
        if not all(ordinal.is_constant for ordinal in at):
            raise Inexpressible(f"{key} varies from trip to trip")
        is_steady = STEADY_CALLS in self.valuation.numbers
        return evolve(key, at=tuple([0 if is_steady else ordinal.value for ordinal in at]))

    def choice(self, kind: str, plain: Term, first: Term, second: Term) -> Term:
        chooser, choices = (kind, self.op), self.variation.choices
        number = self._choosers.setdefault(chooser, sum(k == kind for k, _ in self._choosers))
        self.notes.add("choice")
        if self._executions[chooser] or self.execution:
            self.notes.add("repeated choice")
        turn = total(self.execution) + self._executions[chooser] if choices & ALTERNATING else ZERO
        self._executions[chooser] += 1
        return ((turn + (choices >> number % 3)) % 2).eq(1)

    def order(self) -> Order | None:
        if self.decided(self.choice("order", FALSE, FALSE, FALSE)) is not TRUE:
            return None
        self.reverses = True
        return lambda trips, counts: [n - 1 - trip for trip, n in zip(trips, counts, strict=True)]

    def approximate(self, value: Term, error: Callable[[], Term], is_fixed: bool = True) -> Term:
        """No rounding makes an infinity or a NaN into something else."""
        if not self.variation.noise:
            return value
        bound, place, noise = error(), ZERO, self.variation.noise
        if not is_fixed:
            if noise >= OPPOSED:
                noise = DOWN if self.free_errors >> (noise - OPPOSED) & 1 else UP
            self.free_errors += 1
            spaced = [index * (_SPACING + 2 * n) for n, index in enumerate(self.execution)]
            place = total(spaced) + self.free_errors
        moved = floats.node("jitter", value.sort, (value, bound, place), noise)
        return ite(floats.is_finite(value) & floats.is_finite(bound), moved, value)

    def unstable(self, value: Term, where: Callable[[], Term]) -> Term:
        if not self.variation.noise:
            return value
        zero, nan = [floats.number(number, value.sort) for number in (0.0, math.nan)]
        other = zero if self.variation.noise == DOWN else ite(floats.is_nan(value), zero, nan)
        return ite(where(), other, value)

    def note_exceptional(self, where: Callable[[], Term]) -> None:
        claim = implies(self.context, ~where())
        if mentions_state(claim):
            # Among the conditions, its loop restates it for the actual states.
            self.record(Condition(claim, "possible", "an operand is exceptional", self.op, DOUBT))
        else:
            self._doubts.add(claim)

    @property
    def has_exceptional_operands(self) -> bool:
        is_known = "exceptional operands" in self.notes
        if not (is_known or self._doubts.all_hold(lambda c: self.counterexample_to(c) is None)):
            self.notes.add("exceptional operands")
        return "exceptional operands" in self.notes

    # Loops and memory

    def iterates(self, count: Term) -> bool:
        if not count.is_constant:
            return False
        return count.value <= 1 or (self.is_at_top and not self._summarises)

    @property
    def may_trace(self) -> bool:
        return self.is_at_top and not self.memory.watchers

    def results_of(self, nest: Nest) -> Change:
        try:
            finals = compiled.run_nest(self._doubts.taken_from(nest), self.knowledge.budget)
        except compiled.CheckFailed as failed:
            assert isinstance(failed.reason, Condition)
            raise Broken(failed.reason, failed.trips, self.last_call) from None
        pairs = zip(nest.carried, finals, strict=True)
        tables = {c.result: partial(self.read_of, values, c.result.sort) for c, values in pairs}
        return Substitution({}, tables).__call__

    def keeps_grid(self, descriptor: Descriptor, is_read_only: bool = False) -> bool:
        return is_row_major(descriptor)

    def flat_extent(self, capacity: Term) -> Term:
        return capacity

    def place_buffers(self, descriptors: dict[Parameter, Descriptor]) -> dict[str, Leaf]:
        return buffers.placed(self, self.valuation, descriptors)

    def check_distinct(self, name: str, descriptor: Descriptor) -> None:
        world.check_layout(self, name, is_distinct=buffers.is_distinct(descriptor))

    def embedding_of(self, memref: MemRef, place: Place) -> Embedding | None:
        if place.embedding is not None:
            return place.embedding
        fields = (place.base, *memref.descriptor.fields)
        is_whole = is_alike(memref.element, place.allocation.element)
        if not is_whole or not all(f.is_constant for f in fields):
            return None
        if not place.allocation.capacity.is_constant:
            return None
        key = (place.allocation, *fields)
        if key not in self._inverses:
            self._inverses[key] = buffers.by_table(memref, place, self.read_of)
        return self._inverses[key]


def _uncount_bytes(run: "weakref.ref[ConcreteRun]", size: int) -> None:
    if (alive := run()) is not None:
        alive._bytes_held -= size
