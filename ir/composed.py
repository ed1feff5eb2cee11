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
    """Its results, with equal operands as one, and constants and `affine.apply` written in.

    Only their form counts. The parts of a delinearized index may be joined to that index again, so
    each has it as a term that is yet to be simplified.
    """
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
        variable = variables.setdefault(value, kind(len(variables)))
        if maker and maker.name == "affine.delinearize_index":
            linear = rewritten(Dim(0), AffineMap.identity(1), maker.operands)
            return Binary("+", variable, Binary("*", linear, Constant(1)))
        return variable

    return [rewritten(result, map, operands) for result in map.results]
