"""The maths library of C, which compiled code calls and MLIR folds with.

NumPy's versions of these functions differ with its release, with the processor and with the shape
of their operands, even at special values: to it `power(-inf, 0.5)` may be NaN.
"""

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np

from semantics.concrete.numbers import Array

_NAMES_IN_C = {"powf": "pow", "powi": "pow"}


def apply(name: str, *args: Array) -> Array:
    """In f64, whatever the type of `args`."""
    operands = np.broadcast_arrays(*[arg.astype(np.float64) for arg in args])
    function = _function(_NAMES_IN_C.get(name, name), len(args))
    values = map(function, *[operand.ravel().tolist() for operand in operands])
    return np.fromiter(values, np.float64, operands[0].size).reshape(operands[0].shape)


@cache
def _function(name: str, arity: int) -> Callable[..., float]:
    # Python itself is linked with the library. Its `math` raises where C gives a special value.
    prototype = ctypes.PYFUNCTYPE(ctypes.c_double, *[ctypes.c_double] * arity)
    return prototype((name, ctypes.CDLL(None)))
