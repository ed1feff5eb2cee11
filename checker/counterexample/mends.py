"""Trying edits of the target on the witness, to find one with which the sides agree."""

from attrs import evolve

from mlir_prove.checker.counterexample.edits import Edit
from mlir_prove.checker.search.findings import Agreement, Difference
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.verifier.dominance import check_dominance
from mlir_prove.ir.verifier.structure import check_operations
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.errors import Inexpressible, TooLarge, Unsupported
from mlir_prove.semantics.state.program import Program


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


def mends(edit: Edit, difference: Difference, replayer: Replayer, budget: Budget) -> bool:
    old = difference.valuation
    valuation = evolve(old, numbers=dict(old.numbers), cells=dict(old.cells))
    try:
        trial = replayer.with_target(_program(difference.pair.target, edit))
        if difference.observation and difference.spots is not None:
            trial.spots[difference.observation.subject] = difference.spots
        found = trial.against(difference.source, valuation, budget, difference.variation.choices)
    except (Inexpressible, TooLarge, Unsupported, InvalidIR):
        return False
    return isinstance(found, Agreement) and not (found.is_trivial and found.excuses)
