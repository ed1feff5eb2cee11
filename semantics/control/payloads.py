"""Regions that compute one element. Most have no effects, and then need no loop."""

from collections.abc import Callable
from typing import TypeVar

from mlir_prove.ir.types import Type
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.state.store import Frame, UnexpectedWrite
from mlir_prove.semantics.values import Index, Scalar, Tensor

T = TypeVar("T")


def without_effects(run: RunState, compute: Callable[[], T | None]) -> T | None:
    """What `compute` gives; or `None`, with all it did undone, if it writes memory or gives up."""
    start = run.checkpoint()
    frame = Frame(frozenset(start.slots))
    try:
        with run.memory.inside(frame):
            result = compute()
    except UnexpectedWrite as surprise:
        if surprise.frame is not frame:
            raise
        result = None
    if result is None:
        run.restore(start)
    run.memory.slots = start.slots
    return result


def generated(
    run: RunState, shape: Index, type: Type, element: Callable[[Index], Scalar]
) -> Tensor:
    """The tensor of `element(i)`, with any effects in row-major order."""
    pure = without_effects(run, lambda: run.tabulate(shape, element))
    if pure is not None:
        return pure
    blank = run.tabulate(shape, lambda _: run.uninitialised(type))
    filled: list[Tensor] = nested(
        run, shape, [blank], lambda index, now: [run.updated(now[0], index, element(index))]
    )
    return filled[0]
