"""What ops with blocks, branches or conditional regions have in common."""

from mlir_prove.ir.graphs import passed_on
from mlir_prove.ir.operation import types_of
from mlir_prove.ir.types import Type
from mlir_prove.ir.verifier.rules import Checked, schema_if_read, yields


def check_blocks(op: Checked, exit_name: str, results: tuple[Type, ...]) -> None:
    """Each block of the first region ends in a terminator that passes the right types on."""
    blocks = op.regions[0].blocks
    for block in blocks:
        op.require(block.operations, "has an empty block")
        end = Checked.of(block.operations[-1])
        if not (schema := schema_if_read(end)):
            continue
        end.require("Terminator" in schema.traits, "ends a block but is not a terminator")
        if end.name == exit_name:
            yields(block, results)
        groups = passed_on(end)
        end.same_count("successors", len(end.successors), len(groups))
        for successor, passed in zip(end.successors, groups, strict=True):
            expected = types_of(blocks[successor].arguments)
            end.same_types(f"the arguments of block {successor}", passed, expected)


def check_then_else(op: Checked) -> None:
    op.maps(0, (), types_of(op.results))
    if op.results or op.regions[1].blocks:
        op.maps(1, (), types_of(op.results))
