"""The discrete Fourier transform of each image in a batch."""

import math

from mlir_prove.semantics.dialects.tosa.accuracy import largest_size, like, plus, times
from mlir_prove.semantics.dialects.tosa.operators import (
    common_type,
    expect,
    expect_rank,
    is_float,
    operator,
)
from mlir_prove.semantics.dialects.tosa.sums import Sum, magnitude, within_bound
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Index, Scalar, Tensor, derived, largest_extent, same_shape

# An angle is rounded at up to two whole turns, which moves its sine by so many last places of 1.
_ERROR_OF_A_SINE = 4


@operator("tosa.fft2d", "tosa.rfft2d")
def fft(
    run: Run,
    input_real: Tensor,
    local_bound: bool,
    input_imag: Tensor | None = None,
    inverse: bool = False,
) -> list[Tensor]:
    """Neither direction divides by the size. A real input gives the first half of each row."""
    parts = [input_real] if input_imag is None else [input_real, input_imag]
    type = common_type(run, is_float, *parts)
    expect_rank(run, 3, *parts)
    expect(run, same_shape(input_real.shape, parts[-1].shape), "the operands differ in shape")
    batches, *image = input_real.shape
    for extent in image:
        powers = [extent.eq(1 << bit) for bit in range(largest_extent().bit_length())]
        expect(run, any_of(powers), "an extent is not a power of two")
    sizes = [largest_size(run, part) for part in parts]
    model = input_real.element.term

    def element(index: Index, is_imaginary: bool) -> Scalar:
        n, *place = index

        def addend(at: Index) -> Scalar:
            turns = [
                floats.apply("fdiv", *[floats.from_integer(k, model.sort) for k in (i * o % m, m)])
                for i, o, m in zip(at, place, image, strict=True)
            ]
            angle = times(like(model, -math.tau if inverse else math.tau), plus(*turns))
            cosine, sine = floats.library("cos", angle), floats.library("sin", angle)
            weights = (floats.negate(sine), cosine) if is_imaginary else (cosine, sine)
            values = [part[[n, *at]] for part in parts]
            terms = [times(x.term, weight) for x, weight in zip(values, weights, strict=False)]
            return derived(type, plus(*terms) if input_imag else terms[0], *values)

        def size(at: Index) -> Term:
            pairs = zip(parts, sizes, strict=True)
            each = [magnitude(p[[n, *at]].term if local_bound else most()) for p, most in pairs]
            return times(plus(each[0], each[-1]), like(each[0], _ERROR_OF_A_SINE))

        sum = Sum(type, image, addend)
        return within_bound(run, sum.total(run), sum, size)

    shape = [batches, image[0], image[1] if input_imag else image[1] // 2 + 1]
    return run.tabulate_all(shape, lambda index: [element(index, False), element(index, True)])
