"""Fixed-point arithmetic: `rescale`, `apply_scale` and `table`."""

from mlir_prove.ir.types import I32, IntegerType
from mlir_prove.semantics.dialects.tosa.accuracy import chooses
from mlir_prove.semantics.dialects.tosa.operators import (
    I8,
    broadcast,
    clipped,
    common_type,
    expect,
    expect_rank,
    fitting,
    is_integer,
    only_element,
    operator,
    refusal,
    require,
    result_element,
)
from mlir_prove.semantics.interpreter.registry import elementwise
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms import arrays, integers
from mlir_prove.semantics.terms.comparisons import maximum, minimum, within
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import INT, ONE, ZERO, Term, integer
from mlir_prove.semantics.values import Index, Scalar, Tensor, derived

I16 = IntegerType(16)

# `INEXACT_ROUND` allows three roundings of an `f32`, each of 2^-24.
_ROUNDINGS, _PRECISION = 3, 2**24


def _half(shift: Term) -> Term:
    return integers.shift_left(ONE, shift, 64) // 2


def shifted(value: Term, shift: Term) -> Term:
    """`value / 2^shift`, with halves rounded up."""
    return integers.shift_right(value + _half(shift), shift, 64)


def has_room(product: Term, shift: Term) -> Term:
    """The specification rounds in 64 bits."""
    return integers.fits(product + _half(shift), 64)


def scaled(run: Run, value: Term, multiplier: Term, shift: Term, rounding_mode: str) -> Term:
    product = value * multiplier
    if rounding_mode == "INEXACT_ROUND":
        return _inexactly(run, product, shift)
    if rounding_mode == "DOUBLE_ROUND":
        once = product + _half(shift)
        twice = once + ite(value >= 0, integer(2**30), integer(-(2**30)))
        return integers.shift_right(ite(shift > 31, twice, once), shift, 64)
    return shifted(product, shift)


def _inexactly(run: Run, product: Term, shift: Term) -> Term:
    """Any integer within the bound. The source may choose the exact one, or like the target."""
    exact, scale = shifted(product, shift), product * _PRECISION
    slack = _half(shift) * _PRECISION + maximum(product, -product) * _ROUNDINGS
    highest, lowest = [
        sign * (integers.shift_right(sign * scale + slack, shift, 64) // _PRECISION)
        for sign in (1, -1)
    ]
    if run.is_replaying:
        # Of two that are equally near, the exact result is the higher, so the lower comes first.
        other = ite(lowest < exact, lowest, highest)
        return ite(chooses(run, "rounding "), other, exact)
    number = run.choice_number("inexact rounding")
    if run.chooses_plainly:
        return exact
    anything = arrays.unknown(
        InputKey(f"inexact rounding {number}", "choice"), INT, -(2**64), 2**64
    )
    return minimum(maximum(arrays.read(anything, run.execution), lowest), highest)


def require_scale(run: Run, value: Scalar, multiplier: Scalar, shift: Scalar) -> None:
    """What the specification's `apply_scale_32` and `apply_scale_16` ask, by the multiplier."""
    require(run, multiplier.term >= 0, "the multiplier is negative", multiplier)
    require(run, (shift.term >= 2) & (shift.term <= 62), "the shift is out of range", shift)
    if multiplier.type == I32:
        is_small = within(value.term + _half(shift.term), _half(shift.term) * 2)
        require(run, is_small, "the value is too large for the shift", value, shift)


@elementwise("tosa.apply_scale")
def apply_scale(
    run: Run, value: Scalar, multiplier: Scalar, shift: Scalar, rounding_mode: str
) -> Scalar:
    """The low 32 bits of `value * multiplier / 2^shift`, rounded. Poison if 64 bits are too few.

    The op is MLIR's own, and stands for `mul` as well, so it lacks the conditions of `rescale`.
    """
    if result_element(run) != I32 or not all(is_integer(x.type) for x in (value, multiplier)):
        raise refusal(run)
    exact = scaled(run, value.term, multiplier.term, shift.term, rounding_mode)
    result = derived(I32, integers.wrap(exact, 32), value, multiplier, shift)
    product, spare = value.term * multiplier.term, 2**30 * (rounding_mode == "DOUBLE_ROUND")
    is_legal = within(shift.term, integer(64)) & has_room(product + spare, shift.term)
    is_legal &= has_room(product - spare, shift.term)
    return result.poisoned(~is_legal)


@operator("tosa.rescale")
def rescale(
    run: Run,
    input: Tensor,
    multiplier: Tensor,
    shift: Tensor,
    input_zp: Tensor,
    output_zp: Tensor,
    scale32: bool,
    rounding_mode: str,
    per_channel: bool,
    input_unsigned: bool,
    output_unsigned: bool,
) -> Tensor:
    """`(x - input_zp) * multiplier / 2^shift + output_zp`, rounded and saturated."""
    points = only_element(run, input_zp), only_element(run, output_zp)
    types = (input.element.type, result_element(run))
    widths = [
        _width(run, *side)
        for side in zip(types, points, (input_unsigned, output_unsigned), strict=True)
    ]
    if multiplier.element.type != (I32 if scale32 else I16) or widths[1] > 32:
        raise refusal(run)
    expect(run, not (scale32 and widths[0] > 32), "a wide value has a 32-bit multiplier")
    expect(run, scale32 or rounding_mode != "DOUBLE_ROUND", "a 16-bit scale rounds twice")
    is_mixed = input_unsigned != output_unsigned and max(widths) <= 16
    expect(run, is_mixed or not (input_unsigned or output_unsigned), "such types are not unsigned")
    expect(run, input.rank > 0 or not per_channel, "a tensor of rank 0 has no channels")
    expect_rank(run, 1, multiplier, shift)
    for factors in (multiplier, shift):
        channels = input.shape[-1] if per_channel else ONE
        expect(run, factors.shape[0].eq(channels), "there is not one scale for each channel")
    before, after = _point(run, points[0], input_unsigned), _point(run, points[1], output_unsigned)
    limits = (0, 2 ** widths[1] - 1) if output_unsigned else integers.signed_range(widths[1])

    def element(index: Index) -> Scalar:
        x, channel = input[index], [index[-1] if per_channel else ZERO]
        value = derived(x.type, (x.unsigned if input_unsigned else x.term) - before, x, points[0])
        factor, amount = multiplier[channel], shift[channel]
        require_scale(run, value, factor, amount)
        exact = scaled(run, value.term, factor.term, amount.term, rounding_mode)
        result = fitting(run, I32, exact, value, factor, amount)
        result = fitting(run, I32, result.term + after, result, points[1])
        return derived(types[1], integers.wrap(clipped(result.term, *limits), widths[1]), result)

    return run.tabulate(input.shape, element)


def _width(run: Run, type: object, point: Scalar, is_unsigned: bool) -> int:
    """An unsigned type must agree with the flag, since readers of TOSA go by either."""
    if not isinstance(type, IntegerType) or type.width not in (8, 16, 32, 48):
        raise refusal(run)
    if not isinstance(point.type, IntegerType) or point.width != type.width:
        raise refusal(run)
    if "u" in (type.signedness, point.type.signedness) and not is_unsigned:
        raise refusal(run)
    return type.width


def _point(run: Run, point: Scalar, is_unsigned: bool) -> Term:
    value = point.unsigned if is_unsigned else point.term
    if point.width != 8:
        is_legal = value.eq(0) | value.eq(2**15) if is_unsigned else value.eq(0)
        require(run, is_legal, "a zero point is not 0", point)
    return value


@operator("tosa.table")
def table(run: Run, input1: Tensor, table: Tensor) -> Tensor:
    """An `i8` picks one of 256 entries. An `i16` interpolates among 513, in steps of 128."""
    type = common_type(run, lambda type: type in (I8, I16), input1, table)
    expect_rank(run, 1, table)
    expect(run, table.shape[0].eq(256 if type == I8 else 513), "the table has the wrong length")

    def looked_up(x: Scalar) -> Scalar:
        value = run.index(x)
        if type == I8:
            return table[[value + 128]]
        base, following = [table[[(value + 2**15) // 128 + step]] for step in (0, 1)]
        slope = following.term - base.term
        require(run, integers.fits(slope, 16), "the table is too steep", base, following)
        return derived(I32, base.term * 128 + slope * (value % 128), base, following)

    return broadcast(run, [input1], looked_up)
