"""One node as a kernel reads it. Folding a constant and evaluating a term share this."""

from typing import Any

import numpy as np

from mlir_prove.semantics.kernels import numbers, operations
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.terms.node import BOOL, INT, Term


def applied(term: Term, args: list[Array]) -> Array:
    """What the operation of `term` gives for the values `args` of its operands."""
    is_wide = term.sort == INT and any(numbers.is_wide(arg.lo, arg.hi) for arg in term.args)
    kernel = operations.Kernel(
        term.op, term.data, term.sort, term.lo, term.hi, term.args[0].sort, is_wide
    )
    return operations.apply(kernel, args)


def as_integers(term: Term, values: Any) -> Array:
    return operations.as_integers(values, term.lo, term.hi)


def array_of(constant: Term) -> Array:
    if constant.sort == INT:
        return as_integers(constant, constant.data)
    if constant.sort == BOOL:
        return np.asarray(constant.data)
    return numbers.from_bits(np.asarray(constant.data, dtype=np.uint64), constant.sort)


def folded(term: Term) -> Any:
    """The NumPy number that an operation on constants gives."""
    with np.errstate(all="ignore"):
        return applied(term, [array_of(arg) for arg in term.args]).reshape(())[()]
