"""The floats that maxima and minima start from, and values that are sure to replace them."""

import math

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.node import TRUE, Term


def is_huge(term: Term) -> bool:
    """Whether it is a finite constant whose double is infinite."""
    if not (term.is_constant and term.sort in FORMATS and FORMATS[term.sort].is_ieee):
        return False
    is_large = 2**14 < abs(floats.value_of(term)) < math.inf
    return is_large and floats.is_infinite(floats.apply("fadd", term, term)) is TRUE


def is_beyond(value: Term, start: float) -> bool:
    """Whether it is a NaN, or lies further toward zero than `start`."""
    if value.is_constant:
        number = floats.value_of(value)
        return number > start if start < 0 else number < start
    if value.op in ("fmax", "fmin"):
        picks_inner = (value.op == "fmax") == (start < 0)
        return (any if picks_inner else all)(is_beyond(arg, start) for arg in value.args)
    return False
