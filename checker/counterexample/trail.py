"""Following a differing element back through the ops that made it, to where the sides part."""

from collections.abc import Iterable
from itertools import islice, takewhile
from typing import Literal, NamedTuple

import numpy as np

from mlir_prove.checker.counterexample.history import Element, History, Record, records_in
from mlir_prove.ir.operation import FUNCTIONS, Operation
from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.terms.node import Term

_MOST_OPERANDS = 300
_SUPPLIED = 8
# Among more values, a wrong one is often found by chance. Large tensors are then matched whole.
_MOST_VALUES = 2**20
_SMALL_TENSOR = 2**8

Ending = Literal["computed", "moved", "uninitialised", "poisoned"]


class Trail(NamedTuple):
    """`ops` start with the one at which the trail ends, and lead to the output.

    That op has `computed` a new value of known ones, or `moved` a known one, or made the poison.
    `suppliers` wrote what it read.
    """

    ending: Ending
    ops: list[Operation]
    suppliers: list[Operation]


def _bits(values: Array) -> Array:
    if values.dtype.kind in "iubO":
        return numbers.low_64_bits(values).astype(np.int64, copy=False).reshape(-1)
    with np.errstate(invalid="ignore"):  # Widening a signalling NaN warns.
        return np.asarray(values, np.float64).reshape(-1).view(np.int64)


class _Known:
    """The values that the other side has too."""

    def __init__(self, other: History) -> None:
        self._outlines = other.outlines
        data = [r for r in other.records if r.values.dtype != bool]
        if sum(record.values.size for record in data) > _MOST_VALUES:
            data = [record for record in data if record.values.size <= _SMALL_TENSOR]
        self._values = np.sort(np.concatenate([np.zeros(1, int), *[_bits(r.values) for r in data]]))

    def has_whole(self, record: Record) -> bool:
        return record.outline in self._outlines

    def has(self, element: Element) -> bool:
        values = element.record.values
        if self.has_whole(element.record):
            return True
        bits = _bits(np.asarray(element.value, values.dtype))
        nearest = self._values.take(np.searchsorted(self._values, bits), mode="clip")
        return bool((nearest == bits).all())


def _ops(path: Iterable[Element]) -> list[Operation]:
    """What the caller reads on return is laid to the terminator."""
    ops = dict.fromkeys([element.record.op for element in reversed(list(path))])
    return [op for op in ops if op.name not in (*FUNCTIONS, "func.return")]


def of_poison(run: History, poison: Term) -> Trail | None:
    path: list[Element] = []
    term: Term | None = poison
    while term is not None:
        flags = (e for e in run.elements_in(term) if e.record.values.dtype == bool and e.value)
        if (earlier := next(flags, None)) is None:
            break
        path.append(earlier)
        term = run.formula(earlier)
    ops = _ops(path)
    return Trail("poisoned" if term is not None else "uninitialised", ops, []) if ops else None


def of_value(run: History, other: History, value: Term) -> Trail | None:
    known, path, term = _Known(other), list[Element](), value
    while moves := _new_operand(run, known, term, path[-1].record.op if path else None):
        path += moves
        formula = run.formula(moves[-1])
        assert formula is not None
        term = formula
    operands = [run.moves_of(element) for element in islice(run.elements_in(term), _SUPPLIED)]
    if not _ops(path):
        # The latest write is the likeliest to have missed, or to have come from the wrong place.
        ops = _ops(operands[0])[::-1] if operands else []
        return Trail("moved", ops, []) if ops else None
    # A padding, say, makes a wrong tensor of right values.
    twins = {(r.op.name, r.shape) for r in other.records if r.outline not in run.outlines}
    supplied = [element for moves in operands for element in moves]
    new = [takewhile(lambda move: not known.has_whole(move.record), moves) for moves in operands]
    misplaced = [e for moves in new for e in moves if (e.record.op.name, e.record.shape) in twins]
    earliest = sorted(misplaced, key=lambda element: element.record.depth)[:1]
    return Trail("computed", _ops([*path, *earliest]), _ops(supplied))


def _new_operand(
    run: History, known: _Known, term: Term, user: Operation | None
) -> list[Element] | None:
    """An operand that was computed to a value which the other side lacks, and its moves.

    That with the longest history is preferred, as a fusion drops short ones. The op's own earlier
    results come last: a tiled sum has parts that the whole one lacks.
    """

    def rank(record: Record) -> tuple[bool, int]:
        return record.op is not user, record.depth

    hopeful = {r for r in records_in(term) if r.values.dtype != bool and not known.has_whole(r)}
    best = None
    for element in islice(run.elements_in(term), _MOST_OPERANDS * bool(hopeful)):
        if element.record not in hopeful or known.has(element):
            continue
        moves = run.moves_of(element)
        formula = run.formula(moves[-1])
        taken = None if formula is None else run.branch_of(formula)
        is_shared = any(known.has_whole(move.record) for move in moves)
        if taken is not None and taken.op not in ("read", "const") and not is_shared:
            best = moves
            hopeful = {record for record in hopeful if rank(record) > rank(element.record)}
            if not hopeful:
                break
    return best
