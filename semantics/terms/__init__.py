"""Hash-consed terms: the one language that every op is defined in.

Z3 (`semantics.smt`) and NumPy (`semantics.concrete`) are two readings of these terms. The
constructors simplify as they build, so code that means the same is often the very same object.
"""

from mlir_prove.semantics.terms import operators as operators
from mlir_prove.semantics.terms.node import (
    BOOL,
    FALSE,
    INT,
    ONE,
    TRUE,
    ZERO,
    Term,
    boolean,
    integer,
)

__all__ = ["BOOL", "FALSE", "INT", "ONE", "TRUE", "ZERO", "Term", "boolean", "integer"]
