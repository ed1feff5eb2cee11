"""What an expression means at one rank: its lists are spelt out, and its kinds are checked."""

from collections.abc import Mapping, Set
from functools import reduce

from attrs import evolve, field, frozen

from mlir_prove.checker.rules.errors import RuleError
from mlir_prove.checker.rules.expressions import LIMITS, MEASURES, REDUCTIONS, RELATIONS, Expression
from mlir_prove.checker.rules.snippets import member
from mlir_prove.ir.types import INDEX, IntegerType, MemRefType, TensorType, Type

_LOGICAL = ("and", "or", "not")


def is_condition(scalar: Expression) -> bool:
    return scalar.operator in (*_LOGICAL, *RELATIONS, "truth", "power_of_two")


def is_integer(type: Type) -> bool:
    return type == INDEX or isinstance(type, IntegerType)


def bits_of(type: Type) -> int:
    return type.width if isinstance(type, IntegerType) else 64


def reads_unsigned(type: Type) -> bool:
    return isinstance(type, IntegerType) and (type.width == 1 or type.signedness == "u")


def limit_of(type: Type, limit: str) -> int:
    width = bits_of(type)
    lowest = 0 if reads_unsigned(type) else -(1 << width - 1)
    return {"width": width, "lowest": lowest, "highest": lowest + (1 << width) - 1}[limit]


@frozen
class Scope:
    """A scalar expression has no lists. In one, a measure's `datum` is its axis.

    `values` are all those that a `where` sees.
    """

    rank: int
    packs: Set[str]
    parameters: Mapping[str, Type]
    values: Mapping[str, Type] = field(factory=dict)

    def condition(self, expression: Expression) -> Expression:
        """A list of conditions means all of them."""
        operator, operands, at = expression.operator, expression.operands, expression.offset
        # Spread over a list, a single condition would vanish at rank 0.
        if operator == "and" or (
            operator == "or" and not all(isinstance(self.scalars(o), list) for o in operands)
        ):
            return _checked(operator, [self.condition(operand) for operand in operands], at)
        found = self.scalars(expression)
        return _joined("all", found if isinstance(found, list) else [found], at)

    def scalars(self, expression: Expression) -> Expression | list[Expression]:
        operator, at = expression.operator, expression.offset
        if operator == "value" and expression.datum in self.packs:
            pack = str(expression.datum)
            return [evolve(expression, datum=member(pack, axis)) for axis in range(self.rank)]
        if operator in MEASURES:
            return self._measure(expression)
        if operator in (*LIMITS, "unsigned"):
            found = self.scalars(expression.operands[0])
            if isinstance(found, list):
                return [self._of_integer(expression, entry) for entry in found]
            return self._of_integer(expression, found)
        operands = [self.scalars(operand) for operand in expression.operands]
        lists = [operand for operand in operands if isinstance(operand, list)]
        if operator == "list":
            return [entry for o in operands for entry in (o if isinstance(o, list) else [o])]
        if operator in (*REDUCTIONS, "item") and not lists:
            raise RuleError(f"{expression.operands[0]} is not a list", at)
        if operator in REDUCTIONS:
            return _joined(operator, lists[0], at)
        if operator == "item":
            if int(expression.datum) >= len(lists[0]):
                raise RuleError(f"{expression.operands[0]} has only {len(lists[0])} entries", at)
            return lists[0][int(expression.datum)]
        if lists and len(lists[0]) != len(lists[-1]):
            raise RuleError(f"'{operator}' has lists of {len(lists[0])} and {len(lists[-1])}", at)
        rows = [
            _checked(operator, [o[n] if isinstance(o, list) else o for o in operands], at)
            if operands
            else expression
            for n in range(len(lists[0]) if lists else 1)
        ]
        return rows if lists else rows[0]

    def _of_integer(self, call: Expression, subject: Expression) -> Expression:
        type = self.values.get(str(subject.datum)) if subject.operator == "value" else None
        if type is None or not is_integer(type):
            message = f"'{call.operator}' belongs in a 'where', and needs an integer value"
            raise RuleError(message, subject.offset)
        if call.operator == "unsigned":
            return evolve(call, operands=(subject,))
        return Expression("number", (), limit_of(type, call.operator), call.offset)

    def _measure(self, measure: Expression) -> Expression | list[Expression]:
        subject = measure.operands[0]
        type = self.parameters.get(str(subject.datum))
        is_size = measure.operator == "size"
        if not (isinstance(type, MemRefType) or (is_size and isinstance(type, TensorType))):
            kinds = "a tensor or a memref" if is_size else "a memref"
            message = f"'{measure.operator}' needs a parameter of the rule that is {kinds}"
            raise RuleError(message, subject.offset)
        if type.shape is None:
            raise RuleError(f"{subject} has no rank", subject.offset)
        if measure.operator == "offset":
            return measure
        return [evolve(measure, datum=axis) for axis in range(len(type.shape))]


def _checked(operator: str, operands: list[Expression], at: int) -> Expression:
    for operand in operands:
        require_kind(operand, condition=operator in _LOGICAL)
    return Expression(operator, tuple(operands), offset=at)


def require_kind(scalar: Expression, *, condition: bool) -> None:
    if is_condition(scalar) != condition:
        wanted, found = ("a condition", "a number")[:: 1 if condition else -1]
        raise RuleError(f"expected {wanted}, but this is {found}", scalar.offset)


def _joined(function: str, entries: list[Expression], at: int) -> Expression:
    operator, neutral = REDUCTIONS[function]
    if not entries:
        return Expression("truth" if operator in _LOGICAL else "number", (), neutral, at)
    require_kind(entries[0], condition=operator in _LOGICAL)
    return reduce(lambda left, right: _checked(operator, [left, right], at), entries)
