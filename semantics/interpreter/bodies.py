"""Running the body of a loop op."""

from collections.abc import Sequence
from typing import Any

from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.allocation import stack_frame
from mlir_prove.semantics.values import AnyValue


def run_trip(run: Run, arguments: Sequence[AnyValue]) -> list[Any]:
    """Runs the body of the current loop once. It is an allocation scope."""
    with stack_frame(run):
        return run.block(run.op.body, arguments)
