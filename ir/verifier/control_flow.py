"""What ops with blocks, branches or conditional regions have in common."""

from mlir_prove.ir.graphs import passed_on
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import Type
from mlir_prove.ir.verifier.rules import (
    block_of,
    require,
    same_count,
    same_types,
    schema_if_read,
    types_of,
    yields,
)


def check_blocks(op: Operation, exit_name: str, results: tuple[Type, ...]) -> None:
    """Each block of the first region ends in a terminator that passes the right types on."""
    blocks = op.regions[0].blocks
    for block in blocks:
        require(op, block.operations, "has an empty block")
        end = block.operations[-1]
        if not (schema := schema_if_read(end)):
            continue
        require(end, "Terminator" in schema.traits, "ends a block but is not a terminator")
        if end.name == exit_name:
            yields(block, results)
        groups = passed_on(end)
        same_count(end, "successors", len(end.successors), len(groups))
        for successor, passed in zip(end.successors, groups, strict=True):
            expected = types_of(blocks[successor].arguments)
            same_types(end, f"the arguments of block {successor}", passed, expected)


def check_then_else(op: Operation) -> None:
    yields(block_of(op, 0), types_of(op.results))
    if op.results or op.regions[1].blocks:
        yields(block_of(op, 1), types_of(op.results))
