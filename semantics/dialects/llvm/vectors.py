"""The instructions and intrinsics that make or rearrange lanes. A vector has one axis here."""

from collections.abc import Sequence

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import Type, VectorType
from mlir_prove.semantics.dialects.vector import lanes, scalable
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives import shaping
from mlir_prove.semantics.primitives.arithmetic import as_unsigned, wrapped
from mlir_prove.semantics.terms.node import ZERO, Term
from mlir_prove.semantics.values import (
    AnyValue,
    Scalar,
    Tensor,
    element_of,
    poison,
    truth_value,
    width_of,
)


def _shape(run: Run, op: Operation) -> list[Term]:
    return shaping.extents(run, op.results[0].type)


def _is_scalable(type: Type) -> bool:
    return isinstance(type, VectorType) and bool(type.scalable_axes)


@meaning("llvm.extractelement")
def extractelement(run: Run, op: Operation, vector: Tensor, position: Scalar) -> AnyValue:
    """The lane at an unsigned position; poison out of bounds."""
    return lanes.extract(run, op, vector, [position])


@meaning("llvm.insertelement")
def insertelement(run: Run, vector: Tensor, value: Scalar, position: Scalar) -> Tensor:
    """Replaces the lane at an unsigned position; all lanes are poison out of bounds."""
    return lanes.insert(run, value, vector, [position])


@meaning("llvm.shufflevector")
def shufflevector(run: Run, op: Operation, v1: Tensor, v2: Tensor, mask: Sequence[int]) -> Tensor:
    """Picks lanes of the two operands, numbered one after the other. Lane -1 is poison."""
    if not _is_scalable(op.results[0].type):
        return lanes.shuffle(run, v1, v2, mask)
    if set(mask) not in ({0}, {-1}):
        raise Unsupported("a shuffle of scalable vectors that is no splat")
    lane = v1[[ZERO]] if mask[0] == 0 else poison(v1.element.type)
    return run.tabulate(_shape(run, op), lambda _: lane)


@meaning("llvm.intr.vector.extract")
def extract_part(run: Run, op: Operation, srcvec: Tensor, pos: int) -> Tensor:
    """`vector.scalable.extract`, from any vector."""
    return scalable.extract(run, op, srcvec, pos)


@meaning("llvm.intr.vector.insert")
def insert_part(run: Run, op: Operation, dstvec: Tensor, srcvec: Tensor, pos: int) -> Tensor:
    """`vector.scalable.insert`, into any vector."""
    return scalable.replaced(run, dstvec, srcvec, op.operands[1].type, pos)


@meaning("llvm.intr.vscale")
def vscale(run: Run, op: Operation) -> Scalar:
    """`vector.vscale`; poison if it does not fit."""
    type, scale = op.results[0].type, shaping.vscale(run)
    fits = scale < 1 << width_of(type)
    result = wrapped(run, type, scale)
    return result if run.knows(fits) else result.poisoned(~fits)


@meaning("llvm.intr.stepvector")
def stepvector(run: Run, op: Operation) -> Tensor:
    """0, 1, 2 and so on, wrapped."""
    type = element_of(op.results[0].type)
    return run.tabulate(_shape(run, op), lambda lane: wrapped(run, type, lane[0]))


@meaning("llvm.intr.get.active.lane.mask")
def active_lanes(run: Run, op: Operation, base: Scalar, n: Scalar) -> Tensor:
    """True in each lane `i` with `base + i < n`, as unsigned numbers that do not wrap."""
    first, end = as_unsigned(run, base), as_unsigned(run, n)
    return run.tabulate(_shape(run, op), lambda i: truth_value(first + i[0] < end, base, n))
