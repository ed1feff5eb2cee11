"""The defining formula of each complex function, and how far an implementation may stray from it.

Errors are measured against the largest number that a formula adds or subtracts, since a part that
cancels has no correct digits in any plain implementation.
"""

from functools import partial, reduce
from typing import NamedTuple

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, Term

# The real and the imaginary part.
Pair = tuple[Term, Term]


class Estimate(NamedTuple):
    """`parts` may be off by a few last places of `scale`, and be anything where it `is_open`."""

    parts: tuple[Term, ...]
    scale: Term
    is_open: Term = FALSE


def _plus(*terms: Term) -> Term:
    return reduce(partial(floats.apply, "fadd"), terms)


def _minus(lhs: Term, rhs: Term) -> Term:
    return _plus(lhs, floats.negate(rhs))


def _times(lhs: Term, rhs: Term) -> Term:
    return floats.apply("fmul", lhs, rhs)


def _over(lhs: Term, rhs: Term) -> Term:
    return floats.apply("fdiv", lhs, rhs)


def _constant(value: float, like: Term) -> Term:
    return floats.number(value, like.sort)


def _pair(estimate: Estimate) -> Pair:
    real, imaginary = estimate.parts
    return real, imaginary


def size(*parts: Term) -> Term:
    """Within a factor of two of the modulus."""
    return _plus(*map(floats.absolute, parts))


def is_extreme(magnitude: Term) -> Term:
    """Whether it is not finite, or its square may overflow or lose digits to underflow."""
    limit = 2.0 ** (2 ** (FORMATS[magnitude.sort].exponent_bits - 2) - 1)
    is_small = floats.less(magnitude, _constant(2 / limit, magnitude)) & ~floats.is_zero(magnitude)
    return is_small | ~floats.less(magnitude, _constant(limit, magnitude))


def _relative(*parts: Term) -> Estimate:
    return Estimate(parts, size(*parts))


def _polar(radius: Term, turn: Term) -> Pair:
    return _times(radius, floats.library("cos", turn)), _times(radius, floats.library("sin", turn))


def _modulus(z: Pair) -> Term:
    """Scaled by the larger part, so that no square overflows."""
    large, small = [floats.apply(pick, *map(floats.absolute, z)) for pick in ("fmax", "fmin")]
    ratio = _over(small, large)
    scaled = _times(large, floats.apply("sqrt", _plus(_times(ratio, ratio), _constant(1, ratio))))
    # Two zeros or two infinities have no ratio.
    return ite(floats.is_nan(scaled), small, scaled)


def _argument(z: Pair) -> Term:
    return floats.library("atan2", z[1], z[0])


def _hyperbolic(x: Term) -> tuple[Term, Term]:
    """Half of e^x and half of e^-x, whose sum is cosh x and whose difference is sinh x."""
    power, half = floats.library("exp", x), _constant(0.5, x)
    return _times(half, power), _over(half, power)


def _half_the_digits(like: Term) -> Term:
    """A number whose square is a few units in the last place of 1."""
    return _constant(2.0 ** (1 - FORMATS[like.sort].mantissa_bits // 2), like)


def _is_near_cut(z: Pair) -> Term:
    """Whether rounding may have decided on which side of the negative real axis it lies."""
    return floats.less(floats.absolute(z[1]), _times(floats.negate(z[0]), _half_the_digits(z[0])))


def modulus(z: Pair) -> Estimate:
    return _relative(_modulus(z))


def angle(z: Pair) -> Estimate:
    return _relative(_argument(z))


def sign(z: Pair) -> Estimate:
    is_zero = all_of(list(map(floats.is_zero, z)))
    return _relative(*[ite(is_zero, part, _over(part, _modulus(z))) for part in z])


def mul(z: Pair, w: Pair) -> Estimate:
    (a, b), (c, d) = z, w
    return _relative(_minus(_times(a, c), _times(b, d)), _plus(_times(b, c), _times(a, d)))


def div(z: Pair, w: Pair) -> Estimate:
    (a, b), (c, d) = z, w
    square = _plus(_times(c, c), _times(d, d))
    numerator = _plus(_times(a, c), _times(b, d)), _minus(_times(b, c), _times(a, d))
    return _relative(*[_over(part, square) for part in numerator])


def exp(z: Pair) -> Estimate:
    return _relative(*_polar(floats.library("exp", z[0]), z[1]))


def expm1(z: Pair) -> Estimate:
    power, one = exp(z), _constant(1, z[0])
    return Estimate((_minus(power.parts[0], one), power.parts[1]), _plus(power.scale, one))


def log(z: Pair) -> Estimate:
    parts = floats.library("log", _modulus(z)), _argument(z)
    return Estimate(parts, size(*parts, _constant(1, z[0])))


def log1p(z: Pair) -> Estimate:
    """Some find it from |1 + z|^2 - 1, which cancels near the pole."""
    one = _constant(1, z[0])
    shifted = _plus(z[0], one), z[1]
    found, distance = log(shifted), size(*shifted)
    scale = _plus(found.scale, _over(one, _times(distance, distance)))
    return Estimate(found.parts, scale, floats.less(distance, _half_the_digits(one)))


def sqrt(z: Pair) -> Estimate:
    radius = floats.apply("sqrt", _modulus(z))
    return _relative(*_polar(radius, _times(_argument(z), _constant(0.5, radius))))


def rsqrt(z: Pair) -> Estimate:
    radius = _over(_constant(1, z[0]), floats.apply("sqrt", _modulus(z)))
    return _relative(*_polar(radius, _times(_argument(z), _constant(-0.5, radius))))


def power(z: Pair, w: Pair) -> Estimate:
    """exp(w log z). An error in the exponent is a relative one in the result."""
    logarithm = log(z)
    found = exp(_pair(mul(w, _pair(logarithm))))
    growth = _plus(_times(size(*w), logarithm.scale), _constant(1, z[0]))
    # It may be found as the product of these two, each of which may overflow alone.
    exponents = [_times(a, b) for a, b in zip(w, logarithm.parts, strict=True)]
    is_open = any_of([is_extreme(floats.library("exp", size(x))) for x in exponents])
    return Estimate(found.parts, _times(found.scale, growth), is_open)


def sin(z: Pair) -> Estimate:
    (rising, falling), (cosine, sine) = _hyperbolic(z[1]), _polar(_constant(1, z[0]), z[0])
    cosh = _plus(rising, falling)
    return Estimate((_times(cosh, sine), _times(_minus(rising, falling), cosine)), cosh)


def cos(z: Pair) -> Estimate:
    (rising, falling), (cosine, sine) = _hyperbolic(z[1]), _polar(_constant(1, z[0]), z[0])
    cosh = _plus(rising, falling)
    return Estimate((_times(cosh, cosine), _times(_minus(falling, rising), sine)), cosh)


def tanh(z: Pair) -> Estimate:
    """(sinh x cosh x + i sin y cos y) / (sinh^2 x + cos^2 y). Other forms cancel near a pole."""
    one = _constant(1, z[0])
    sinh, cosh = [floats.library(name, z[0]) for name in ("sinh", "cosh")]
    cosine, sine = _polar(one, z[1])
    divisor = _plus(_times(sinh, sinh), _times(cosine, cosine))
    parts = _over(_times(sinh, cosh), divisor), _over(_times(sine, cosine), divisor)
    scale = _times(size(*parts, one), _plus(one, _over(one, divisor)))
    return Estimate(parts, scale, is_extreme(cosh))


def tan(z: Pair) -> Estimate:
    """-i tanh(i z)."""
    found = tanh((floats.negate(z[1]), z[0]))
    return found._replace(parts=(found.parts[1], floats.negate(found.parts[0])))


def atan2(y: Pair, x: Pair) -> Estimate:
    """-i log((x + i y) / sqrt(x^2 + y^2))."""
    first, second = mul(x, x), mul(y, y)
    squares = _plus(first.parts[0], second.parts[0]), _plus(first.parts[1], second.parts[1])
    point = _minus(x[0], y[1]), _plus(x[1], y[0])
    quotient = _pair(div(point, _pair(sqrt(squares))))
    found = log(quotient)
    cancelled = _over(_plus(first.scale, second.scale), size(*squares))
    is_open = any_of([_is_near_cut(squares), _is_near_cut(quotient), is_extreme(size(*squares))])
    parts = found.parts[1], floats.negate(found.parts[0])
    return Estimate(parts, _plus(found.scale, cancelled), is_open)
