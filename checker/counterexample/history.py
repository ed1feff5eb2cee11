"""A concrete run that remembers, of each element, the op that made it and what that read."""

import contextlib
import math
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np
from attrs import evolve

from mlir_prove.checker.counterexample.data import View
from mlir_prove.checker.counterexample.grids import view_of
from mlir_prove.checker.outcome import Outcome, execute
from mlir_prove.checker.search.findings import Difference
from mlir_prove.ir.llvm.layout import is_llvm_type
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import I1, INDEX, Type
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.concrete.cost import MANY_ELEMENTS
from mlir_prove.semantics.control.repetition import ENDLESS
from mlir_prove.semantics.errors import TooLarge
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.replay.run import Broken, ConcreteRun, Variation
from mlir_prove.semantics.state.context import Side
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.binders import BINDERS, open_exists, open_fold
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import BOOL, FALSE, INT, TRUE, Term, integer, make, walk
from mlir_prove.semantics.terms.substitution import at, substitute
from mlir_prove.semantics.values import AnyValue, Index, Leaf, Scalar, Tensor
from mlir_prove.semantics.values.memrefs import MemRef

# Beyond so many executed ops, each loop is remembered as one.
_ITERATED_STEPS = 1000
_MOST_BYTES = 2**30


class Record(arrays.Computed):
    """What `op` made: `term` at each value of `indices`. Uninitialised contents have no term."""

    def __init__(self, values: Array, op: Operation, term: Term | None, indices: Index) -> None:
        super().__init__(values)
        self.op, self.term, self.indices = op, term, indices
        self.bounds = (0, 0)
        earlier = [] if term is None else records_in(term)
        self.depth: int = 1 + max([record.depth for record in earlier], default=0)
        if term is not None and term.sort == INT:
            self.bounds = int(values.min()), int(values.max())

    def element(self, index: Sequence[int], sort: str) -> Term:
        """It stays a read, so that what uses the element still knows where it is from."""
        table = arrays.table(self, sort, *self.bounds)
        return make("read", sort, (table, *map(integer, index)), None, *self.bounds)

    @cached_property
    def outline(self) -> Hashable:
        """Equal for the same elements in the same order, whatever the shape."""
        values = np.ascontiguousarray(self.values)
        if values.dtype == object:
            return values.size, hash(tuple(values.flat))
        return values.size, crc32(values.view(np.uint8).data)


def records_in(term: Term) -> list[Record]:
    tables = [
        t for part in walk([term]) for t in (part.data.reads if part.op in BINDERS else [part])
    ]
    return [table.data for table in tables if isinstance(table.data, Record)]


class Element(NamedTuple):
    record: Record
    at: tuple[int, ...]

    @property
    def value(self) -> object:
        return self.record.values[self.at]


class History(ConcreteRun):
    """Indices and truths that are no part of a tensor are plain constants, and have no record.

    `outcome` is `None` if the run breaks a condition. `views` has the first memref of each op.
    """

    def __init__(
        self, difference: Difference, side: Side, budget: Budget, summarises: bool
    ) -> None:
        like, pair = difference.source.run, difference.pair
        program = pair.source if side == "source" else pair.target
        knowledge = Knowledge(like.knowledge.solver, budget)
        variation = difference.variation if side == "target" else Variation()
        valuation = difference.valuation.copy()
        super().__init__(program, side, like.modelling, knowledge, valuation, variation, summarises)
        self.records: list[Record] = []
        self.views: dict[Operation, View] = {}
        self.executed: dict[Operation, None] = {}
        self.numbers: dict[Value, Term | None] = {}
        self.extents: dict[Value, set[int]] = {}
        self.outcome: Outcome | None = None
        self.observer = self._observe
        # With records of fills and moves, no reduction of a large run would be in the memo.
        self._is_coarse, self._bytes = like.is_slow, 0

    def _observe(self, run: Run, op: Operation, results: list[AnyValue]) -> list[AnyValue]:
        for value, result in zip(op.results, results, strict=True):
            if isinstance(result, Scalar):
                number = result.term if result.term.is_constant else None
                if self.numbers.setdefault(value, number) is not number:
                    self.numbers[value] = None
            elif isinstance(result, Tensor | MemRef):
                self.extents.setdefault(value, set()).update([n.hi for n in result.shape])
            # The base of a pointer is no view that the source could have.
            is_view = isinstance(result, MemRef) and not is_llvm_type(value.type)
            if is_view and op not in self.views and not (self.scope or self.is_in_adapter):
                assert isinstance(result, MemRef)
                self.views[op] = view_of(self, value.name, result)
        return results

    def execute(self, op: Operation) -> None:
        self.executed[op] = None
        super().execute(op)

    @cached_property
    def makers(self) -> dict[Value, Operation]:
        return {value: op for op in self.program.operations for value in op.results}

    @cached_property
    def outlines(self) -> set[Hashable]:
        return {record.outline for record in self.records}

    def steady_number(self, value: Value) -> int | None:
        """An index that has been the same all along."""
        if value in self.program.function.body.arguments and value in self.values:
            given = self.values[value]
            return self.decided(given.term).value if isinstance(given, Scalar) else None
        return None if (number := self.numbers.get(value)) is None else number.value

    def extents_of(self, value: Value) -> set[int]:
        """Those of any axis at any time. In a summarised loop, the most that they can be."""
        last = self.values.get(value)
        own = [extent.hi for extent in last.shape] if isinstance(last, Tensor | MemRef) else []
        return {*own, *self.extents.get(value, ())}

    def _recorded(self, values: Array, term: Term | None, indices: Index) -> Term:
        self._bytes += values.nbytes
        if self._bytes > _MOST_BYTES:
            raise TooLarge("the history of the run is too large")
        self.records.append(record := Record(values, self.op, term, indices))
        sort = BOOL if term is None else term.sort
        return arrays.read(arrays.table(record, sort, *record.bounds), indices)

    def stored(self, term: Term, indices: Index) -> Term:
        if self.defers(term, indices):
            return term
        is_vast = (
            math.prod([index.hi + 1 for index in indices if index in term.free]) > MANY_ELEMENTS
        )
        is_move = term.sort != BOOL and not self.computes(term, indices)
        if term is FALSE or (is_move and (self._is_coarse or is_vast)):
            return super().stored(term, indices)
        values = self.values_of(term, indices)
        if term.sort == BOOL and not values.any():
            return FALSE
        return self._recorded(values, term, indices)

    def materialised(self, tensor: Tensor) -> Tensor:
        element = tensor.element
        # The bookkeeping of memory is in truths, which must stay constants.
        is_plain = element.type in (I1, INDEX) and not element.term.free
        if is_plain and self.is_at_top and (not element.poison.free or element.poison is TRUE):
            return evolve(
                tensor, element=element.mapped(self.decided), broken=self.decided(tensor.broken)
            )
        return super().materialised(tensor)

    def with_faults(self, result: Leaf) -> Leaf:
        if not isinstance(result, Scalar) or result.type in (I1, INDEX):
            return super().with_faults(result)
        result = Run.with_faults(self, result)
        assert isinstance(result, Scalar)
        if not self.is_at_top:
            return result
        if not self.op.operands:
            return result.mapped(self.decided)
        return result.mapped(lambda term: self.stored(term, ()))

    def updated(self, tensor: Tensor, index: Index, element: Scalar, where: Term = TRUE) -> Tensor:
        if self.is_at_top and not self.is_large:
            return Run.updated(self, tensor, index, element, where)
        return super().updated(tensor, index, element, where)

    def input_tensor(self, key: InputKey, type: Type, shape: Index, at: Index = ()) -> Tensor:
        """What is computed of a plain constant would be one too, and pass for a copy."""
        return self.materialised(super().input_tensor(key, type, shape, at))

    def uninitialised(self, type: Type) -> Scalar:
        blank = super().uninitialised(type)
        return evolve(blank, poison=self._recorded(np.asarray(True), None, ()))

    # Reading the history

    def elements_in(self, term: Term) -> Iterator[Element]:
        """The recorded elements that a term with no indices reads on its way."""
        pending: list[Iterator[Term]] = [iter([term])]
        seen: set[Term] = set()
        while pending:
            part = next(pending[-1], None)
            if part is None:
                pending.pop()
            elif part not in seen and part.args:
                self.knowledge.budget.check()
                seen.add(part)
                pending.append(self._parts(part))
                if (element := self._element(part)) is not None:
                    yield element

    def _parts(self, term: Term) -> Iterator[Term]:
        if term.op == "ite" and not term.args[0].free:
            yield term.args[1 if self.decided(term.args[0]) is TRUE else 2]
            yield term.args[0]
        elif term.op == "fold" and not term.args[0].free:
            loop = open_fold(term)
            yield from (state.initial for state in loop.states)
            for trip in map(integer, range(self.decided(loop.count).value)):
                yield from (substitute(s.step, at([loop.counter], [trip])) for s in loop.states)
        elif term.op == "exists" and not term.args[0].free:
            trips = range(self.decided(term.args[0]).value)
            yield from (open_exists(term, integer(trip)) for trip in trips)
        else:
            yield from term.args

    def _element(self, term: Term) -> Element | None:
        record = term.args[0].data if term.op == "read" and not term.free else None
        if not isinstance(record, Record):
            return None
        index = [self.decided(i).value for i in term.args[1:]]
        nearest = [min(max(i, 0), n - 1) for i, n in zip(index, record.shape, strict=True)]
        return Element(record, tuple(nearest))

    def formula(self, element: Element) -> Term | None:
        record = element.record
        index = [integer(i) for i in element.at]
        return None if record.term is None else substitute(record.term, at(record.indices, index))

    def branch_of(self, term: Term) -> Term:
        """The branch that `term` takes, which is a read or a constant if nothing is computed."""
        while term.op == "ite":
            term = term.args[1 if self.decided(term.args[0]) is TRUE else 2]
        return term

    def moves_of(self, element: Element) -> list[Element]:
        """`element`, then each that it is a mere copy of, back to the first."""
        moves = [element]
        while (term := self.formula(moves[-1])) is not None:
            if (earlier := self._element(self.branch_of(term))) is None:
                break
            moves.append(earlier)
        return moves


def history_of(difference: Difference, side: Side, budget: Budget) -> History:
    fault = difference.fault
    is_endless = side == "target" and fault is not None and fault.condition.failure == ENDLESS
    for summarises in (False, True)[difference.valuation.probes :]:
        run = History(difference, side, budget, summarises)
        if is_endless or not summarises:
            run.steps_left = _ITERATED_STEPS + 4 * len(run.program.operations)
        try:
            with contextlib.suppress(Broken):
                run.outcome = execute(run, difference.pair)
            break
        except TooLarge:
            # Each trip has records of its own, so an endless loop never seems to repeat.
            if is_endless:
                break
            if summarises:
                raise
    return run
