"""Every op has a rewrite that is proved and a near miss that is refuted."""

import pytest

from checker import Verdict, check
from ir.equivalence import same_ir
from ir.syntax import parse
from semantics.registry import all_meanings
from tests.semantics.rewrites import (
    control_cases,
    linalg_cases,
    memref_cases,
    scalar_cases,
    tensor_cases,
    vector_cases,
)

MODULES = [scalar_cases, tensor_cases, memref_cases, control_cases, vector_cases, linalg_cases]
CASES = [case for module in MODULES for case in module.CASES]

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.ops[0])


def test_every_op_has_a_case():
    built_in = {
        name
        for name, meaning in all_meanings().items()
        if meaning.definition.__module__.startswith("semantics.")
    }
    assert built_in == {op for case in CASES for op in case.ops}


@each_case
def test_the_rewrite_is_proved(case):
    source = parse(case.source, "source")
    # The reader gives some old ops their new names.
    assert set(case.ops) <= {*case.source.split(), *[op.name for op in source.walk()]}
    assert not same_ir(source, parse(case.right, "rewrite"))
    (result,) = check(case.source, case.right, function="f", timeout=120)
    assert result.verdict is Verdict.PROVED, (result.reason, result.limits)


@each_case
def test_the_near_miss_is_refuted(case):
    (result,) = check(case.source, case.wrong, function="f", timeout=120)
    assert result.verdict is Verdict.REFUTED, (result.reason, result.limits)
