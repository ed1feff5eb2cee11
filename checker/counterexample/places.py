"""The few places that a report points at."""

import contextlib
from collections.abc import Iterator
from itertools import chain, islice

from attrs import evolve

from mlir_prove.checker.counterexample import trail
from mlir_prove.checker.counterexample.counterparts import Counterparts
from mlir_prove.checker.counterexample.data import Counterexample, Location, Sides, View
from mlir_prove.checker.counterexample.edits import Edit, Editor
from mlir_prove.checker.counterexample.history import History, history_of
from mlir_prove.checker.counterexample.mends import mends
from mlir_prove.checker.counterexample.suspects import around, first_new, suspects_of
from mlir_prove.checker.counterexample.trail import Trail
from mlir_prove.checker.lowering import uses_pointers
from mlir_prove.checker.observations import observations
from mlir_prove.checker.search.findings import Difference
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.ir.errors import NOWHERE
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import has_trait
from mlir_prove.semantics.budget import Budget, OverBudget
from mlir_prove.semantics.terms.node import TRUE, integer

_MOST_PLACES = 3
_MOST_TRIALS = 120
_SECONDS_FOR_TRIALS = 3

_Place = tuple[Operation, str]


def with_places(
    found: Counterexample, difference: Difference, replayer: Replayer, budget: Budget
) -> Counterexample:
    pair = difference.pair
    # A lowering leaves no op as it was.
    if uses_pointers(pair.target) > uses_pointers(pair.source):
        return found
    inquiry = _Inquiry(found, difference, budget)
    places = chain(inquiry.by_edits(replayer, budget), inquiry.by_trails())
    locations = {(at.file, at.line, at.column, at.op): at for at in found.locations}
    for op, message in places:
        at = Location.of(op, message)
        if op.position is not NOWHERE and len(locations) < _MOST_PLACES:
            locations.setdefault((at.file, at.line, at.column, at.op), at)
    views = found.views if found.views.present() else inquiry.views()
    return evolve(found, locations=tuple(locations.values()), views=views)


class _Inquiry:
    def __init__(self, found: Counterexample, difference: Difference, budget: Budget) -> None:
        self._difference, pair = difference, difference.pair
        self._source = history_of(difference, "source", budget)
        self._target = history_of(difference, "target", budget)
        self._counterparts = Counterparts(pair.source, pair.target)
        self._expected: Trail | None = None
        self._actual: Trail | None = None
        with contextlib.suppress(OverBudget):
            self._follow(found.index)
        fault = difference.fault
        self._ends = [fault.condition.op] if fault else []
        self._ends += [*self._actual.ops[:1], *self._actual.suppliers] if self._actual else []

    def _follow(self, index: tuple[int, ...] | None) -> None:
        seen, source, target = self._difference.observation, self._source, self._target
        if seen is None or source.outcome is None or target.outcome is None:
            return
        for again in observations(self._difference.pair, source.outcome, target.outcome):
            is_it = (again.kind, again.subject, again.failure) == (seen.kind, seen.subject, None)
            if is_it and index is not None and seen.failure is None:
                old, new = [t[[integer(i) for i in index]] for t in (again.expected, again.actual)]
                if target.decided(new.poison) is TRUE:
                    self._actual = trail.of_poison(target, new.poison)
                else:
                    self._actual = trail.of_value(target, source, new.term)
                self._expected = trail.of_value(source, target, old.term)
                return

    # An edit that undoes the difference

    def by_edits(self, replayer: Replayer, budget: Budget) -> Iterator[_Place]:
        """An edit that is taken from the source is shown even if there is no time to try it."""
        rest = self._actual.ops if self._actual else []
        suspects = suspects_of(self._target, [*self._ends, *rest])
        editor = Editor(self._source, self._target, self._counterparts)
        trials = budget.share(1, _SECONDS_FOR_TRIALS)
        edits = chain(editor.from_source(suspects), editor.guessed(suspects))
        failed, where = 0, "on this input" if self._difference.spots is None else "on this element"
        with contextlib.suppress(OverBudget):
            for edit in islice(edits, 0 if self._source.is_slow else _MOST_TRIALS):
                if mends(edit, self._difference, replayer, trials):
                    yield from _said(edit, f"with {edit.remedy}, the sides agree {where}")
                    return
                failed += 1
        near = set(around(self._target, self._ends) or suspects)
        untried = islice(editor.from_source(suspects), failed, None)
        for edit in islice((edit for edit in untried if edit.op in near), 1):
            yield from _said(edit, f"before has {edit.remedy}")

    # Where the trails end

    def by_trails(self) -> Iterator[_Place]:
        """The target's likeliest place, then the source's, then the rest."""
        gap = list(self._gap())
        after, before = list(self._in_target()), list(self._in_source())
        yield from (*gap, *after[:1], *before[: not gap], *after[1:])

    def _gap(self) -> Iterator[_Place]:
        """A write on the source's trail that the target has dropped."""
        gaps, order = self._counterparts.gaps, self._counterparts.target
        writes = [op for op in gaps if op.name in _PLAIN_WRITES]
        made = [*self._expected.ops, *self._expected.suppliers] if self._expected else []
        missed = [op for op in made if op in writes]
        if self._actual and self._actual.ending == "uninitialised":
            number = {op: n for n, op in enumerate(order)}
            maker, reader = [number.get(op, len(order)) for op in (*self._actual.ops, None)[:2]]
            between = [op for op in writes if maker < number.get(gaps[op], len(order)) <= reader]
            missed = between[::-1] or missed
        for op in missed[:1]:
            yield gaps[op], f"after: no '{op.name}' comes before this op"
            yield op, "before: the write that after lacks"

    def _in_target(self) -> Iterator[_Place]:
        found, target = self._actual, self._target
        if self._difference.fault:
            return
        yield from self._idle_views()
        if found and found.ending == "uninitialised":
            yield found.ops[0], "after: the uninitialised contents come from here"
            for reader in found.ops[1:2]:
                yield reader, "after: they reach this op unwritten"
        elif found and found.ending == "poisoned":
            yield found.ops[0], "after: the poison comes from here"
        else:
            yield from _parting(target, self._source, found, "after", "before")

    def _in_source(self) -> Iterator[_Place]:
        if not self._difference.fault:
            yield from _parting(self._source, self._target, self._expected, "before", "after")

    def _idle_views(self) -> Iterator[_Place]:
        """A view that nothing uses has often lost its write."""
        target = self._target
        if not self._actual or self._actual.ending in ("uninitialised", "moved"):
            used = {value for op in target.program.operations for value in op.operands}
            views = [op for op in target.executed if has_trait(op.name, "ViewLike")]
            same = self._counterparts.same
            wanted = {value for op in self._source.program.operations for value in op.operands}
            for op in [op for op in views if used.isdisjoint(op.results)]:
                if op not in same or not wanted.isdisjoint(same[op].results):
                    yield op, "after: nothing is written through this view"
                    return

    def views(self) -> Sides[View]:
        """The first views on the two trails that differ."""
        sides = (
            (self._source, self._target, self._expected),
            (self._target, self._source, self._actual),
        )
        views = [
            own.views.get(op) if (op := _new_view(own, *rest)) else None for own, *rest in sides
        ]
        return Sides(*views) if all(views) else Sides()


_PLAIN_WRITES = ("linalg.fill", "linalg.copy", "memref.copy", "memref.store", "affine.store")


def _said(edit: Edit, evidence: str) -> Iterator[_Place]:
    yield edit.op, f"after: {edit.complaint}; {evidence}"
    if edit.model:
        yield edit.model, "before: its counterpart"


def _new_view(own: History, other: History, found: Trail | None) -> Operation | None:
    """Where a side keeps its own buffers is its own affair."""
    theirs = {(view.buffer, view.sizes, view.covers) for view in other.views.values()}
    near = (
        set(around(own, [*found.ops[:1], *found.suppliers, *found.ops[-1:]]))
        if found
        else own.views
    )
    for op, view in own.views.items():
        is_new = (view.buffer, view.sizes, view.covers) not in theirs
        if is_new and op in near and view.buffer in own.memory.shared and op.name not in _BASES:
            return op
    return None


_BASES = ("memref.extract_strided_metadata",)


def _parting(
    own: History, other: History, found: Trail | None, side: str, other_side: str
) -> Iterator[_Place]:
    view = _new_view(own, other, found)
    if view and _new_view(other, own, None):
        yield view, f"{side}: the first view that {other_side} lacks"
    if found and found.ending == "computed":
        inner = first_new(own.program, other.program, list(found.ops[0].walk())[1:])
        yield found.ops[0], f"{side}: the first value that {other_side} lacks"
        yield from [(inner, f"{side}: the first op in it that {other_side} lacks")] if inner else ()
    elif found:
        yield found.ops[0], f"{side}: the last op that gives the element"
        yield from [(op, f"{side}: it comes through this op") for op in found.ops[1:2]]
    elif op := first_new(own.program, other.program, own.program.operations):
        yield op, f"{side}: the first op that {other_side} lacks"
