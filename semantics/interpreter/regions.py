"""Running a region, which most often is one block."""

from typing import Any

from mlir_prove.ir.operation import UNREACHABLE, Block, Operation, Region, Value
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.values import AnyValue


def run_region(run: Run, region: Region, arguments: list[AnyValue]) -> list[Any]:
    """Gives the operands of the terminator that leaves the region."""
    end = region.blocks[0].operations[-1]
    if len(region.blocks) == 1 and not end.successors and end.name != UNREACHABLE:
        if run.is_replaying and run.observer is None:
            return _run_dropping_dead_values(run, region.blocks[0], arguments)
        return run.block(region.blocks[0], arguments)
    # Loading this on first use keeps start-up short.
    from mlir_prove.semantics.interpreter.graphs import run_graph

    return run_graph(run, region, arguments)


def _run_dropping_dead_values(run: Run, block: Block, arguments: list[AnyValue]) -> list[Any]:
    """Lets go of each result after its last use, since a concrete one holds a whole array."""
    last_user = {v: op for op in block.operations for inner in op.walk() for v in inner.operands}
    expiring: dict[Operation, list[Value]] = {}
    for op in block.operations:
        for result in op.results:
            expiring.setdefault(last_user.get(result, op), []).append(result)
    run.values.update(zip(block.arguments, arguments, strict=True))
    for op in block.operations[:-1]:
        run.execute(op)
        for value in expiring.get(op, ()):
            del run.values[value]
    return run.operands(block.operations[-1].operands)
