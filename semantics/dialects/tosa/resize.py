"""`tosa.resize`."""

from attrs import frozen

from mlir_prove.ir.types import Type
from mlir_prove.semantics.dialects.tosa.accuracy import (
    largest_size,
    last_places,
    like,
    plus,
    rounded,
    times,
)
from mlir_prove.semantics.dialects.tosa.operators import (
    common_type,
    entries,
    expect,
    expect_rank,
    is_float,
    is_number,
    operator,
    refusal,
    result_element,
)
from mlir_prove.semantics.dialects.tosa.sums import require_accumulator
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import wrapped
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.comparisons import maximum, minimum
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import ZERO, Term
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.values import Index, Scalar, Tensor, derived, domain_of

_LARGEST_IMAGE, _LARGEST_SCALE, _MOST_SHRINKING = 16384, 2**11, 16
# A float may be off by so many last places of the largest input, or by this share of it.
_LAST_PLACES, _SHARE = 20, 0.006


@frozen(eq=False)
class _Axis:
    """Output `o` samples the input at `(o * denominator + offset) / numerator`."""

    length: Term
    numerator: Term
    denominator: Term
    offset: Term
    border: Term

    def extent(self, run: Run) -> Term:
        n, d, most = self.numerator, self.denominator, self.numerator * _MOST_SHRINKING
        expect(run, (n > 0) & (n <= _LARGEST_SCALE) & (d > 0) & (d < most), "the scale is illegal")
        expect(run, (self.offset >= -n) & (self.offset < most), "the offset is out of range")
        expect(run, (self.border >= -most) & (self.border < n), "the border is out of range")
        span = (self.length - 1) * n - self.offset + self.border
        expect(run, (span >= 0) & (span % d).eq(0), "the image does not fit in whole steps")
        extent = span // d + 1
        expect(run, maximum(extent, self.length) < _LARGEST_IMAGE, "the image is too large")
        return extent

    def samples(self, place: Term, type: Type) -> list[tuple[Term, Term]]:
        """The index and the weight of the neighbour below, then of the one above."""
        at = place * self.denominator + self.offset
        below, rest = at // self.numerator, at % self.numerator
        indices = maximum(below, ZERO), minimum(below + 1, self.length - 1)
        weights = [self.numerator - rest, rest]
        if is_float(type):
            parts = [floats.from_integer(x, domain_of(type)[0]) for x in (rest, self.numerator)]
            fraction = floats.apply("fdiv", *parts)
            weights = [plus(like(fraction, 1), floats.negate(fraction)), fraction]
        return list(zip(indices, weights, strict=True))

    def nearest(self, place: Term, type: Type) -> Term:
        (below, _), (above, weight) = self.samples(place, type)
        if is_float(type):
            return ite(floats.less(weight, like(weight, 0.5)), below, above)
        return ite(weight * 2 < self.numerator, below, above)


@operator("tosa.resize")
def resize(
    run: Run, input: Tensor, scale: Tensor, offset: Tensor, border: Tensor, mode: str
) -> Tensor:
    """The nearest input, or a blend of four. An integer blend is not divided by the numerators."""
    type, wide = common_type(run, is_number, input), result_element(run)
    require_accumulator(run, wide, type)
    if type != wide and (is_float(type) or mode != "BILINEAR"):
        raise refusal(run)
    expect_rank(run, 4, input)
    ratios, ends = entries(run, scale, 4), (entries(run, offset, 2), entries(run, border, 2))
    rows, columns = map(_Axis, input.shape[1:3], ratios[::2], ratios[1::2], *ends)
    shape = [input.shape[0], rows.extent(run), columns.extent(run), input.shape[3]]
    if mode != "BILINEAR":
        return run.tabulate(
            shape,
            lambda i: input[[i[0], rows.nearest(i[1], type), columns.nearest(i[2], type), i[3]]],
        )
    size = largest_size(run, input) if is_float(type) else None

    def blend(index: Index) -> Scalar:
        n, y, x, c = index
        corners = [
            (input[[n, row, column, c]], height, width)
            for row, height in rows.samples(y, type)
            for column, width in columns.samples(x, type)
        ]
        values = [value for value, _, _ in corners]
        if size is None:
            return wrapped(run, wide, total([v.term * h * w for v, h, w in corners]), *values)
        a, b, d, e = [times(times(v.term, h), w) for v, h, w in corners]
        result = derived(type, plus(plus(plus(a, b), d), e), *values)
        return rounded(run, result, lambda: _error(size()))

    return run.tabulate(shape, blend)


def _error(size: Term) -> Term:
    error = floats.apply("fmax", last_places(size, _LAST_PLACES), times(size, like(size, _SHARE)))
    return ite(floats.is_nan(size), like(size, float("inf")), error)
