"""The types of LLVM's intrinsics on numbers. MLIR leaves most of these rules to LLVM."""

from attrs import evolve

from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.types import I1, I32, StructType, Type, VectorType
from mlir_prove.ir.verifier.dialects.arith import check_width
from mlir_prove.ir.verifier.rules import Checked, checks_of

checks = checks_of("llvm.intr")

_OF_INTEGERS = ("add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin")
_PREDICATED = (*_OF_INTEGERS, "fadd", "fmul", "fmax", "fmin")
_REDUCTIONS = (*_PREDICATED, "fmaximum", "fminimum")


def with_lanes_of(model: Type, element: Type) -> Type:
    return evolve(model, element=element) if isinstance(model, VectorType) else element


def _gives(op: Checked, expected: Type) -> None:
    op.same_type("its result", op.result.type, expected)


@checks("abs powi")
def _like_its_operand(op: Checked) -> None:
    _gives(op, op.source.type)


@checks("is.fpclass")
def _classification(op: Checked) -> None:
    _gives(op, with_lanes_of(op.source.type, I1))


@checks("sincos")
def _sincos(op: Checked) -> None:
    _gives(op, StructType((op.source.type,) * 2))


@checks("experimental.constrained.fptrunc")
def _constrained_truncation(op: Checked) -> None:
    before, after = op.source.type, op.result.type
    op.admitted("float | vector & element(float)", [*op.operands, *op.results])
    _gives(op, with_lanes_of(before, scalar_of(after)))
    check_width("narrower than")(op)


@checks("vscale")
def _vscale(op: Checked) -> None:
    op.admitted("signless", op.results)


@checks("get.active.lane.mask")
def _active_lanes(op: Checked) -> None:
    op.same_types("its operands", op.operands, [op.source.type] * 2)
    op.admitted("vector & element(exactly('i1'))", op.results)


@checks("vector.extract vector.insert")
def _part(op: Checked) -> None:
    op.same_element(*op.operands, *op.results)
    whole, part = op.source.type, [*op.results, *op.operands[1:]][-1].type
    assert isinstance(whole, VectorType) and isinstance(part, VectorType)
    op.require(
        whole.scalable_axes or not part.scalable_axes, "has a scalable part of a fixed vector"
    )


@checks(" ".join(f"vector.reduce.{name}" for name in _REDUCTIONS))
def _reduction(op: Checked) -> None:
    *start, vector = op.operands
    op.admitted("vector", [vector])
    _gives(op, element := scalar_of(vector.type))
    op.same_types("its start value", start, [element] * len(start))


@checks(" ".join(f"vp.reduce.{name}" for name in _PREDICATED))
def _predicated_reduction(op: Checked) -> None:
    vector = op.operands[1].type
    _gives(op, element := scalar_of(vector))
    op.same_types("its operands", op.operands, [element, vector, with_lanes_of(vector, I1), I32])
