"""The maths library of C, which compiled code calls and MLIR folds with.

NumPy's versions of these functions differ with its release, with the processor and with the shape
of their operands, even at special values: to it `power(-inf, 0.5)` may be NaN.
"""

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np

from mlir_prove.semantics.budget import METER
from mlir_prove.semantics.kernels.numbers import Array

_NAMES_IN_C = {"powf": "pow", "powi": "pow"}
_WORK_FOR_A_CALL = 250


def apply(name: str, sort: str, *args: Array) -> Array:
    """Narrower types go through the function for f32, as they do in compiled code."""
    is_single = sort != "f64" and name != "powi"
    operands = np.broadcast_arrays(*[arg.astype(np.float64) for arg in args])
    function = _function(_NAMES_IN_C.get(name, name), len(args), is_single)
    METER.spent += _WORK_FOR_A_CALL * operands[0].size
    values = map(function, *[operand.ravel().tolist() for operand in operands])
    return np.fromiter(values, np.float64, operands[0].size).reshape(operands[0].shape)


@cache
def _function(name: str, arity: int, is_single: bool) -> Callable[..., float]:
    # Python itself is linked with the library. Its `math` raises where C gives a special value.
    number = ctypes.c_float if is_single else ctypes.c_double
    prototype = ctypes.PYFUNCTYPE(number, *[number] * arity)
    return prototype((name + "f" * is_single, ctypes.CDLL(None)))
