"""Reductions along one axis."""

import math
from collections.abc import Callable

from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import F32, I1, FloatType
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.dialects.tosa.accuracy import skips_zero
from mlir_prove.semantics.dialects.tosa.elementwise import extreme, settled
from mlir_prove.semantics.dialects.tosa.operators import (
    common_type,
    expect,
    expect_axis,
    is_float,
    is_integer,
    is_number,
    operator,
    refusal,
    replaced,
    result_element,
)
from mlir_prove.semantics.dialects.tosa.sums import Sum, converted, reach, within_bound
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import combine, neutral, wrapped
from mlir_prove.semantics.terms import floats, integers
from mlir_prove.semantics.terms.node import ONE, ZERO, Term
from mlir_prove.semantics.values import Index, Scalar, Tensor, choose, width_of, zero

# The element of a line along the axis, at an index of one entry.
Line = Callable[[Index], Scalar]


def _along(run: Run, input: Tensor, axis: int, value: Callable[[Index, Line], Scalar]) -> Tensor:
    """`value` of each line, given its length. The axis stays, with extent 1."""
    expect_axis(run, input, axis)

    def element(index: Index) -> Scalar:
        return value([input.shape[axis]], lambda i: input[[*index[:axis], *i, *index[axis:]]])

    lines = run.tabulate(replaced(input.shape, axis), element)
    return run.tabulate(replaced(input.shape, axis, ONE), lambda i: lines[replaced(i, axis)])


def folded(
    run: Run, counts: Index, line: Line, start: Scalar, step: Callable[[Scalar, Scalar], Scalar]
) -> Scalar:
    return reduce(run, counts, [start], lambda i, now: [step(now[0], line(i))])[0]


def least_extreme(run: Run, input: Tensor, is_largest: bool, nan_mode: str) -> Scalar:
    """What beats no element. Where none is infinite, it need not be either."""
    type = common_type(run, is_number, input)
    if not isinstance(type, FloatType):
        return neutral("maxsi" if is_largest else "minsi", type)
    if nan_mode == "IGNORE":
        return Scalar(type, floats.number(math.nan, type.name))
    start = neutral("maximumf" if is_largest else "minimumf", type)
    is_finite = FORMATS[type.name].is_ieee and _is_finite(input.element.term)
    return Scalar(type, floats.from_bits(start.term.data - 1, type.name)) if is_finite else start


def _is_finite(number: Term) -> bool:
    """Whether it plainly is, as an integer that was converted may be."""
    if number.op == "fneg":
        return _is_finite(number.args[0])
    if number.op != "from_integer":
        return False
    ends = [floats.number(end, number.sort) for end in (number.args[0].lo, number.args[0].hi)]
    return all(math.isfinite(floats.value_of(end)) for end in ends)


@operator("tosa.reduce_sum")
def reduce_sum(run: Run, input: Tensor, axis: int) -> Tensor:
    """No partial sum of integers may overflow. `bf16` is added up as `f32`."""
    type = common_type(run, is_number, input)
    wide = F32 if type == FloatType("bf16") else type

    def value(counts: Index, line: Line) -> Scalar:
        sum = Sum(wide, counts, lambda i: converted(line(i), wide), reach(input))
        is_copy = is_float(type) and counts[0] is ONE and skips_zero(run)
        total = line([ZERO]) if is_copy else converted(sum.total(run), type)
        return within_bound(run, total, sum, lambda i: line(i).term) if is_float(type) else total

    return _along(run, input, axis, value)


@operator("tosa.reduce_product", "tosa.reduce_all", "tosa.reduce_any")
def reduce_product(run: Run, op: Operation, input: Tensor, axis: int) -> Tensor:
    """The product, which wraps for integers; or whether all are true, or any is."""
    if op.name == "tosa.reduce_product":
        type = common_type(run, is_number, input)
        kind = "mulf" if is_float(type) else "muli"
    else:
        type = common_type(run, lambda type: type == I1, input)
        kind = "andi" if op.name == "tosa.reduce_all" else "ori"

    def value(counts: Index, line: Line) -> Scalar:
        start = neutral(kind, type)
        return settled(run, folded(run, counts, line, start, lambda a, b: combine(run, kind, a, b)))

    return _along(run, input, axis, value)


@operator("tosa.reduce_max", "tosa.reduce_min")
def reduce_extreme(run: Run, op: Operation, input: Tensor, axis: int, nan_mode: str) -> Tensor:
    """It may be infinite. Under `IGNORE` it is NaN only if all the elements are."""
    is_largest = op.name == "tosa.reduce_max"
    start = least_extreme(run, input, is_largest, nan_mode)

    def step(lhs: Scalar, rhs: Scalar) -> Scalar:
        return extreme(run, is_largest, nan_mode, lhs, rhs)

    return _along(run, input, axis, lambda n, line: settled(run, folded(run, n, line, start, step)))


def _beats(x: Term, best: Term, nan_mode: str) -> Term:
    is_no_larger = floats.less(x, best) | floats.numerically_equal(x, best)
    return ~is_no_larger & ~floats.is_nan(x if nan_mode == "IGNORE" else best)


@operator("tosa.argmax")
def argmax(run: Run, input: Tensor, axis: int, nan_mode: str) -> Tensor:
    """The index of the first largest element. A NaN is the largest, or under `IGNORE` the least."""
    type, index_type = common_type(run, is_number, input), result_element(run)
    if not is_integer(index_type):
        raise refusal(run)
    expect_axis(run, input, axis)
    length = input.shape[axis]
    expect(run, integers.fits(length - 1, width_of(index_type)), "an index does not fit the result")

    def element(index: Index) -> Scalar:
        def step(i: Index, now: list[Scalar]) -> list[Scalar]:
            (found, best), x = now, input[[*index[:axis], *i, *index[axis:]]]
            wins = _beats(x.term, best.term, nan_mode) if is_float(type) else x.term > best.term
            pairs = (wrapped(run, index_type, i[0]), found), (x, best)
            return [choose(wins, *pair).poisoned(x.poison | best.poison) for pair in pairs]

        start = [zero(index_type), least_extreme(run, input, True, nan_mode)]
        return reduce(run, [length], start, step)[0]

    return run.tabulate(replaced(input.shape, axis), element)
