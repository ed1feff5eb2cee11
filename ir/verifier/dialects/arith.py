"""The arith dialect, and the rules of elementwise ops that math shares."""

import operator
from collections.abc import Callable, Sequence

from mlir_prove.ir.attributes import Attribute, DenseElements, FloatAttr, IntegerAttr, OpaqueAttr
from mlir_prove.ir.linalg.payloads import float_width
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import I1, FloatType, IntegerType, MemRefType, TensorType, Type, VectorType
from mlir_prove.ir.verifier.kinds import (
    ANY,
    ANY_INTEGER,
    BOOLEAN,
    FLOAT,
    INDEX,
    INTEGER,
    INTEGER_OR_INDEX,
    Kind,
    either,
    like,
    scalar_of,
)
from mlir_prove.ir.verifier.rules import fitting_shapes, ops, require, rule, same_element, same_type

FLOATS, INTEGERS, BOOLEANS = like(FLOAT), like(INTEGER_OR_INDEX), like(BOOLEAN)
_FIXED_WIDTH = like(INTEGER)

_FLAGS = {
    "fastmath": {"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast"},
    "overflowFlags": {"nsw", "nuw"},
}
_PREDICATES = {"arith.cmpi": 10, "arith.cmpf": 16}
_ROUNDING_MODES = 5


def check_elementwise(op: Operation, values: Sequence[Value] = ()) -> None:
    """All are scalars, or all are tensors or vectors whose shapes can agree."""
    values = values or (*op.operands, *op.results)
    for name, words in _FLAGS.items():
        require(op, op.flags(name) <= words, f"has an unknown flag in '{name}'")
    if any(value.type != values[0].type for value in values):
        alike = len({_container(value.type) for value in values}) == 1
        require(op, alike, "cannot mix scalars, tensors and vectors")
        fitting_shapes(op, *values)


def check_uniform(op: Operation) -> None:
    same_element(op, *op.operands, *op.results)
    check_elementwise(op)


def width(type_: Type) -> int:
    scalar = scalar_of(type_)
    if isinstance(scalar, FloatType):
        return float_width(scalar)
    return scalar.width if isinstance(scalar, IntegerType) else 64


def _container(type_: Type) -> object:
    if isinstance(type_, VectorType):
        return type_.scalable_axes
    return type(type_) if isinstance(type_, TensorType | MemRefType) else None


_INTEGER_OPS = """
    addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori
    shli shrsi shrui maxsi maxui minsi minui
"""
_FLOAT_OPS = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf"

rule(ops("arith", _INTEGER_OPS), [INTEGERS] * 2, [INTEGERS])(check_uniform)
rule(ops("arith", "mulsi_extended mului_extended"), [INTEGERS] * 2, [INTEGERS] * 2)(check_uniform)
rule(ops("arith", _FLOAT_OPS), [FLOATS] * 2, [FLOATS])(check_uniform)
rule("arith.negf", [FLOATS], [FLOATS])(check_uniform)
rule(ops("arith", "sitofp uitofp"), [_FIXED_WIDTH], [FLOATS])(check_elementwise)
rule(ops("arith", "fptosi fptoui"), [FLOATS], [_FIXED_WIDTH])(check_elementwise)


@rule("arith.addui_extended", [INTEGERS] * 2, [INTEGERS, BOOLEANS])
def _add_with_carry(op: Operation) -> None:
    same_element(op, *op.operands, op.results[0])
    check_elementwise(op)


@rule("arith.cmpi", [INTEGERS] * 2, [BOOLEANS])
@rule("arith.cmpf", [FLOATS] * 2, [BOOLEANS])
def _compare(op: Operation) -> None:
    require(op, 0 <= op.integer("predicate") < _PREDICATES[op.name], "has an unknown predicate")
    same_element(op, *op.operands)
    check_elementwise(op)


@rule("arith.select", [BOOLEANS, ANY, ANY], [ANY])
def _select(op: Operation) -> None:
    condition, *arms = op.operands
    for arm in arms:
        same_type(op, arm.name, arm.type, op.results[0].type)
    if condition.type != I1:
        check_elementwise(op)


@rule("arith.constant", [], [ANY], {"value": Attribute})
def _constant(op: Operation) -> None:
    value, type_ = op.attributes["value"], op.results[0].type
    if isinstance(value, IntegerAttr | FloatAttr | DenseElements):
        same_type(op, "its result", type_, value.type)
    else:
        require(op, isinstance(value, OpaqueAttr), "needs a number or elements as its value")
    require(op, INTEGER.admits(type_) or not ANY_INTEGER.admits(type_), "must be signless")


def _resizing(names: str, kind: Kind, holds: Callable[[int, int], bool], relation: str) -> None:
    @rule(ops("arith", names), [kind], [kind])
    def check(op: Operation) -> None:
        check_elementwise(op)
        fits = holds(width(op.results[0].type), width(op.operands[0].type))
        require(op, fits, f"needs a result {relation} its operand")
        if "roundingmode" in op.attributes:
            mode = op.integer("roundingmode")
            require(op, 0 <= mode < _ROUNDING_MODES, "has an unknown rounding mode")


def _in_any_container(element: Kind) -> Kind:
    return like(element)._replace(admits=lambda type_: element.admits(scalar_of(type_)))


_resizing("extsi extui", _FIXED_WIDTH, operator.gt, "wider than")
_resizing("trunci", _FIXED_WIDTH, operator.lt, "narrower than")
_resizing("extf", FLOATS, operator.gt, "wider than")
_resizing("truncf", FLOATS, operator.lt, "narrower than")
_resizing("bitcast", _in_any_container(either(INTEGER, FLOAT)), operator.eq, "as wide as")

_CASTABLE = _in_any_container(INTEGER_OR_INDEX)


@rule(ops("arith", "index_cast index_castui"), [_CASTABLE], [_CASTABLE])
def _index_cast(op: Operation) -> None:
    check_elementwise(op)
    indices = sum(INDEX.admits(scalar_of(value.type)) for value in (*op.operands, *op.results))
    require(op, indices == 1, "must cast between an index and an integer")
