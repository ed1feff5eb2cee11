"""Trying edits of the target on the witness, to find one with which the sides agree."""

import contextlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from attrs import evolve

from mlir_prove.checker.counterexample.edits import Edit, Editor
from mlir_prove.checker.counterexample.inquiry import Inquiry, Lead
from mlir_prove.checker.counterexample.suspects import around, feeders, suspects_of
from mlir_prove.checker.search.findings import Agreement, Difference
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.verifier.dominance import check_dominance
from mlir_prove.ir.verifier.structure import check_operations
from mlir_prove.semantics.budget import Budget, OverBudget
from mlir_prove.semantics.errors import Inexpressible, TooLarge, Unsupported
from mlir_prove.semantics.state.program import Program

_MOST_TRIALS = 120


def by_edits(inquiry: Inquiry, replayer: Replayer, budget: Budget) -> Iterator[Lead]:
    """An edit that is taken from the source is shown even if there is no time to try it."""
    target, trail, difference = inquiry.after.history, inquiry.after.trail, inquiry.difference
    suspects = suspects_of(target, [*inquiry.nearest, *(trail.ops if trail else ())])
    editor = Editor(inquiry.before.history, target, inquiry.counterparts)
    failed: list[Edit] = []

    def first_mend(edits: Iterable[Edit]) -> Edit | None:
        with contextlib.suppress(OverBudget):
            for edit in islice(edits, 0 if target.is_slow else _MOST_TRIALS):
                if _mends(edit, difference, replayer, budget):
                    return edit
                failed.append(edit)
        return None

    if mend := first_mend(chain(editor.from_source(suspects), editor.guessed(suspects))):
        agree = f"the sides agree on this {'input' if difference.spots is None else 'element'}"
        yield from _said(mend, f"with {mend.remedy}, {agree}")
        # A wrong number may be the work of an earlier op.
        earlier = [
            op for op in feeders(target, mend.replaced) if op not in inquiry.counterparts.same
        ]
        if other := first_mend(editor.guessed(earlier)):
            yield from _said(other, f"with {other.remedy}, {agree} too")
        return
    near = {*around(target, inquiry.nearest)} or {*suspects}
    untried = islice(editor.from_source(suspects), len(failed), None)
    if lead := next((edit for edit in untried if edit.op in near), None):
        yield from _said(lead, f"before has {lead.remedy}")


def _said(edit: Edit, evidence: str) -> Iterator[Lead]:
    yield edit.op, f"after: {edit.complaint}; {evidence}"
    if edit.model:
        yield edit.model, "before: its counterpart"


def _edited(op: Operation, edit: Edit) -> list[Operation]:
    if op is edit.op:
        return edit.new

    def block(old: Block) -> Block:
        return Block(old.arguments, tuple([n for op in old.operations for n in _edited(op, edit)]))

    if edit.op not in op.walk():
        return [op]
    return [evolve(op, regions=tuple([Region(tuple(map(block, r.blocks))) for r in op.regions]))]


def _program(target: Program, edit: Edit) -> Program:
    """Raises `InvalidIR` if the edit does not suit its place."""
    (home,) = [symbol for symbol in target.used if edit.op in symbol.walk()]
    (edited,) = _edited(home, edit)
    check_dominance(edited)
    check_operations(edited)
    symbols = {edited.string("sym_name"): edited}
    return Program(edited if home is target.function else target.function, target.symbols | symbols)


def _mends(edit: Edit, difference: Difference, replayer: Replayer, budget: Budget) -> bool:
    valuation = difference.valuation.copy()
    try:
        trial = replayer.with_target(_program(difference.pair.target, edit))
        if difference.observation and difference.spots is not None:
            trial.spots[difference.observation.subject] = difference.spots
        found = trial.against(difference.source, valuation, budget, difference.variation.choices)
    except (Inexpressible, TooLarge, Unsupported, InvalidIR):
        return False
    return isinstance(found, Agreement) and not (found.is_trivial and found.excuses)
