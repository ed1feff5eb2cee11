"""Claims on a program's own constants, such as that no weight is zero. NumPy tries each index."""

import math

from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.terms.node import Term, variables, walk

_MOST_POINTS = 2**22
# Each has one value, which a run and the solver agree on.
_EXACT = {
    *("const", "variable", "table", "read", "not", "and", "or", "ite", "equal", "zero"),
    *("nonnegative", "sum", "product", "div", "mod", "min", "wrap"),
    *("fadd", "fmul", "fdiv", "fneg", "fabs", "sqrt", "flt", "feq", "convert"),
}


def holds_of_constants(claim: Term, budget: Budget) -> bool:
    """Whether `claim` reads only tables, and is true at every value of its indices."""
    if not claim.has_table or any(part.op not in _EXACT for part in walk([claim])):
        return False
    extents = [index.args[0] for index in variables(claim)]
    if (
        not all(0 < n.lo == n.hi for n in extents)
        or math.prod(n.hi for n in extents) > _MOST_POINTS
    ):
        return False
    from mlir_prove.semantics.concrete.evaluate import first_point

    return first_point(~claim, budget) is None
