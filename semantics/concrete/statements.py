"""One term as a Python expression over the numbers that its operands have."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.terms import folding
from mlir_prove.semantics.terms.binders import BINDERS
from mlir_prove.semantics.terms.node import BOOL, INT, Term

_JOINED = {
    "and": " and ",
    "or": " or ",
    "product": " * ",
    "bit_and": " & ",
    "bit_or": " | ",
    "bit_xor": " ^ ",
}
_FORMS = {
    "not": "not {0}",
    "ite": "{1} if {0} else {2}",
    "nonnegative": "{0} >= 0",
    "zero": "{0} == 0",
    "min": "{0} if {0} < {1} else {1}",
    "div": "{0} // {1} if {1} else 0",
    "mod": "{0} % {1} if {1} else {0}",
}
# NumPy's scalars of these sorts round as its arrays do.
_NATIVE = ("f16", "f32", "f64")
_FLOAT_FORMS = {
    "fadd": "{0} + {1}",
    "fmul": "{0} * {1}",
    "fdiv": "{0} / {1}",
    "fneg": "-{0}",
    "flt": "{0} < {1}",
    "feq": "{0} == {1}",
}


def number_of(values: Any, sort: str) -> Any:
    """Integers and truths are Python's, and floats NumPy's, which keep a NaN's bits."""
    return values.item() if sort in (INT, BOOL) else values.reshape(())[()]


def expression(term: Term, args: Sequence[str]) -> str | None:
    """`None` if only `by_kernel` computes it."""
    if term.op == "sum":
        constant, coefficients = term.data
        parts = [a if c == 1 else f"{c:#x} * {a}" for c, a in zip(coefficients, args, strict=True)]
        return " + ".join(parts + [f"{constant:#x}"] * bool(constant))
    if term.op == "wrap":
        return f"({args[0]} - {term.lo:#x} & {(1 << term.data) - 1:#x}) + {term.lo:#x}"
    if term.op in _JOINED:
        return _JOINED[term.op].join(args)
    if term.op in _FORMS:
        return _FORMS[term.op].format(*args)
    if term.op in _FLOAT_FORMS and term.args[0].sort in _NATIVE:
        return _FLOAT_FORMS[term.op].format(*args)
    return None


def by_kernel(term: Term) -> Callable[..., Any]:
    if term.op in BINDERS or not term.args:
        raise Inexpressible("a trip has a reduction in it, or reads an unknown")
    kinds = [_dtype(arg) for arg in term.args]

    def apply(*values: Any) -> Any:
        args = [np.asarray(value, kind) for value, kind in zip(values, kinds, strict=True)]
        return number_of(folding.applied(term, args), term.sort)

    return apply


def _dtype(term: Term) -> Any:
    if term.sort == INT:
        return object if numbers.is_wide(term.lo, term.hi) else np.int64
    return numbers.dtype_of(term.sort)
