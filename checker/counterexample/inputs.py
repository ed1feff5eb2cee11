"""The inputs of a difference, as the functions find them on entry."""

import math

import numpy as np
from attrs import frozen

from mlir_prove.checker.counterexample.data import Buffer, Input, View
from mlir_prove.checker.counterexample.grids import (
    MOST_ADDRESSES,
    cells_of,
    element_text,
    grid_of,
    view_of,
)
from mlir_prove.checker.observations import contents_of
from mlir_prove.checker.search.findings import Difference
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I64, FloatType, Type
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.interpreter.entry import enter
from mlir_prove.semantics.kernels.numbers import float_dtype
from mlir_prove.semantics.replay.run import ConcreteRun
from mlir_prove.semantics.replay.valuation import Cells
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.values import element_of
from mlir_prove.semantics.values.memrefs import MemRef


@frozen(eq=False)
class Given:
    """One input. `memory` is the whole allocation of a memref that is not alone and dense in it."""

    name: str
    type: Type
    cells: Cells
    view: View | None = None
    memory: Cells | None = None
    is_out: bool = False

    @property
    def element(self) -> Type:
        return element_of(self.type)


def _fresh_target_run(difference: Difference) -> ConcreteRun:
    model = difference.source.run
    return ConcreteRun(
        difference.pair.target,
        "target",
        model.modelling,
        Knowledge(model.knowledge.solver, Budget(math.inf)),
        difference.valuation,
        difference.variation,
    )


def givens_of(difference: Difference) -> list[Given]:
    """The arguments in order, then globals, then what external functions give."""
    pair, found = difference.pair, []
    # The target has every parameter of the source, and a layout for each that it bufferized.
    run = _fresh_target_run(difference)
    values = enter(run, pair.target_parameters)
    declared = {parameter.name: parameter.type for parameter in pair.source_parameters}
    for parameter in pair.target_parameters:
        name, value, view, memory = parameter.name, values[parameter.name], None, None
        if isinstance(value, MemRef):
            view, allocation = view_of(run, name, value), value.places[0].allocation
            if allocation.grid is None:
                memory = cells_of(run, run.memory[allocation.slot])
        cells, type = cells_of(run, contents_of(run, value)), declared.get(name, parameter.type)
        if view is None or memory is None:
            cells = _as_drawn(cells, difference, InputKey(name))
        else:
            memory = _as_drawn(memory, difference, InputKey(view.buffer, "memory"))
        found.append(Given(name, type, cells, view, memory, parameter.role == "out"))
    for key, cells in difference.valuation.cells.items():
        if key.name not in values:
            found.append(Given(str(key), _type_of(cells), cells))
    return found


def _as_drawn(cells: Cells, difference: Difference, key: InputKey) -> Cells:
    """With their period, if they are the very elements that were drawn."""
    drawn = difference.valuation.cells.get(key)
    is_same = drawn and drawn.values.shape == cells.values.shape
    is_same = drawn and is_same and np.may_share_memory(drawn.values, cells.values)
    return drawn if drawn and is_same else cells


def _type_of(cells: Cells) -> Type:
    dtype = cells.values.dtype
    if dtype.kind in "iO":
        return I64
    # Any other sort loads a library that is slow to start.
    sorts = ("f32", "f64", "f16", *FORMATS)
    return next(FloatType(sort) for sort in sorts if float_dtype(sort) == dtype)


def shown(given: Given) -> Input:
    is_declared = not given.name.startswith("@") or given.view is not None
    type = print_type(given.type) if is_declared else ""
    return Input(given.name, type, grid_of(given.cells, given.element), given.view)


def buffers_of(givens: list[Given]) -> tuple[Buffer, ...]:
    found = {}
    for given in givens:
        if given.view is not None:
            whole = given.memory or given.cells
            poison = np.broadcast_to(whole.poison, whole.values.shape)
            first = Cells(whole.values.flat[:MOST_ADDRESSES], poison.flat[:MOST_ADDRESSES])
            texts = [element_text(first, (n,), given.element) for n in range(first.values.size)]
            found[given.view.buffer] = Buffer(given.view.buffer, whole.values.size, tuple(texts))
    return tuple(found.values())


def aliased(givens: list[Given]) -> list[list[str]]:
    """The groups of inputs that share an allocation."""
    groups: dict[str, list[str]] = {}
    for given in givens:
        if given.view is not None:
            groups.setdefault(given.view.buffer, []).append(given.name)
    return [names for names in groups.values() if len(names) > 1]
