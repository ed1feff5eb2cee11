"""Integer arithmetic. The index dialect's ops are the same at 64 bits, and are defined here too."""

import operator
from collections.abc import Callable

from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.interpreter.registry import elementwise
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import as_unsigned, combine, is_index, wrapped
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.comparisons import within
from mlir_prove.semantics.terms.node import FALSE, Term, integer
from mlir_prove.semantics.values import Scalar, truth_value

Binary = Callable[[Term, Term], Term]

NO_FLAGS: frozenset[str] = frozenset()
_ORDERS: dict[str, Binary] = {
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}


def overflowing(
    run: Run, flags: frozenset[str], result: Scalar, signed: Term, unsigned: Term
) -> Scalar:
    """Poison if a flag promises that the exact result, taken as signed or unsigned, fits."""
    if "nsw" in flags and result.term is not signed:
        result = result.poisoned(~integers.fits(signed, result.width))
    if "nuw" in flags:
        fits = within(unsigned, integer(1 << result.width))
        is_sure = is_index(run, result.type) and run.knows(fits)
        result = result.poisoned(FALSE if is_sure else ~fits)
    return result


def _ring(run: Run, flags: frozenset[str], lhs: Scalar, rhs: Scalar, compute: Binary) -> Scalar:
    exact = compute(lhs.term, rhs.term)
    result = wrapped(run, lhs.type, exact, lhs, rhs)
    if not flags:
        return result
    return overflowing(run, flags, result, exact, compute(lhs.unsigned, rhs.unsigned))


def _exactly(is_exact: bool, result: Scalar, remainder: Callable[[], Term]) -> Scalar:
    return result.poisoned(remainder().ne(0)) if is_exact else result


@elementwise("arith.addi", "index.add")
def addi(run: Run, lhs: Scalar, rhs: Scalar, overflow_flags: frozenset[str] = NO_FLAGS) -> Scalar:
    """Wraps; poison if that breaks `nsw` or `nuw`."""
    return _ring(run, overflow_flags, lhs, rhs, operator.add)


@elementwise("arith.subi", "index.sub")
def subi(run: Run, lhs: Scalar, rhs: Scalar, overflow_flags: frozenset[str] = NO_FLAGS) -> Scalar:
    """Wraps; poison if that breaks `nsw` or `nuw`."""
    return _ring(run, overflow_flags, lhs, rhs, operator.sub)


@elementwise("arith.muli", "index.mul")
def muli(run: Run, lhs: Scalar, rhs: Scalar, overflow_flags: frozenset[str] = NO_FLAGS) -> Scalar:
    """Wraps; poison if that breaks `nsw` or `nuw`."""
    return _ring(run, overflow_flags, lhs, rhs, operator.mul)


@elementwise("arith.addui_extended")
def addui_extended(run: Run, lhs: Scalar, rhs: Scalar) -> list[Scalar]:
    """The wrapped sum, and whether the unsigned sum carries."""
    carries = lhs.unsigned + rhs.unsigned >= 1 << lhs.width
    return [wrapped(run, lhs.type, lhs.term + rhs.term, lhs, rhs), truth_value(carries, lhs, rhs)]


@elementwise("arith.mulsi_extended", "arith.mului_extended")
def mul_extended(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> list[Scalar]:
    """The low and the high half of the full product."""
    is_signed = op.name == "arith.mulsi_extended"
    full = lhs.term * rhs.term if is_signed else lhs.unsigned * rhs.unsigned
    halves = (lhs.term * rhs.term, full // (1 << lhs.width))
    return [wrapped(run, lhs.type, half, lhs, rhs) for half in halves]


def _divisor(run: Run, divisor: Scalar) -> Term:
    run.undefined_unless(run.undefined_if_poison(divisor, "the divisor").ne(0), "division by zero")
    return divisor.term


def _signed_divisor(run: Run, dividend: Scalar, divisor: Scalar) -> Term:
    may_be_smallest = dividend.poison | dividend.term.eq(integers.signed_range(dividend.width)[0])
    overflows = may_be_smallest & _divisor(run, divisor).eq(-1)
    run.undefined_unless(~overflows, "the quotient overflows")
    return divisor.term


def _unsigned_operands(run: Run, dividend: Scalar, divisor: Scalar) -> tuple[Term, Term]:
    _divisor(run, divisor)
    return as_unsigned(run, dividend), as_unsigned(run, divisor)


def _truncating(run: Run, dividend: Scalar, divisor: Term, signed: Binary, plain: Binary) -> Term:
    """Index arithmetic is mostly on counts, where rounding down is rounding toward zero."""
    is_plain = is_index(run, dividend.type) and run.knows((dividend.term >= 0) & (divisor > 0))
    return (plain if is_plain else signed)(dividend.term, divisor)


@elementwise("arith.divsi", "index.divs")
def divsi(run: Run, lhs: Scalar, rhs: Scalar, is_exact: bool = False) -> Scalar:
    """Signed division, rounding toward zero. Undefined for a zero divisor and on overflow."""
    divisor = _signed_divisor(run, lhs, rhs)
    quotient = _truncating(run, lhs, divisor, integers.truncating_divide, operator.floordiv)
    return _exactly(is_exact, wrapped(run, lhs.type, quotient, lhs), lambda: lhs.term % divisor)


def _spare_lowering(run: Run, dividend: Scalar, overflows: Term) -> None:
    failure = f"the lowering of `{run.op.name}` overflows on a dividend at the end of the range"
    run.no_worse_than_source(failure, dividend.poison | ~overflows, failure)


@elementwise("arith.floordivsi", "index.floordivs")
def floordivsi(run: Run, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Signed division, rounding down. Undefined for a zero divisor and on overflow."""
    if run.op.name == "index.floordivs":
        lowest, _ = integers.signed_range(lhs.width)
        _spare_lowering(run, lhs, lhs.term.eq(lowest + 1) & rhs.term.eq(-1))
    return wrapped(run, lhs.type, lhs.term // _signed_divisor(run, lhs, rhs), lhs)


@elementwise("arith.ceildivsi", "index.ceildivs")
def ceildivsi(run: Run, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Signed division, rounding up. Undefined for a zero divisor and on overflow."""
    if run.op.name == "index.ceildivs":
        lowest, highest = integers.signed_range(lhs.width)
        _spare_lowering(run, lhs, lhs.term.eq(lowest) | (lhs.term.eq(highest) & (rhs.term < 0)))
    quotient = integers.ceil_divide(lhs.term, _signed_divisor(run, lhs, rhs))
    return wrapped(run, lhs.type, quotient, lhs)


@elementwise("arith.divui", "index.divu")
def divui(run: Run, lhs: Scalar, rhs: Scalar, is_exact: bool = False) -> Scalar:
    """Unsigned division, rounding down. Undefined for a zero divisor."""
    dividend, divisor = _unsigned_operands(run, lhs, rhs)
    return _exactly(
        is_exact, wrapped(run, lhs.type, dividend // divisor, lhs), lambda: dividend % divisor
    )


@elementwise("arith.ceildivui", "index.ceildivu")
def ceildivui(run: Run, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Unsigned division, rounding up. Undefined for a zero divisor."""
    return wrapped(run, lhs.type, integers.ceil_divide(*_unsigned_operands(run, lhs, rhs)), lhs)


@elementwise("arith.remsi", "index.rems")
def remsi(run: Run, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Has the dividend's sign. Undefined for a zero divisor, and where the quotient overflows."""
    divisor = _signed_divisor(run, lhs, rhs)
    remainder = _truncating(run, lhs, divisor, integers.truncating_remainder, operator.mod)
    return wrapped(run, lhs.type, remainder, lhs)


@elementwise("arith.remui", "index.remu")
def remui(run: Run, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Unsigned remainder. Undefined for a zero divisor."""
    return wrapped(run, lhs.type, operator.mod(*_unsigned_operands(run, lhs, rhs)), lhs)


_COMBINING = {
    "arith.andi": "andi",
    "arith.ori": "ori",
    "arith.xori": "xori",
    "arith.maxsi": "maxsi",
    "arith.maxui": "maxui",
    "arith.minsi": "minsi",
    "arith.minui": "minui",
    "index.and": "andi",
    "index.or": "ori",
    "index.xor": "xori",
    "index.maxs": "maxsi",
    "index.maxu": "maxui",
    "index.mins": "minsi",
    "index.minu": "minui",
}


@elementwise(*_COMBINING)
def bitwise_or_extreme(run: Run, op: Operation, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Always defined; poison if either operand is."""
    return combine(run, _COMBINING[counterpart(op.name)], lhs, rhs)


def _shifted(run: Run, lhs: Scalar, amount: Scalar, exact: Term) -> Scalar:
    result = wrapped(run, lhs.type, exact, lhs, amount)
    return result.poisoned(amount.unsigned >= lhs.width)


@elementwise("arith.shli", "index.shl")
def shli(run: Run, lhs: Scalar, rhs: Scalar, overflow_flags: frozenset[str] = NO_FLAGS) -> Scalar:
    """Poison if the amount is not below the width, or if a lost bit breaks `nsw` or `nuw`."""
    exact = integers.shift_left(lhs.term, rhs.unsigned, lhs.width)
    unsigned = integers.shift_left(lhs.unsigned, rhs.unsigned, lhs.width)
    return overflowing(run, overflow_flags, _shifted(run, lhs, rhs, exact), exact, unsigned)


@elementwise("arith.shrsi", "arith.shrui", "index.shrs", "index.shru")
def shift_right(
    run: Run, op: Operation, lhs: Scalar, rhs: Scalar, is_exact: bool = False
) -> Scalar:
    """Poison if the amount is not below the width, or if `exact` loses a set bit."""
    is_signed = counterpart(op.name) in ("arith.shrsi", "index.shrs")
    value = lhs.term if is_signed else as_unsigned(run, lhs)
    kept = integers.shift_right(value, rhs.unsigned, lhs.width)
    result = _shifted(run, lhs, rhs, kept)
    return _exactly(
        is_exact, result, lambda: value - integers.shift_left(kept, rhs.unsigned, lhs.width)
    )


def compare(run: Run, predicate: str, lhs: Scalar, rhs: Scalar) -> Scalar:
    if predicate in ("eq", "ne"):
        same = lhs.term.eq(rhs.term)
        return truth_value(same if predicate == "eq" else ~same, lhs, rhs)
    is_signed = predicate[0] == "s"
    a, b = [x.term if is_signed else as_unsigned(run, x) for x in (lhs, rhs)]
    return truth_value(_ORDERS[predicate[1:]](a, b), lhs, rhs)


@elementwise("arith.cmpi")
def cmpi(run: Run, predicate: str, lhs: Scalar, rhs: Scalar) -> Scalar:
    """Compares as signed or as unsigned numbers."""
    return compare(run, predicate, lhs, rhs)
