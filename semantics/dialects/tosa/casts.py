"""`tosa.cast`."""

from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import I1, Type
from mlir_prove.semantics.dialects.tosa.accuracy import chooses, is_open, last_places, like, rounded
from mlir_prove.semantics.dialects.tosa.operators import (
    broadcasting,
    is_float,
    is_number,
    refusal,
    require,
    result_element,
)
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives import nans
from mlir_prove.semantics.primitives.arithmetic import truncates_into, wrapped
from mlir_prove.semantics.terms import floats, integers
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import integer
from mlir_prove.semantics.values import Scalar, choose, derived, domain_of, truth_value, width_of


@broadcasting("tosa.cast")
def cast(run: Run, input: Scalar) -> Scalar:
    """True is 1. Integers wrap. A float rounds to nearest even and saturates as an integer."""
    type, x = result_element(run), input.term
    if type == input.type:
        return input
    if not all(is_number(t) or t == I1 for t in (type, input.type)):
        raise refusal(run)
    if type == I1:
        return truth_value(~floats.is_zero(x) if is_float(input.type) else x.ne(0), input)
    if is_float(input.type):
        return _float_to_float(run, input, type) if is_float(type) else _saturated(run, input, type)
    whole = input.unsigned if input.type == I1 else x
    if not is_float(type):
        return wrapped(run, type, whole, input)
    y = floats.from_integer(whole, domain_of(type)[0])
    exact_up_to = 2 << FORMATS[y.sort].mantissa_bits
    if max(-whole.lo, whole.hi) <= exact_up_to:
        return derived(type, y, input)
    is_exact = (whole >= -exact_up_to) & (whole <= exact_up_to)
    return rounded(
        run, derived(type, y, input), lambda: ite(is_exact, like(y, 0), last_places(y, 1))
    )


def _float_to_float(run: Run, input: Scalar, type: Type) -> Scalar:
    x, sort = input.term, domain_of(type)[0]
    y = floats.convert(x, sort)
    if floats.holds_all(sort, x.sort):
        return derived(type, nans.computed(run, y), input)
    if is_open(run):
        # It may round toward zero instead.
        has_grown = floats.less(*[floats.absolute(floats.convert(z, "f64")) for z in (x, y)])
        steps_back = chooses(run, "rounding ") & has_grown & floats.is_finite(y)
        y = ite(steps_back, floats.of_bits(floats.to_bits(y) - 1, sort), y)
    return rounded(run, derived(type, y, input))


def _saturated(run: Run, input: Scalar, type: Type) -> Scalar:
    x = input.term if FORMATS[input.term.sort].is_ieee else floats.convert(input.term, "f32")
    whole, (lo, hi) = floats.apply("roundeven", x), integers.signed_range(width_of(type))
    # These two are powers of two, and so exact or infinite.
    least, above = like(x, lo), like(x, hi + 1)
    if floats.value_of(like(x, hi)) == hi:
        whole, cases = floats.apply("fmax", floats.apply("fmin", whole, like(x, hi)), least), []
    elif floats.value_of(least) == lo:
        whole, cases = floats.apply("fmax", whole, least), [(~floats.less(whole, above), hi)]
    else:
        cases = [(~floats.less(whole, above), hi), (~floats.less(least, whole), lo)]
    # Only a NaN is now neither in range nor one of the cases.
    result = Scalar(type, floats.to_integer(whole, lo, hi), ~truncates_into(whole, lo, hi))
    result = result.poisoned(input.poison)
    for holds, bound in cases:
        result = choose(holds, Scalar(type, integer(bound)), result)
    require(run, ~result.poison & ~floats.is_nan(x), "a NaN is cast to an integer", input)
    return result.poisoned(input.poison)
