"""A map of a loop or a branch as the op's folder leaves it, which `--lower-affine` runs first."""

from collections.abc import Mapping, Sequence

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, Dim, Symbol
from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait

_MOST_PARTS = 400


class TooManyParts(Exception):
    """A chain of maps may double an expression with each."""


def composed(
    map: AffineMap, operands: Sequence[Value], makers: Mapping[Value, Operation]
) -> list[AffineExpr]:
    """Its results, with equal operands as one, and constants and `affine.apply` written in."""
    variables: dict[Value, AffineExpr] = {}
    parts = 0

    def rewritten(expr: AffineExpr, own: AffineMap, values: Sequence[Value]) -> AffineExpr:
        nonlocal parts
        if (parts := parts + 1) > _MOST_PARTS * len(map.results):
            raise TooManyParts
        if isinstance(expr, Constant):
            return expr
        if isinstance(expr, Binary):
            lhs, rhs = rewritten(expr.lhs, own, values), rewritten(expr.rhs, own, values)
            return Binary(expr.operator, lhs, rhs)
        value = values[expr.position + own.dims * isinstance(expr, Symbol)]
        if (maker := makers.get(value)) and maker.name == "affine.apply":
            inner = maker.attribute("map", AffineMap)
            return rewritten(inner.results[0], inner, maker.operands)
        if maker and has_trait(maker.name, "ConstantLike"):
            number = maker.attributes.get("value")
            if isinstance(number, IntegerAttr):
                return Constant(number.value)
        kind = Dim if isinstance(expr, Dim) else Symbol
        return variables.setdefault(value, kind(len(variables)))

    return [rewritten(result, map, operands) for result in map.results]
