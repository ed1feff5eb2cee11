"""Comparing a rewrite's output with the function that it should be."""

from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.rewrites import apply
from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.verifier import verify


def rewritten(text, *specs):
    module = parse(text, "before.mlir")
    verify(module)
    for spec in specs:
        module = apply(module, spec)
        verify(module)
    return module


def assert_becomes(spec, header, before, after):
    """Both bodies follow `header`, which opens the function."""
    module = rewritten(f"{header} {before} }}", spec)
    assert same_ir(module, parse(f"{header} {after} }}", "after.mlir")), print_op(module)


def assert_stays(spec, header, body):
    assert_becomes(spec, header, body, body)
