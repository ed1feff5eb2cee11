"""The complex dialect. A complex number is poison as a whole."""

from collections.abc import Callable, Sequence
from functools import cache

from mlir_prove.ir.attributes import ArrayAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import IntegerType
from mlir_prove.semantics.interpreter.pure_calls import by_library
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.bytes import bits_of, with_bits
from mlir_prove.semantics.primitives import complex_functions as formulas
from mlir_prove.semantics.primitives import nans, shaping
from mlir_prove.semantics.primitives.arithmetic import either_zero, with_fastmath
from mlir_prove.semantics.primitives.complex_functions import Estimate, Pair
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms import arrays, floats
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import BOOL, TRUE, Term
from mlir_prove.semantics.values import Scalar, derived, from_parts, parts_of, truth_value

# The bound on the error of an inexact op, in units in the last place of its formula's scale.
_ULPS = 8

_FORMULAS: dict[str, Callable[..., Estimate]] = {
    "complex.abs": formulas.modulus,
    "complex.angle": formulas.angle,
    "complex.atan2": formulas.atan2,
    "complex.cos": formulas.cos,
    "complex.div": formulas.div,
    "complex.exp": formulas.exp,
    "complex.expm1": formulas.expm1,
    "complex.log": formulas.log,
    "complex.log1p": formulas.log1p,
    "complex.mul": formulas.mul,
    "complex.pow": formulas.power,
    "complex.rsqrt": formulas.rsqrt,
    "complex.sign": formulas.sign,
    "complex.sin": formulas.sin,
    "complex.sqrt": formulas.sqrt,
    "complex.tan": formulas.tan,
    "complex.tanh": formulas.tanh,
}


def _result(run: Run, op: Operation, terms: Sequence[Term], *operands: Scalar) -> Scalar:
    """A float or a complex number. Fastmath flags bear on every part of it and of the operands."""
    given = [part for operand in operands for part in parts_of(operand)]
    parts = [derived(given[0].type, term, *operands) for term in terms]
    return from_parts(*[with_fastmath(run, op, part, *given) for part in parts])


def _terms(number: Scalar) -> list[Term]:
    return [part.term for part in parts_of(number)]


@meaning("complex.constant", reads="value")
def constant(run: Run, op: Operation) -> Scalar:
    """The real part, then the imaginary one."""
    parts = op.attribute("value", ArrayAttr).elements
    return from_parts(*[shaping.scalar_constant(run, part) for part in parts])


@meaning("complex.create")
def create(run: Run, real: Scalar, imaginary: Scalar) -> Scalar:
    """Poison if either part is."""
    return from_parts(real, imaginary)


@meaning("complex.re", "complex.im", reads="fastmath")
def part(run: Run, op: Operation, complex: Scalar) -> Scalar:
    """That part, bit for bit."""
    return _result(run, op, [_terms(complex)[op.name == "complex.im"]], complex)


@meaning("complex.bitcast")
def bitcast(run: Run, op: Operation, operand: Scalar) -> Scalar:
    """The same bits as another type, with the real part in the low half."""
    type = op.results[0].type
    if type == op.operands[0].type:
        return operand
    return derived(type, with_bits(bits_of(run, operand), type), operand)


@meaning("complex.neg", "complex.conj", reads="fastmath")
def flip(run: Run, op: Operation, complex: Scalar) -> Scalar:
    """Flips the sign of the imaginary part, and `neg` that of the real one too."""
    real, imaginary = _terms(complex)
    real = floats.negate(real) if op.name == "complex.neg" else real
    return _result(run, op, [real, floats.negate(imaginary)], complex)


@meaning("complex.add", "complex.sub", reads="fastmath")
def add_or_subtract(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Each part is rounded once."""
    addends = [floats.negate(x) if op.name == "complex.sub" else x for x in _terms(rhs)]
    sums = [floats.apply("fadd", *pair) for pair in zip(_terms(lhs), addends, strict=True)]
    return _result(run, op, [nans.computed(run, term) for term in sums], lhs, rhs)


@meaning("complex.eq", "complex.neq")
def compare(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Equal if both parts are: a NaN equals nothing, and the two zeros are equal."""
    same = all_of(list(map(floats.numerically_equal, _terms(lhs), _terms(rhs))))
    return truth_value(same if op.name == "complex.eq" else ~same, lhs, rhs)


@meaning(*_FORMULAS, reads="fastmath")
def function(run: Run, op: Operation, operands: Sequence[Scalar]) -> Scalar:
    """A fixed function near its defining formula, which is itself one that a compiler may take."""
    pairs = [_seen(run, op, operand, position) for position, operand in enumerate(operands)]
    return _inexact(run, op, _FORMULAS[op.name](*pairs), pairs, operands)


@meaning("complex.powi", reads="fastmath")
def powi(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Like `complex.pow`, with a signed integer for the power."""
    base = _seen(run, op, lhs, 0)
    power = floats.from_integer(rhs.term, base[0].sort), floats.number(0.0, base[0].sort)
    return _inexact(run, op, formulas.power(base, power), [base, power], [lhs, rhs])


def _seen(run: Run, op: Operation, operand: Scalar, position: int) -> Pair:
    """The sign of a zero picks the side of a branch cut, unless `nsz` frees it."""
    real, imaginary = parts_of(operand)
    return either_zero(run, op, real, 2 * position), either_zero(
        run, op, imaginary, 2 * position + 1
    )


def _implementation(run: Run, op: Operation) -> str | None:
    """Names the unknown function that computes `op`, unless its formula does.

    The source's op may be compiled as suits the proof. The target's may not, and nor may a call.
    """
    if run.op.name == "func.call":
        return by_library(op.name)
    if run.side == "target":
        return op.name
    kept = run.modelling.kept_functions
    return next((name for name in (op.name, by_library(op.name)) if name in kept), None)


def _inexact(
    run: Run, op: Operation, estimate: Estimate, pairs: Sequence[Pair], operands: Sequence[Scalar]
) -> Scalar:
    @cache
    def is_open() -> Term:
        sizes = [formulas.size(*parts) for parts in (*pairs, estimate.parts, [estimate.scale])]
        return estimate.is_open | any_of(list(map(formulas.is_extreme, sizes)))

    terms = list(estimate.parts)
    chosen = None if run.is_replaying else _implementation(run, op)
    if chosen is None and not run.is_replaying:
        run.narrow(Narrowing.COMPLEX_FORMULAS, TRUE)
    if chosen:
        first, *rest = [term for pair in pairs for term in pair]
        # A float cannot tell large powers apart.
        rest += [x.term for x in operands if isinstance(x.type, IntegerType)]
        # An unknown operand keeps constants from being folded.
        rest.append(arrays.read(arrays.unknown(InputKey("complex functions", "choice"), BOOL)))
        terms = [floats.relaxed(first, f"{chosen} {n}", *rest) for n in range(len(terms))]
    run.notes.add("library")
    run.note_exceptional(is_open)
    terms = [
        run.approximate(x, lambda: floats.rounding_error(estimate.scale, _ULPS)) for x in terms
    ]
    return _result(
        run, op, [nans.computed(run, run.unstable(x, is_open)) for x in terms], *operands
    )
