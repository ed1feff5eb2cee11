"""The largest and the mean element under a window. The padding counts for neither."""

from collections.abc import Sequence

from mlir_prove.ir.types import I32, Type
from mlir_prove.semantics.dialects.tosa.accuracy import like
from mlir_prove.semantics.dialects.tosa.elementwise import extreme, settled
from mlir_prove.semantics.dialects.tosa.operators import (
    clipped,
    common_type,
    expect,
    expect_rank,
    fitting,
    is_float,
    is_number,
    operator,
    refusal,
    zero_point,
)
from mlir_prove.semantics.dialects.tosa.reductions import folded, least_extreme
from mlir_prove.semantics.dialects.tosa.scaling import shifted
from mlir_prove.semantics.dialects.tosa.sums import (
    Sum,
    converted,
    magnitude,
    require_accumulator,
    within_bound,
)
from mlir_prove.semantics.dialects.tosa.windows import Sliding, sliding
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import wrapped
from mlir_prove.semantics.terms import floats, integers
from mlir_prove.semantics.terms.comparisons import maximum, minimum
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import ONE, ZERO, Term, integer
from mlir_prove.semantics.terms.polynomials import product, total
from mlir_prove.semantics.values import Index, Scalar, Tensor, derived, zero


def _pooling(
    run: Run,
    input: Tensor,
    padding: Scalar,
    kernel: Sequence[int],
    stride: Sequence[int],
    pad: Sequence[int],
) -> Sliding:
    expect_rank(run, 4, input)
    is_covered = all(amount < kernel[side // 2] for side, amount in enumerate(pad))
    expect(run, is_covered, "the padding is as large as the kernel")
    return sliding(run, input, padding, list(map(integer, kernel)), pad, stride, (1, 1))


@operator("tosa.max_pool2d")
def max_pool2d(
    run: Run,
    input: Tensor,
    kernel: Sequence[int],
    stride: Sequence[int],
    pad: Sequence[int],
    nan_mode: str,
) -> Tensor:
    """Like `reduce_max`, over each window."""
    least = least_extreme(run, input, True, nan_mode)
    window, counts = _pooling(run, input, least, kernel, stride, pad), list(map(integer, kernel))

    def larger(lhs: Scalar, rhs: Scalar) -> Scalar:
        return extreme(run, True, nan_mode, lhs, rhs)

    def element(index: Index) -> Scalar:
        n, *place, c = index
        largest = folded(run, counts, lambda tap: window.under(n, place, tap, c), least, larger)
        return settled(run, largest)

    return run.tabulate([input.shape[0], *window.extents, input.shape[3]], element)


@operator("tosa.avg_pool2d")
def avg_pool2d(
    run: Run,
    input: Tensor,
    input_zp: Tensor,
    output_zp: Tensor,
    kernel: Sequence[int],
    stride: Sequence[int],
    pad: Sequence[int],
    acc_type: Type,
) -> Tensor:
    """Each window's sum over its number of inputs. Integers divide by a fixed-point scale."""
    type = common_type(run, is_number, input)
    require_accumulator(run, acc_type, type)
    before, after = zero_point(run, input_zp, type), zero_point(run, output_zp, type)
    window, counts = (
        _pooling(run, input, zero(type), kernel, stride, pad),
        list(map(integer, kernel)),
    )
    # Then no sum overflows, or is too large for its scale.
    is_small = before.width <= 16 and kernel[0] * kernel[1] << before.width < 2**31
    if not is_float(type) and not (acc_type == I32 and is_small):
        raise refusal(run)

    def element(index: Index) -> Scalar:
        n, *place, c = index
        axes = zip(place, stride, pad[::2], kernel, input.shape[1:3], strict=True)
        firsts = [(o * step - low, size, extent) for o, step, low, size, extent in axes]
        count = product([minimum(i + k, extent) - maximum(i, ZERO) for i, k, extent in firsts])
        sum = Sum(acc_type, counts, lambda tap: converted(window.under(n, place, tap, c), acc_type))
        whole = sum.total(run)
        if not is_float(type):
            centred = wrapped(run, I32, whole.term - count * before.term, whole, before)
            mean = _divided(centred, count, kernel[0] * kernel[1])
            mean = fitting(run, I32, mean.term + after.term, mean, after)
            return derived(type, clipped(mean.term, *integers.signed_range(after.width)), mean)
        divisor = floats.from_integer(count, whole.term.sort)
        mean = derived(acc_type, floats.apply("fdiv", whole.term, divisor), whole)
        share = floats.apply("fdiv", like(divisor, 1), divisor)
        return within_bound(
            run, converted(mean, type), sum, lambda tap: magnitude(sum.addend(tap).term, share)
        )

    return run.tabulate([input.shape[0], *window.extents, input.shape[3]], element)


def _divided(value: Scalar, count: Term, most: int) -> Scalar:
    """By a multiplier just above `2^shift / count`, which has 31 bits."""
    bits = total([ite(count > 1 << bit, ONE, ZERO) for bit in range(most.bit_length())])
    multiplier = integers.shift_left(integer(2**30 + 1), bits, 64) // count
    return derived(I32, integers.wrap(shifted(value.term * multiplier, bits + 30), 32), value)
