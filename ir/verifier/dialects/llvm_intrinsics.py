"""The types of LLVM's intrinsics on numbers. MLIR leaves most of these rules to LLVM."""

from attrs import evolve

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.types import I1, I32, StructType, Type, VectorType
from mlir_prove.ir.verifier.dialects.arith import width
from mlir_prove.ir.verifier.rules import (
    admitted,
    checks_of,
    require,
    same_element,
    same_type,
    same_types,
)

checks = checks_of("llvm.intr")

_OF_INTEGERS = ("add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin")
_PREDICATED = (*_OF_INTEGERS, "fadd", "fmul", "fmax", "fmin")
_REDUCTIONS = (*_PREDICATED, "fmaximum", "fminimum")


def with_lanes_of(model: Type, element: Type) -> Type:
    return evolve(model, element=element) if isinstance(model, VectorType) else element


def _gives(op: Operation, expected: Type) -> None:
    same_type(op, "its result", op.results[0].type, expected)


@checks("abs powi")
def _like_its_operand(op: Operation) -> None:
    _gives(op, op.operands[0].type)


@checks("is.fpclass")
def _classification(op: Operation) -> None:
    _gives(op, with_lanes_of(op.operands[0].type, I1))


@checks("sincos")
def _sincos(op: Operation) -> None:
    _gives(op, StructType((op.operands[0].type,) * 2))


@checks("experimental.constrained.fptrunc")
def _constrained_truncation(op: Operation) -> None:
    before, after = op.operands[0].type, op.results[0].type
    admitted(op, "float | vector & element(float)", [*op.operands, *op.results])
    _gives(op, with_lanes_of(before, scalar_of(after)))
    require(op, width(after) < width(before), "needs a result narrower than its operand")


@checks("vscale")
def _vscale(op: Operation) -> None:
    admitted(op, "signless", op.results)


@checks("get.active.lane.mask")
def _active_lanes(op: Operation) -> None:
    same_types(op, "its operands", op.operands, [op.operands[0].type] * 2)
    admitted(op, "vector & element(exactly('i1'))", op.results)


@checks("vector.extract vector.insert")
def _part(op: Operation) -> None:
    same_element(op, *op.operands, *op.results)
    whole, part = op.operands[0].type, [*op.results, *op.operands[1:]][-1].type
    assert isinstance(whole, VectorType) and isinstance(part, VectorType)
    require(
        op, whole.scalable_axes or not part.scalable_axes, "has a scalable part of a fixed vector"
    )


@checks(" ".join(f"vector.reduce.{name}" for name in _REDUCTIONS))
def _reduction(op: Operation) -> None:
    *start, vector = op.operands
    admitted(op, "vector", [vector])
    _gives(op, element := scalar_of(vector.type))
    same_types(op, "its start value", start, [element] * len(start))


@checks(" ".join(f"vp.reduce.{name}" for name in _PREDICATED))
def _predicated_reduction(op: Operation) -> None:
    vector = op.operands[1].type
    _gives(op, element := scalar_of(vector))
    same_types(op, "its operands", op.operands, [element, vector, with_lanes_of(vector, I1), I32])
