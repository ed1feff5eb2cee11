"""The arith dialect."""

import operator

from mlir_prove.ir.floats import float_width
from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.types import INDEX, FloatType, IntegerType, Type
from mlir_prove.ir.verifier.rules import Check, Checked, checks_of

checks = checks_of("arith")

_RELATIONS = {"wider than": operator.gt, "narrower than": operator.lt, "as wide as": operator.eq}


def width(type_: Type) -> int:
    scalar = scalar_of(type_)
    if isinstance(scalar, FloatType):
        return float_width(scalar)
    return scalar.width if isinstance(scalar, IntegerType) else 64


def check_width(relation: str) -> Check:
    def check(op: Checked) -> None:
        fits = _RELATIONS[relation](width(op.result.type), width(op.source.type))
        op.require(fits, f"needs a result {relation} its operand")

    return check


checks("extsi extui extf")(check_width("wider than"))
checks("trunci truncf")(check_width("narrower than"))
checks("bitcast")(check_width("as wide as"))


@checks("constant")
def _constant(op: Checked) -> None:
    type_ = op.result.type
    op.require(not (isinstance(type_, IntegerType) and type_.signedness), "must be signless")


@checks("index_cast index_castui")
def check_index_cast(op: Checked) -> None:
    indices = sum(scalar_of(value.type) == INDEX for value in (*op.operands, *op.results))
    op.require(indices == 1, "must cast between an index and an integer")
