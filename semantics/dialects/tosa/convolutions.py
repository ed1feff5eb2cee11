"""Matrix products and convolutions.

The padding is multiplied like the input, as the specification allows.
"""

from collections.abc import Callable, Sequence

from attrs import frozen

from mlir_prove.ir.types import Type
from mlir_prove.semantics.dialects.tosa.accuracy import (
    largest_size,
    lean_on_tolerance,
    open_unless_finite,
)
from mlir_prove.semantics.dialects.tosa.operators import (
    expect,
    expect_rank,
    is_float,
    operator,
    refusal,
    require,
    result_element,
    zero_point,
)
from mlir_prove.semantics.dialects.tosa.sums import (
    Sum,
    centred,
    converted,
    magnitude,
    multiplied,
    reach,
    require_accumulator,
    within_bound,
)
from mlir_prove.semantics.dialects.tosa.windows import sliding
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import combine
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.comparisons import all_within
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import ONE, TRUE, ZERO, Term
from mlir_prove.semantics.values import Index, Scalar, Tensor, choose, same_shape, zero

# An element of the input and one of the weights, at an index into the sum.
Factors = Callable[[Index], tuple[Scalar, Scalar]]


@frozen(eq=False)
class _Products:
    """What the dot products of one op share. `input_size` stands for each input in their errors."""

    run: Run
    type: Type
    points: tuple[Scalar, Scalar]
    largest: int
    input_size: Callable[[], Term] | None

    def sum(self, counts: Index, factors: Factors) -> Sum:
        def addend(index: Index) -> Scalar:
            pairs = zip(factors(index), self.points, strict=True)
            return multiplied(self.run, *[centred(x, point, self.type) for x, point in pairs])

        return Sum(self.type, counts, addend, self.largest)

    def dot(
        self,
        counts: Index,
        factors: Factors,
        bias: Scalar | None = None,
        leads: bool = False,
        has_inputs: Term = TRUE,
    ) -> Scalar:
        """The sum plus the bias. If that `leads`, the sum starts from it where it may.

        Unless it `has_inputs` the sum is all padding, and need not be taken.
        """
        run, sum, type = self.run, self.sum(counts, factors), result_element(self.run)
        if bias and is_float(type):
            leads = _reorders(run) and leads != run.departs("order of the bias")
        if bias and leads:
            total = converted(sum.total(run, converted(bias, self.type)), type)
        else:
            products = choose(has_inputs, converted(sum.total(run), type), zero(type))
            add = "addf" if is_float(type) else "addi"
            total = combine(run, add, products, converted(bias, type)) if bias else products
        if not is_float(type):
            if bias and sum.may_overflow(max(bias.term.hi, -bias.term.lo)):
                fits = integers.fits(sum.without(total, bias) + bias.term, total.width)
                require(run, fits, "the bias overflows", total)
            return total
        if leads:
            run.narrow(Narrowing.REASSOCIATION, TRUE)

        def size(index: Index) -> Term:
            x, weight = factors(index)
            return magnitude(self.input_size() if self.input_size else x.term, weight.term)

        return within_bound(run, total, sum, size, bias.term if bias else None)


def _reorders(run: Run) -> bool:
    return run.modelling.lenient and run.modelling.reassociates and not run.is_replaying


def _products(
    run: Run, operands: Sequence[Tensor], points: Sequence[Tensor], type: Type, local_bound: bool
) -> _Products:
    input, weight, *_ = operands
    output = result_element(run)
    require_accumulator(run, type, output, *[operand.element.type for operand in operands])
    if not is_float(type) and type != output:
        raise refusal(run)
    first, second = [
        zero_point(run, p, x.element.type) for p, x in zip(points, operands, strict=False)
    ]
    input_size = largest_size(run, input) if is_float(type) and not local_bound else None
    largest = reach(input, first) * reach(weight, second)
    return _Products(run, type, (first, second), largest, input_size)


def _biases(run: Run, bias: Tensor, channels: Term) -> Callable[[Term], Scalar]:
    expect_rank(run, 1, bias)
    (count,) = bias.shape
    expect(run, count.eq(channels) | count.eq(1), "there is not one bias for each channel")
    return lambda channel: bias[[channel if count is channels else ite(count.eq(1), ZERO, channel)]]


@operator("tosa.matmul")
def matmul(run: Run, a: Tensor, b: Tensor, a_zp: Tensor, b_zp: Tensor) -> Tensor:
    """A product of matrices for each batch, less their zero points, in the result's type."""
    expect_rank(run, 3, a, b)
    (batches, rows, depth), columns = a.shape, b.shape[2]
    expect(run, same_shape([batches, depth], b.shape[:2]), "the operands' extents disagree")
    products = _products(run, [a, b], [a_zp, b_zp], result_element(run), local_bound=True)

    def element(index: Index) -> Scalar:
        n, row, column = index
        return products.dot([depth], lambda k: (a[[n, row, *k]], b[[n, *k, column]]))

    return run.tabulate([batches, rows, columns], element)


@operator("tosa.conv2d", "tosa.conv3d")
def conv(
    run: Run,
    input: Tensor,
    weight: Tensor,
    bias: Tensor,
    input_zp: Tensor,
    weight_zp: Tensor,
    pad: Sequence[int],
    stride: Sequence[int],
    dilation: Sequence[int],
    acc_type: Type,
    local_bound: bool,
) -> Tensor:
    """Over the kernel and the input's channels, the sum of the products; and then the bias."""
    expect_rank(run, len(stride) + 2, input, weight)
    filters, *kernel, channels = weight.shape
    expect(run, channels.eq(input.shape[-1]), "the operands' channels disagree")
    products = _products(run, [input, weight, bias], [input_zp, weight_zp], acc_type, local_bound)
    window = sliding(run, input, products.points[0], kernel, pad, stride, dilation)
    bias_of = _biases(run, bias, filters)

    def element(index: Index) -> Scalar:
        n, *place, f = index

        def factors(i: Index) -> tuple[Scalar, Scalar]:
            return window.under(n, place, i[:-1], i[-1]), weight[[f, *i]]

        return products.dot([*kernel, input.shape[-1]], factors, bias_of(f), leads=True)

    shape = [input.shape[0], *window.extents, filters]
    return open_unless_finite(run, run.tabulate(shape, element), input, weight)


@operator("tosa.depthwise_conv2d")
def depthwise_conv2d(
    run: Run,
    input: Tensor,
    weight: Tensor,
    bias: Tensor,
    input_zp: Tensor,
    weight_zp: Tensor,
    pad: Sequence[int],
    stride: Sequence[int],
    dilation: Sequence[int],
    acc_type: Type,
    local_bound: bool,
) -> Tensor:
    """Like `conv2d`, but each of the input's channels has kernels of its own."""
    expect_rank(run, 4, input, weight)
    *kernel, channels, multiplier = weight.shape
    expect(run, channels.eq(input.shape[-1]), "the operands' channels disagree")
    products = _products(run, [input, weight, bias], [input_zp, weight_zp], acc_type, local_bound)
    window = sliding(run, input, products.points[0], kernel, pad, stride, dilation)
    filters = run.extent(channels * multiplier)
    bias_of = _biases(run, bias, filters)

    def element(index: Index) -> Scalar:
        n, *place, f = index
        c, m = f // multiplier, f % multiplier

        def factors(tap: Index) -> tuple[Scalar, Scalar]:
            return window.under(n, place, tap, c), weight[[*tap, c, m]]

        return products.dot(kernel, factors, bias_of(f), leads=kernel == [ONE, ONE])

    shape = [input.shape[0], *window.extents, filters]
    return open_unless_finite(run, run.tabulate(shape, element), input, weight)


@operator("tosa.transpose_conv2d")
def transpose_conv2d(
    run: Run,
    input: Tensor,
    weight: Tensor,
    bias: Tensor,
    input_zp: Tensor,
    weight_zp: Tensor,
    out_pad: Sequence[int],
    stride: Sequence[int],
    acc_type: Type,
    local_bound: bool,
) -> Tensor:
    """Input `i` times tap `k` goes to output `i * stride + k`, counted from the padding's end.

    Each output takes every `stride`-th tap, in the order of the inputs.
    """
    expect_rank(run, 4, input, weight)
    (filters, *kernel, channels), image = weight.shape, input.shape[1:3]
    expect(run, channels.eq(input.shape[-1]), "the operands' channels disagree")
    expect(run, min(stride) >= 1, "a stride is not positive")
    extents = []
    for n, size, step, *ends in zip(
        image, kernel, stride, out_pad[::2], out_pad[1::2], strict=True
    ):
        extents.append(run.extent((n - 1) * step + size + sum(ends)))
        expect(run, (size + min(ends) > 0) & (extents[-1] > 0), "too much is cut off")
    products = _products(run, [input, weight, bias], [input_zp, weight_zp], acc_type, local_bound)
    bias_of, (no_input, no_weight) = _biases(run, bias, filters), products.points
    counts = [
        integers.ceil_divide(size, ONE * step) for size, step in zip(kernel, stride, strict=True)
    ]
    # Which partial sums overflow depends on the order, and the specification's is that of the taps.
    by_taps = products.sum([*counts, channels], lambda _: products.points).may_overflow()
    # As in the decomposition, a tap that is not there is a zero, which needs finite inputs.
    fills_kernel = not (is_float(acc_type) and local_bound)
    if is_float(acc_type) and not run.is_replaying:
        lean_on_tolerance(run)
        if fills_kernel and any(
            n % step is not ZERO for n, step in zip(kernel, stride, strict=True)
        ):
            run.narrow(Narrowing.FINITE_CONVOLUTIONS, TRUE)

    def element(index: Index) -> Scalar:
        n, *place, f = index
        offsets = [o - before for o, before in zip(place, out_pad[::2], strict=True)]

        def factors(i: Index) -> tuple[Scalar, Scalar]:
            back = [j if by_taps else count - 1 - j for j, count in zip(i, counts, strict=False)]
            axes = list(zip(offsets, stride, back, strict=True))
            source = [offset // step - j for offset, step, j in axes]
            tap = [j * step + offset % step for offset, step, j in axes]
            has_tap = all_within(tap, kernel)
            is_used = all_within(source, image) & (TRUE if fills_kernel else has_tap)
            return (
                choose(is_used, input[[n, *source, i[-1]]], no_input),
                choose(has_tap, weight[[f, *tap, i[-1]]], no_weight),
            )

        if max(stride) == 1:
            return products.dot([*counts, channels], factors, bias_of(f), leads=True)
        ends = [(n + k - 1) * step for n, k, step in zip(image, counts, stride, strict=True)]
        has_inputs = all_within(offsets, ends)
        return products.dot([*counts, channels], factors, bias_of(f), has_inputs=has_inputs)

    shape = [input.shape[0], *extents, filters]
    return open_unless_finite(run, run.tabulate(shape, element), input, weight)
