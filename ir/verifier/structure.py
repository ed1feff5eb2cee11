"""Holds each op against its schema, and then against the checks of its dialect."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from mlir_prove.ir.operation import Block, Operation
from mlir_prove.ir.schema import OpSchema
from mlir_prove.ir.verifier.declared import check_declared
from mlir_prove.ir.verifier.rules import CHECKS, require, schema_if_read


def check_operations(root: Operation) -> None:
    known = []
    for op, parent, block in _with_places(root):
        if schema := schema_if_read(op):
            check_declared(op, schema)
            if parent and block:
                _check_place(op, schema, parent, block)
            known.append(op)
    # Checks come second, since they look at the ops in their regions too.
    for op in known:
        _load_checks(op.name.partition(".")[0])
        for check in CHECKS.get(op.name, ()):
            check(op)


@cache
def _load_checks(dialect: str) -> None:
    if find_spec(module := f"mlir_prove.ir.verifier.dialects.{dialect}"):
        import_module(module)


def _with_places(root: Operation) -> Iterator[tuple[Operation, Operation | None, Block | None]]:
    pending: list[tuple[Operation, Operation | None, Block | None]] = [(root, None, None)]
    while pending:
        place = pending.pop()
        yield place
        op = place[0]
        for region in reversed(op.regions):
            for block in reversed(region.blocks):
                pending.extend((inner, op, block) for inner in reversed(block.operations))


def _check_place(op: Operation, schema: OpSchema, parent: Operation, block: Block) -> None:
    if "Terminator" in schema.traits:
        require(op, op is block.operations[-1], "must be the last op of its block")
    if (schema.parents or schema.parent_trait) and (around := schema_if_read(parent)):
        fits = parent.name in schema.parents or schema.parent_trait in around.traits
        require(op, fits, f"cannot stand directly in '{parent.name}'")
