"""Sums and dot products in an accumulator."""

from collections.abc import Callable

from attrs import frozen

from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import F64, Type
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.dialects.tosa.accuracy import like, plus, rounded, times
from mlir_prove.semantics.dialects.tosa.operators import is_float, is_number, refusal, require
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import combine, wrapped
from mlir_prove.semantics.terms import floats, integers
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import Index, Scalar, Tensor, derived, domain_of, width_of, zero

Addend = Callable[[Index], Scalar]


def require_accumulator(run: Run, type: Type, *others: Type) -> None:
    """It holds any difference of two integer operands, or it is a float like them."""
    for other in others:
        is_alike = is_number(type) and is_number(other) and is_float(type) == is_float(other)
        if not is_alike or (not is_float(type) and width_of(other) > width_of(type)):
            raise refusal(run)


def converted(value: Scalar, type: Type) -> Scalar:
    """A float as another, or an integer as a wider one."""
    term = floats.convert(value.term, domain_of(type)[0]) if is_float(type) else value.term
    return derived(type, term, value)


def centred(value: Scalar, point: Scalar, type: Type) -> Scalar:
    """An operand less its zero point, in the accumulator's type."""
    if is_float(type):
        return converted(value, type)
    return derived(type, integers.wrap(value.term - point.term, width_of(type)), value, point)


def multiplied(run: Run, lhs: Scalar, rhs: Scalar) -> Scalar:
    return combine(run, "mulf" if is_float(lhs.type) else "muli", lhs, rhs)


def reach(tensor: Tensor, point: Scalar | None = None) -> int:
    """The most that an integer element can be from its zero point."""
    if is_float(tensor.element.type):
        return 0
    element, centre = tensor.element.term, (point or zero(tensor.element.type)).term
    return max(element.hi - centre.lo, centre.hi - element.lo)


@frozen
class Sum:
    """Of `addend` at each index below `counts`, in order. No integer one exceeds `largest`."""

    type: Type
    counts: Index
    addend: Addend
    largest: int = 0

    def may_overflow(self, extra: int = 0) -> bool:
        return product(self.counts).hi * self.largest + extra >= 1 << width_of(self.type) - 1

    def total(self, run: Run, start: Scalar | None = None) -> Scalar:
        """Integers wrap, but each partial sum of the addends alone must fit."""
        first = start or zero(self.type)

        def step(index: Index, now: Scalar) -> Scalar:
            addend = self.addend(index)
            if is_float(self.type):
                return combine(run, "addf", now, addend)
            if self.may_overflow():
                partial = self.without(now, first) + addend.term
                require(run, integers.fits(partial, now.width), "a sum overflows", now, addend)
            return wrapped(run, self.type, now.term + addend.term, now, addend)

        def checked(index: Index, now: list[Scalar]) -> list[Scalar]:
            # A fault on one trip must reach the result through the accumulator.
            return run.as_op(run.op, lambda: [step(index, now[0])])  # type: ignore[return-value]

        return reduce(run, self.counts, [first], checked)[0]

    def without(self, total: Scalar, start: Scalar) -> Term:
        """The integer sum of the addends in a `total` that began at `start`."""
        return integers.wrap(total.term - start.term, total.width)


def within_bound(
    run: Run, result: Scalar, sum: Sum, size: Callable[[Index], Term], extra: Term | None = None
) -> Scalar:
    """A float dot product, each of whose steps may round a number as large as all its terms.

    `size` bounds each term, and `extra` is added to them. If they could overflow, anything will do.
    """
    sort = result.term.sort

    def error() -> Term:
        def add(index: Index, now: list[Scalar]) -> list[Scalar]:
            return [Scalar(F64, plus(now[0].term, magnitude(size(index))))]

        start = zero(F64) if extra is None else Scalar(F64, magnitude(extra))
        whole: Term = nested(run, sum.counts, [start], add)[0].term
        spare = FORMATS[domain_of(sum.type)[0]].mantissa_bits - FORMATS[sort].mantissa_bits
        steps = min(product(sum.counts).hi, 2**30) / 2 ** (spare / 2) + 2
        bound = floats.convert(whole, sort)
        may_overflow = ~floats.is_finite(plus(bound, bound))
        return ite(may_overflow, like(bound, float("inf")), floats.rounding_error(bound, steps))

    return rounded(run, result, error)


def magnitude(*factors: Term) -> Term:
    """The absolute value of a product, with room to spare."""
    first, *rest = [floats.absolute(floats.convert(factor, "f64")) for factor in factors]
    return times(first, *rest) if rest else first
