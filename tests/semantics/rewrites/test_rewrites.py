"""Every op has a rewrite that is proved and a near miss that is refuted."""

import pytest

from mlir_prove.checker import Verdict
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.syntax import parse
from mlir_prove.semantics.interpreter.registry import all_meanings
from tests.semantics.rewrites import (
    complex_cases,
    control_cases,
    linalg_cases,
    llvm_memory_cases,
    llvm_number_cases,
    memref_cases,
    scalar_cases,
    tensor_cases,
    tosa_cases,
    vector_cases,
)
from tests.semantics.verdicts import check_all

MODULES = [scalar_cases, tensor_cases, memref_cases, control_cases, vector_cases, linalg_cases]
MODULES += [complex_cases, tosa_cases, llvm_number_cases, llvm_memory_cases]
CASES = [case for module in MODULES for case in module.CASES]

each_table = pytest.mark.parametrize("table", MODULES, ids=lambda m: m.__name__.split(".")[-1])


def test_every_op_has_a_case():
    built_in = {
        name
        for name, meaning in all_meanings().items()
        if meaning.definition.__module__.startswith("mlir_prove.semantics.")
    }
    assert built_in == {op for case in CASES for op in case.ops}


def test_each_source_has_its_ops_and_differs_from_its_rewrite():
    for case in CASES:
        source = parse(case.source, "source")
        # The reader gives some old ops their new names.
        assert set(case.ops) <= {*case.source.split(), *[op.name for op in source.walk()]}
        assert not same_ir(source, parse(case.right, "rewrite")), case.ops


def other_than(verdict, cases, targets):
    results = check_all([(c.source, target) for c, target in zip(cases, targets, strict=True)])
    return [
        (case.ops, result.verdict, result.reason)
        for case, result in zip(cases, results, strict=True)
        if result.verdict is not verdict
    ]


@each_table
def test_each_rewrite_is_proved(table):
    assert other_than(Verdict.PROVED, table.CASES, [case.right for case in table.CASES]) == []


@each_table
def test_each_near_miss_is_refuted(table):
    assert other_than(Verdict.REFUTED, table.CASES, [case.wrong for case in table.CASES]) == []
