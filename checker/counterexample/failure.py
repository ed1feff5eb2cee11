"""What went wrong in a difference, in words and values."""

import math

import numpy as np
from attrs import evolve

from mlir_prove.checker.counterexample.data import Counterexample, Grid, Location, Row, Sides
from mlir_prove.checker.counterexample.grids import (
    POISON,
    cells_of,
    element_text,
    grid_of,
    grids_of,
    view_of,
)
from mlir_prove.checker.observations import Observation
from mlir_prove.checker.search.comparison import run_of
from mlir_prove.checker.search.findings import Difference
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import FloatType
from mlir_prove.semantics.replay.run import ConcreteRun
from mlir_prove.semantics.replay.valuation import Cells
from mlir_prove.semantics.terms.node import TRUE, Term, integer
from mlir_prove.semantics.values import Tensor, boxed

_NEAR = 64


def first_index(difference: Difference) -> tuple[int, ...] | None:
    where = difference.where
    if where is not None and difference.spots is not None:
        return tuple(map(int, difference.spots[where.argmax()]))
    return None if where is None else tuple(map(int, np.unravel_index(where.argmax(), where.shape)))


def headline(difference: Difference) -> Counterexample:
    """The kind of the failure and the condition that it violates."""
    if difference.fault is not None:
        failure, op = difference.fault.condition.failure, difference.fault.condition.op
        point = f", in iteration {list(difference.fault.point)}" if difference.fault.point else ""
        return Counterexample(
            "undefined-behaviour",
            f"new undefined behaviour: {failure} ('{op.name}', line {op.position.line})",
            locations=(Location.of(op, f"{failure}{point}"),),
        )
    seen, index = difference.observation, first_index(difference)
    assert seen is not None
    before, after = run_of(difference.source), run_of(difference.target)
    kind: str = seen.kind
    if seen.failure is not None:
        says = seen.failure
    elif index is not None:
        is_poison = after.decided(seen.actual[_terms(index)].poison) is TRUE
        says = "is poison" if is_poison else "differs"
        kind = "poison" if is_poison and kind == "value" else kind
    elif after.decided(seen.actual.broken) is TRUE:
        says, kind = "is poison as a whole", "poison" if kind == "value" else kind
    else:
        says = f"has shape {_shape(after, seen.actual)}, not {_shape(before, seen.expected)}"
        kind = "shape" if kind == "value" else kind
    reason = f"{seen.subject} {says}" + (f" at {list(index)}" if index else "")
    count = 0 if difference.where is None else int(difference.where.sum())
    count = count if difference.spots is None else 1
    return Counterexample(kind, reason, subject=seen.subject, index=index, differing=count)


def _terms(index: tuple[int, ...]) -> list[Term]:
    return [integer(i) for i in index]


def _shape(run: ConcreteRun, tensor: Tensor) -> list[int]:
    return [run.decided(extent).value for extent in tensor.shape]


def with_values(found: Counterexample, difference: Difference) -> Counterexample:
    seen = difference.observation
    if seen is None or seen.failure is not None:
        return found
    before, after = run_of(difference.source), run_of(difference.target)
    if before.is_deferred(seen.expected) or after.is_deferred(seen.actual):
        return _with_one_value(found, difference, seen)
    old, type = cells_of(before, seen.expected), seen.expected.element.type
    if after.decided(seen.actual.broken) is TRUE:
        whole = Cells(np.asarray(0), np.asarray(True))
        return evolve(found, values=Sides(grid_of(old, type), grid_of(whole, type)))
    new = cells_of(after, seen.actual)
    if found.index is None:
        return evolve(found, values=Sides(grid_of(old, type), grid_of(new, type)))
    texts = [element_text(cells, found.index, type) for cells in (old, new)]
    notes = []
    if isinstance(type, FloatType) and POISON not in texts:
        notes = _float_notes(float(old.values[found.index]), float(new.values[found.index]), type)
    return evolve(
        found,
        values=Sides(*grids_of([old, new], type, found.index, difference.where)),
        elements=Sides(*texts),
        notes=(*found.notes, *notes),
    )


def _with_one_value(
    found: Counterexample, difference: Difference, seen: Observation
) -> Counterexample:
    """The tensors are too costly to compute whole."""
    if found.index is None or difference.spots is None:
        return found
    type, shape = seen.expected.element.type, _shape(run_of(difference.source), seen.expected)
    sides = (difference.source, seen.expected), (difference.target, seen.actual)
    cells = [cells_of(run_of(side), boxed(tensor[_terms(found.index)])) for side, tensor in sides]
    texts = [element_text(cell, (), type) for cell in cells]
    rows = [Row(found.index, (text,), (0,)) for text in texts]
    grids = [Grid(tuple(shape), (row,), math.prod(shape) - 1) for row in rows]
    note = f"{seen.subject} is too costly to compute whole, so only a few elements were compared"
    return evolve(found, values=Sides(*grids), elements=Sides(*texts), notes=(*found.notes, note))


def _float_notes(old: float, new: float, type: FloatType) -> list[str]:
    layout = FORMATS[type.name]
    first, second = layout.encode(old), layout.encode(new)
    bits = " and ".join([f"0x{n:0{layout.width // 4}X}" for n in (first, second)])
    if old == new:
        return [f"the two are zeros of opposite signs (bits {bits})"]
    if np.isfinite([old, new]).all() and (steps := abs(first - second)) <= min(
        _NEAR, 2 ** (layout.mantissa_bits // 4)
    ):
        return [
            f"the two are {steps} unit{'s' * (steps > 1)} in the last place apart (bits {bits})"
        ]
    return []


def with_views(found: Counterexample, difference: Difference) -> Counterexample:
    seen = difference.observation
    # An argument has the same descriptor on both sides, which the inputs show.
    if seen is None or seen.kind == "memory":
        return found
    views = [
        view_of(run_of(outcome), seen.subject, memref, found.index)
        if memref and memref.places
        else None
        for outcome, memref in zip((difference.source, difference.target), seen.views, strict=True)
    ]
    return evolve(found, views=Sides(*views))
