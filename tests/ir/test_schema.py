"""The generated schemas are MLIR's, and the API answers by name."""

import json

import pytest

from mlir_prove.ir import schema
from mlir_prove.ir.schema.generator.ops import generate
from mlir_prove.ir.schema.generator.records import LLVM
from mlir_prove.ir.schema.sources import SOURCES
from mlir_prove.ir.schema.table import GENERATED, built
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.syntax.formats import Format
from tests.environment import tool
from tests.ir.verifier.samples import function


def generated(dialect, sources):
    tool(LLVM / "bin" / "llvm-tblgen")
    return generate(dialect, sources, LLVM, pytest.fail)


@pytest.mark.parametrize("dialect", SOURCES)
def test_the_committed_facts_are_those_of_release_22(dialect):
    assert generated(dialect, SOURCES[dialect]) == (GENERATED / f"{dialect}.json").read_text()


def test_a_new_dialect_needs_no_code():
    facts = json.loads(generated("mpi", "Dialect/MPI/IR/MPIOps.td"))
    assert len([Format(built("mpi.op", op, facts["enums"])) for op in facts["ops"].values()]) > 5


def test_operands_and_attributes_go_by_name():
    text = function("%a = memref.alloc(%i) : memref<?xi8> %b = arith.cmpi ult, %i, %i : index")
    alloc, compare, _ = parse(text).body.operations[0].body.operations
    assert schema.group_of(alloc, "dynamic_sizes") == alloc.operands
    assert schema.group_of(alloc, "symbolOperands") == ()
    assert schema.attribute_of(alloc, "alignment") is None
    assert schema.cases_of(compare, "predicate") == ("ult",)


def test_traits_and_effects():
    assert schema.schema_of("acme.op") is None
    assert schema.has_trait("arith.addi", "Pure") and not schema.has_trait("arith.divsi", "Pure")
    assert schema.schema_of("memref.store").effects == (("write", "memref"),)
    assert schema.schema_of("linalg.generic").effects is None
