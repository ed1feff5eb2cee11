"""The arith dialect."""

import operator

from mlir_prove.ir.floats import float_width
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.types import INDEX, FloatType, IntegerType, Type
from mlir_prove.ir.verifier.rules import checks_of, require

checks = checks_of("arith")

_WIDTHS = {
    **dict.fromkeys(("extsi", "extui", "extf"), (operator.gt, "wider than")),
    **dict.fromkeys(("trunci", "truncf"), (operator.lt, "narrower than")),
    "bitcast": (operator.eq, "as wide as"),
}


def width(type_: Type) -> int:
    scalar = scalar_of(type_)
    if isinstance(scalar, FloatType):
        return float_width(scalar)
    return scalar.width if isinstance(scalar, IntegerType) else 64


@checks(" ".join(_WIDTHS))
def _resize(op: Operation) -> None:
    holds, relation = _WIDTHS[op.name.removeprefix("arith.")]
    fits = holds(width(op.results[0].type), width(op.operands[0].type))
    require(op, fits, f"needs a result {relation} its operand")


@checks("constant")
def _constant(op: Operation) -> None:
    type_ = op.results[0].type
    require(op, not (isinstance(type_, IntegerType) and type_.signedness), "must be signless")


@checks("index_cast index_castui")
def check_index_cast(op: Operation) -> None:
    indices = sum(scalar_of(value.type) == INDEX for value in (*op.operands, *op.results))
    require(op, indices == 1, "must cast between an index and an integer")
