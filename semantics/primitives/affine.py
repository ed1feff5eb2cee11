"""The values of affine expressions."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, Dim, Symbol, operations
from mlir_prove.ir.misread import (
    is_taken_for_remainder,
    may_be_one_loop,
    may_flatten_to_remainder,
    may_wrap_constants,
)
from mlir_prove.ir.settled import is_settled
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.comparisons import maximum, minimum
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import TRUE, ZERO, Term, integer, variable
from mlir_prove.semantics.terms.polynomials import split, total
from mlir_prove.semantics.values import Index, index_width, largest_extent

_REMAINDER = "an affine sum that MLIR may take for a remainder"
_OPERATORS: dict[str, Callable[[Term, Term], Term]] = {
    "+": Term.__add__,
    "*": Term.__mul__,
    "mod": integers.modulo,
    "floordiv": integers.floor_divide,
    "ceildiv": integers.ceil_divide,
}


def exact_value(expr: AffineExpr, dims: Index) -> Term:
    """For the maps of linalg and vector ops, which take only loop indices."""
    if isinstance(expr, Dim):
        return dims[expr.position]
    if isinstance(expr, Constant):
        return integer(expr.value)
    assert not isinstance(expr, Symbol)
    lhs, rhs = exact_value(expr.lhs, dims), exact_value(expr.rhs, dims)
    if expr.operator not in ("+", "*") and rhs.lo <= 0:
        raise Unsupported("an indexing map whose divisor may not be positive")
    return _OPERATORS[expr.operator](lhs, rhs)


def require_exact(run: RunState, expr: AffineExpr, dims: Index) -> None:
    """Compiled code gives `exact_value` only if nothing overflows on the way."""
    _refuse_misread(expr, index_width())
    for node in operations(expr):
        if node.operator not in ("+", "*"):
            dividend = run.assume_moderate(exact_value(node.lhs, dims))
            run.maybe_undefined_unless(_can_divide(node, dividend), "an indexing map overflows")
    for part in _parts(expr):
        value = exact_value(part, dims)
        fits = _is_safe(value, expr)
        if fits is not TRUE:
            run.assume_moderate(value)
            run.maybe_undefined_unless(fits, "an indexing map overflows")


@lru_cache(maxsize=2**12)
def _refuse_misread(expr: AffineExpr, width: int) -> None:
    """Compiled code would not compute what is written, on any input."""
    if is_taken_for_remainder(expr):
        raise Unsupported(_REMAINDER)
    if may_wrap_constants(expr):
        raise Unsupported("an affine expression whose constants may overflow when they are merged")
    lowest, highest = integers.signed_range(width)
    leaves = [expr, *[side for node in operations(expr) for side in (node.lhs, node.rhs)]]
    if any(isinstance(x, Constant) and not lowest <= x.value <= highest for x in leaves):
        raise Unsupported(f"an affine constant that does not fit {width} bits")


def _can_divide(division: Binary, dividend: Term) -> Term:
    """The lowering of `ceildiv` negates its dividend."""
    is_negated = division.operator == "ceildiv"
    return dividend > integers.signed_range(index_width())[0] if is_negated else TRUE


def _parts(expr: AffineExpr) -> list[AffineExpr]:
    """Its sums, terms, products and dividends."""
    found: list[AffineExpr] = []
    for node in operations(expr):
        found += [node.lhs, node.rhs] if node.operator == "+" else []
        found.append(node if node.operator in ("+", "*") else node.lhs)
    return list(dict.fromkeys(found))


def _is_safe(part: Term, expr: AffineExpr) -> Term:
    """The parser never multiplies out, so what it regroups is at most a sum of parts."""
    if is_settled(expr):
        return integers.fits(part, index_width())
    sums = sum(node.operator == "+" for node in operations(expr))
    largest = integers.signed_range(index_width())[1] // (sums + 2)
    return (part >= -largest) & (part <= largest)


def refuse_hidden_loops(map: AffineMap) -> None:
    """If MLIR's parser simplifies a result to one loop, that loop takes its extent from there."""
    dims = [variable(f"d{axis}", integer(largest_extent())) for axis in range(map.dims)]
    for result in [result for result in map.results if isinstance(result, Binary)]:
        if exact_value(result, dims) in dims or may_be_one_loop(result, map.dims):
            raise Unsupported("an indexing map with a compound result that is just one loop")


def _checked_value(
    run: RunState, expr: AffineExpr, folded: AffineExpr, dims: Index, symbols: Index
) -> Term:
    """A divisor that is not positive is a soft fault, and so is overflow."""
    _refuse_misread(expr, index_width())
    _refuse_misread(folded, index_width())
    values: dict[int, Term] = {}

    def value_of(node: AffineExpr) -> Term:
        if isinstance(node, Binary):
            found = _applied(run, node, value_of(node.lhs), value_of(node.rhs))
        elif isinstance(node, Constant):
            found = integer(node.value)
        else:
            found = (dims if isinstance(node, Dim) else symbols)[node.position]
        values[id(node)] = found
        return found

    result = value_of(expr)
    for form in dict.fromkeys((expr, folded)) if run.side == "target" else ():
        for part in () if is_settled(form) else _parts(expr):
            may_overflow_unless(run, _is_safe(values[id(part)], form), values[id(part)])
    return result


def _applied(run: RunState, expr: Binary, lhs: Term, rhs: Term) -> Term:
    if expr.operator == "+":
        # Passes regroup a sum, whose huge terms would then no longer cancel.
        run.assume_moderate(lhs)
    if expr.operator in ("+", "*"):
        return without_overflow(run, _OPERATORS[expr.operator](lhs, rhs))
    run.soft_fault_unless(rhs > 0, "an affine divisor is not positive")
    run.soft_fault_unless(
        _can_divide(expr, run.assume_moderate(lhs)), "affine arithmetic overflows"
    )
    return _OPERATORS[expr.operator](lhs, rhs)


def without_overflow(run: RunState, term: Term) -> Term:
    if run.side == "source":
        return run.assume_moderate(term)
    fits = integers.fits(term, index_width())
    if fits is not TRUE and run.modelling.lenient and _multiplies_unknowns(term):
        # Folding two slices multiplies their strides, which the source never did. The exact
        # product is the real one unless it overflows, and says nothing of its operands.
        run.narrow(Narrowing.AFFINE_PRODUCTS, TRUE)
        return term
    if run.knows(fits):
        return term
    run.soft_fault_unless(fits, "affine arithmetic overflows")
    return integers.wrap(term, index_width())


def may_overflow_unless(run: RunState, fits: Term, *terms: Term) -> None:
    """For what the target's compiled code may compute from `terms`. It never refutes."""
    if fits is TRUE or run.is_replaying:
        return
    if run.modelling.lenient and any(map(_multiplies_unknowns, terms)):
        run.narrow(Narrowing.AFFINE_PRODUCTS, TRUE)
    elif not run.knows(fits):
        run.soft_fault_unless(fits, "affine arithmetic may overflow when it is regrouped")


def require_sum(run: RunState, terms: Index) -> None:
    """No order of adding `terms` may overflow. Two need only their sum to fit."""
    if run.side == "source":
        for term in terms:
            run.assume_moderate(term)
    elif len(terms) > 2:
        ends = [total([extreme(term, ZERO) for term in terms]) for extreme in (minimum, maximum)]
        may_overflow_unless(run, all_of([integers.fits(n, index_width()) for n in ends]), *terms)


def _multiplies_unknowns(term: Term) -> bool:
    return any(monomial.op == "product" for monomial in split(term)[1])


def apply_map(
    run: RunState, map: AffineMap, operands: Index, folded: Sequence[AffineExpr] = ()
) -> list[Term]:
    """`folded` has what MLIR makes of the results before it lowers them, if that differs."""
    dims, symbols = operands[: map.dims], operands[map.dims :]
    if any(may_flatten_to_remainder(form) for form in folded):
        raise Unsupported(_REMAINDER)
    forms = zip(map.results, folded or map.results, strict=True)
    return [_checked_value(run, written, final, dims, symbols) for written, final in forms]
