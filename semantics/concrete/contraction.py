"""Long sums of products of floats, such as a convolution's. They are added in order."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from mlir_prove.semantics.budget import METER, Budget
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.terms.binders import Fold, open_fold
from mlir_prove.semantics.terms.node import Term

_WORK_FOR_A_TRIP = 2_500
_WORK_FOR_A_PRODUCT = 0.9
_WORK_FOR_A_PRODUCT_IN_C = 0.15
_WIDE = 64
_SLOW, _LANES = 12, 8


class Contraction(NamedTuple):
    """Nested loops that add the product of two `factors`, or its size, to one number."""

    counters: tuple[Term, ...]
    factors: tuple[Term, ...]
    is_absolute: bool


def contraction_of(loop: Fold) -> Contraction | None:
    counters, totals = [], set()
    while len(loop.states) == 1 and not loop.states[0].shape and loop.count.is_constant:
        (state,) = loop.states
        counters.append(loop.counter)
        totals.add(state.array)
        if state.step.op == "fold":
            loop = open_fold(state.step)
            if loop.states[0].initial is not state.current:
                return None
            continue
        if state.step.op != "fadd" or state.current not in state.step.args:
            return None
        addend = state.step.args[state.step.args[0] is state.current]
        product = addend.args[0] if addend.op == "fabs" else addend
        is_plain = product.op == "fmul" and totals.isdisjoint(product.free)
        return (
            Contraction(tuple(counters), product.args, product is not addend) if is_plain else None
        )
    return None


def summed(start: Array, a: Array, b: Array, budget: Budget) -> Array:
    """`start + a[0] * b[0] + a[1] * b[1]` and so on. All but `start` have the same rank."""
    trips, shape = len(a), np.broadcast_shapes(start.shape, a.shape[1:], b.shape[1:])
    kinds = [(m > 1, n > 1) for m, n in zip(a.shape[1:], b.shape[1:], strict=True)]
    if math.prod(a.shape[1:]) > math.prod(b.shape[1:]):
        return summed(start, b, a, budget)
    # With the axes of `b` alone last, the inner loop is a long one over neighbours.
    order = sorted(
        range(len(kinds)), key=lambda axis: (kinds[axis] != (True, True), kinds[axis][1])
    )
    groups = [
        math.prod([shape[axis] for axis in order if kinds[axis] == kind])
        for kind in ((True, True), (True, False), (False, True))
    ]
    shared, rows, columns = groups
    a, b = [np.ascontiguousarray(x.transpose(0, *[axis + 1 for axis in order])) for x in (a, b)]
    total = np.broadcast_to(start, shape).transpose(order).copy()
    is_matrix = shared == 1 and rows > 1 and columns >= 2 and rows * columns == total.size
    slowness = _slowness(a, b)
    if is_matrix and _is_all_positive_zero(start) and _adds_in_order(total.dtype):
        METER.spent += int(_WORK_FOR_A_PRODUCT_IN_C * slowness * trips * total.size)
        budget.check()
        flat = np.einsum("km,kn->mn", a.reshape(trips, rows), b.reshape(trips, columns))
        return np.asarray(flat.reshape(total.shape).transpose(np.argsort(order)))
    product = np.empty(np.broadcast_shapes(a.shape[1:], b.shape[1:]), total.dtype)
    for trip in range(trips):
        METER.spent += _WORK_FOR_A_TRIP + int(_WORK_FOR_A_PRODUCT * slowness * total.size)
        budget.check()
        np.add(total, np.multiply(a[trip], b[trip], out=product), out=total)
    return total.transpose(np.argsort(order))


def _slowness(a: Array, b: Array) -> float:
    """A processor is slow at narrow floats, and at each group of lanes with a subnormal one."""
    if a.dtype not in (np.float32, np.float64):
        return _SLOW
    few, others = [x.ravel()[:: x.size // _WIDE | 1] for x in (a, b)]
    sizes = np.abs(np.concatenate([few, others, np.outer(few, others).ravel()]))
    share = np.mean((sizes > 0) & (sizes < np.finfo(a.dtype).tiny))
    return float(1 + _SLOW * min(1, _LANES * share))


def _is_all_positive_zero(values: Array) -> bool:
    return not (values != 0).any() and not np.signbit(values).any()


@cache
def _adds_in_order(dtype: np.dtype[np.generic]) -> bool:
    """Whether `einsum` rounds each product and each sum. Some builds of NumPy fuse the two."""
    if dtype not in (np.float32, np.float64):
        return False
    a, b = [np.random.default_rng(n).standard_normal((_WIDE, n)).astype(dtype) for n in (9, 83)]
    in_order = np.add.accumulate(a[:, :, None] * b[:, None, :])[-1]
    return bool((np.einsum("km,kn->mn", a, b) == in_order).all())
