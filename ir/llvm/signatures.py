"""Whether one signature is the lowering of another, perhaps after bufferization."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.llvm.passing import Passing, Style
from mlir_prove.ir.types import FunctionType, MemRefType, TensorType, Type

USUAL_STYLES: Sequence[Style] = ("expanded", "bare")

_MOST_RESULTS_TO_DROP = 8


def relations(
    old: FunctionType, new: FunctionType, styles: Sequence[Style], widths: Sequence[int]
) -> list[tuple[Passing, FunctionType]]:
    """How `new` is passed, and each type without tensors that it may be the lowering of.

    The buffer of a tensor has any layout, unless it is passed as one pointer.
    """
    for passing in [Passing(style, width) for style in styles for width in widths]:
        candidates = dict.fromkeys(_bufferized(old, is_dense=passing.style == "bare"))
        if found := [(passing, type) for type in candidates if passing.signature(type) == new]:
            return found
    return []


def _bufferized(type: FunctionType, is_dense: bool) -> Iterator[FunctionType]:
    """Results that are buffers may have been dropped, or have become arguments."""
    inputs = tuple([buffer_for(input, is_dense) for input in type.inputs])
    results = tuple([buffer_for(result, is_dense) for result in type.results])
    yield FunctionType(inputs, results)
    buffers = [at for at, result in enumerate(results) if isinstance(result, MemRefType)]
    for number in range(1, len(buffers) + 1) if len(buffers) <= _MOST_RESULTS_TO_DROP else ():
        for gone in combinations(buffers, number):
            left = tuple([result for at, result in enumerate(results) if at not in gone])
            yield FunctionType(inputs, left)
            if number == len(buffers):
                yield FunctionType((*inputs, *[results[at] for at in gone]), left)


def buffer_for(type: Type, is_dense: bool) -> Type:
    if not isinstance(type, TensorType) or type.encoding:
        return type
    if is_dense or type.shape is None:
        return MemRefType(type.shape, type.element)
    return MemRefType(type.shape, type.element, StridedLayout((None,) * len(type.shape), None))
