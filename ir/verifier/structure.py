"""Holds each op against its schema, and then against the checks of its dialect."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from mlir_prove.ir.operation import Block, Operation
from mlir_prove.ir.schema import OpSchema
from mlir_prove.ir.verifier.declared import check_declared
from mlir_prove.ir.verifier.rules import CHECKS, Checked, schema_if_read


def check_operations(root: Operation) -> None:
    known = []
    places: dict[Operation, tuple[Operation, Block]] = {}
    for op in root.walk():
        for block in (block for region in op.regions for block in region.blocks):
            places.update(dict.fromkeys(block.operations, (op, block)))
        if schema := schema_if_read(op):
            known.append(Checked.of(op))
            check_declared(known[-1], schema)
            if op in places:
                _check_place(op, schema, *places[op])
    # Checks come second, since they look at the ops in their regions too.
    for op in known:
        _load_checks(op.name.partition(".")[0])
        for check in CHECKS.get(op.name, ()):
            check(op)


@cache
def _load_checks(dialect: str) -> None:
    if find_spec(module := f"mlir_prove.ir.verifier.dialects.{dialect}"):
        import_module(module)


def _check_place(op: Operation, schema: OpSchema, parent: Operation, block: Block) -> None:
    if "Terminator" in schema.traits:
        op.require(op is block.operations[-1], "must be the last op of its block")
    if (schema.parents or schema.parent_trait) and (around := schema_if_read(parent)):
        fits = parent.name in schema.parents or schema.parent_trait in around.traits
        op.require(fits, f"cannot stand directly in '{parent.name}'")
