"""Asks Z3 and NumPy about terms without letting the constructors simplify the question."""

import math

import numpy as np

from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.concrete.evaluate import Evaluator
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.terms.node import BOOL, INT, make

SOLVER = Solver()


def raw_sum(constant, *parts):
    bound = abs(constant) + sum(abs(c) * max(-term.lo, term.hi) for term, c in parts)
    terms, coefficients = zip(*parts, strict=True)
    return make("sum", INT, terms, (constant, coefficients), -bound, bound)


def raw_equal(lhs, rhs):
    if lhs.sort == INT:
        return make("zero", BOOL, (raw_sum(0, (lhs, 1), (rhs, -1)),))
    return make("equal", BOOL, (lhs, rhs))


def raw_distinct(lhs, rhs):
    return make("not", BOOL, (raw_equal(lhs, rhs),))


def ask(formulas, precision, wanted=()):
    return SOLVER.check(formulas, precision, Budget(200), wanted=wanted)


def by_numpy(term, arrays):
    with np.errstate(all="ignore"):
        return Evaluator(arrays, Budget(math.inf)).value(term)


def assert_z3_reads(term, inputs, value, precision):
    """Z3 must admit `value`, and nothing else if it claims to be exact."""
    pinned = [raw_equal(leaf, constant) for leaf, constant in inputs.items()]
    question = f"{term} at {inputs} is {value} under {precision}"
    admitted = ask([*pinned, raw_equal(term, value)], precision)
    assert admitted.status == "sat", question
    if admitted.is_exact:
        assert ask([*pinned, raw_distinct(term, value)], precision).status == "unsat", question
    return admitted.is_exact
