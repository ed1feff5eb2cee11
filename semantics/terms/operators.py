"""Python's operators on terms. Importing the package defines them.

A module of this package uses only the operators whose constructors lie in it or below it.
"""

from mlir_prove.semantics.terms import comparisons, connectives, integers, logic, polynomials
from mlir_prove.semantics.terms.node import ZERO, Term, integer

Term.__and__ = lambda lhs, rhs: connectives.all_of((lhs, rhs))
Term.__or__ = lambda lhs, rhs: connectives.any_of((lhs, rhs))
Term.__invert__ = connectives.negate

Term.__add__ = Term.__radd__ = lambda lhs, rhs: polynomials.add(lhs, integer(rhs))
Term.__sub__ = lambda lhs, rhs: polynomials.add(lhs, integer(rhs), -1)
Term.__rsub__ = lambda rhs, lhs: integer(lhs) - rhs
Term.__neg__ = lambda term: ZERO - term
Term.__mul__ = Term.__rmul__ = lambda lhs, rhs: polynomials.multiply(lhs, integer(rhs))

Term.__ge__ = lambda lhs, rhs: comparisons.nonnegative(lhs - rhs)
Term.__gt__ = lambda lhs, rhs: ~(lhs <= rhs)
Term.__le__ = lambda lhs, rhs: integer(rhs) >= lhs
Term.__lt__ = lambda lhs, rhs: ~(lhs >= rhs)

Term.eq = lambda lhs, rhs: logic.equal(lhs, integer(rhs))
Term.ne = lambda lhs, rhs: ~lhs.eq(rhs)

Term.__floordiv__ = lambda lhs, rhs: integers.floor_divide(lhs, integer(rhs))
Term.__mod__ = lambda lhs, rhs: integers.modulo(lhs, integer(rhs))
