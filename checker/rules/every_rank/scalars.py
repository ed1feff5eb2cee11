"""Ops on scalars and on each element of a tensor. They keep their ordinary meanings."""

from collections.abc import Sequence

from attrs import evolve

from mlir_prove.checker.rules.every_rank.errors import misaligned, not_covered
from mlir_prove.checker.rules.every_rank.side import Handler, Side
from mlir_prove.checker.rules.every_rank.values import Array, Held
from mlir_prove.ir.attributes import DenseElements
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import MemRefType, TensorType
from mlir_prove.semantics.state.records import FACTS
from mlir_prove.semantics.values import Scalar, Tensor, element_of, width_of

_DIALECTS = ("arith", "complex", "index", "math")
_OTHERS = ("affine.apply", "affine.max", "affine.min", "cf.assert", "ub.poison")


def scalar_handler(op: Operation) -> Handler | None:
    if op.regions or not (op.name.partition(".")[0] in _DIALECTS or op.name in _OTHERS):
        return None
    types = [value.type for value in (*op.operands, *op.results)]
    if not any(isinstance(type, TensorType | MemRefType) for type in types):
        return Handler(_on_scalars, is_scalar=True, suits_regions=True)
    if op.name == "arith.constant":
        return Handler(_splat, ["value"])
    is_on_tensors = all(isinstance(result.type, TensorType) for result in op.results)
    is_elementwise = is_on_tensors and has_trait(op.name, "Elementwise")
    return Handler(_on_elements, is_scalar=True) if is_elementwise else None


def _on_scalars(side: Side, op: Operation) -> Sequence[Held]:
    return _computed(side, op, [side[value] for value in op.operands])


def _on_elements(side: Side, op: Operation) -> Sequence[Held]:
    operands = [side[value] for value in op.operands]
    first = next(operand for operand in operands if isinstance(operand, Array))
    for operand in operands:
        if isinstance(operand, Array):
            side.require_same_shape(operand, first.shape, first.place)
        elif op.name == "arith.select":
            # The target may be asked for like shapes, but a source need not have them.
            if side.is_source:
                raise not_covered(op, "chooses between whole tensors, which is not followed")
            side.require(~operand.poison)
        else:
            raise not_covered(op)

    def result(number: int) -> Array:
        return side.array(
            first.shape,
            first.place,
            lambda index: _computed(
                side, op, [x.element(index) if isinstance(x, Array) else x for x in operands]
            )[number],
        )

    return [result(number) for number in range(len(op.results))]


def _computed(side: Side, op: Operation, operands: Sequence[Scalar]) -> list[Scalar]:
    if any(value in side.pattern.repeated for value in op.operands):
        raise not_covered(op, "couples axes, as it takes a value from each")

    def scalars(values: Sequence[Value]) -> tuple[Value, ...]:
        return tuple(Value(value.name, element_of(value.type)) for value in values)

    run = side.new_run()
    single = evolve(op, operands=scalars(op.operands), results=scalars(op.results))
    run.values.update(zip(single.operands, operands, strict=True))
    run.execute(single)
    # A choice of the source must not depend on which element is looked at.
    if run.choices or run.departures or run.narrowings:
        raise not_covered(op, "may choose among results, which is not followed across ranks")
    for condition in run.conditions:
        # The target's soft faults are already in its results, as poison.
        if condition.severity in FACTS if side.is_source else condition.severity != "soft":
            side.require(condition.claim)
    return run.operands(single.results)


def _splat(side: Side, op: Operation) -> Sequence[Held]:
    values = [twin.attributes["value"] for twin in side.pattern.twins[op]]
    data = {value.data if isinstance(value, DenseElements) else b"" for value in values}
    if len(data) > 1 or len(data.pop()) != -(-width_of(element_of(op.results[0].type)) // 8):
        raise misaligned(op)
    run = side.new_run()
    run.execute(op)
    constant: Tensor = run[op.results[0]]
    return [side.array(*side.new_shape(lambda _: ()), lambda _: constant.element)]
