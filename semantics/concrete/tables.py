"""Reading tables at whole arrays of indices."""

import numpy as np

from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.terms.arrays import Computed, Literal
from mlir_prove.semantics.terms.node import INT, Term

# Up to this length, Python compares faster than NumPy starts.
_SHORT = 128


def elements_of(table: Term) -> Array:
    found: Computed | Literal = table.data
    if isinstance(found, Computed):
        return found.values
    if table.sort not in found.decoded:
        found.decoded[table.sort] = _decoded(found, table.sort).reshape(found.shape)
    return found.decoded[table.sort]


def _decoded(literal: Literal, sort: str) -> Array:
    if sort != INT:
        return np.frombuffer(literal.data, numbers.float_dtype(sort))
    if literal.width in (8, 16, 32, 64):
        return np.frombuffer(literal.data, f"<i{literal.stride}")
    values = [literal.element(index, sort).value for index in np.ndindex(literal.shape)]
    return np.array(values, dtype=object if literal.width > 64 else np.int64)


def gather(values: Array, index: list[Array]) -> Array:
    """An index out of range reads the nearest element."""
    index = [
        i if i.dtype != object else np.asarray(np.clip(i, 0, n - 1), dtype=np.int64)
        for i, n in zip(index, values.shape, strict=True)
    ]
    axes = [[axis - i.ndim for axis, n in enumerate(i.shape) if n != 1] for i in index]
    varying = [axis for found in axes for axis in found]
    if len(varying) != len({*varying}) or any(len(found) > 1 for found in axes):
        # `np.clip` takes several times as long to start.
        axes_of = zip(index, values.shape, strict=True)
        clipped = [np.minimum(np.maximum(i, 0), n - 1) for i, n in axes_of]
        return np.asarray(values[tuple(clipped)])
    # Each index runs along an axis of its own, so slices do, and mostly need no copy.
    picks = [_pick(i, n) for i, n in zip(index, values.shape, strict=True)]
    part = np.asarray(
        values[(*[slice(None) if isinstance(p, np.ndarray) else p for p in picks], ...)]
    )
    for axis, pick in enumerate([pick for pick in picks if not isinstance(pick, int)]):
        if isinstance(pick, np.ndarray):
            part = part.take(pick, axis, mode="clip")
    order = sorted(range(len(varying)), key=varying.__getitem__)
    shape = [1] * -min(varying, default=0)
    for axis, extent in zip(varying, part.shape, strict=True):
        shape[axis] = extent
    return part.transpose(order).reshape(shape)


def _is_regular(line: Array, first: int, last: int, step: int) -> bool:
    if line.size <= _SHORT:
        return bool(line.tolist() == list(range(first, last + 1, step)))
    return bool((line[1:] - line[:-1] == step).all())


def _pick(index: Array, extent: int) -> int | slice | Array:
    if index.size == 1:
        return min(max(index.item(), 0), extent - 1)
    line = index.reshape(-1)
    if line.size > 1:
        first, last, step = int(line[0]), int(line[-1]), int(line[1]) - int(line[0])
        if step > 0 and first >= 0 and last < extent and _is_regular(line, first, last, step):
            return slice(first, last + 1, step)
    return line
