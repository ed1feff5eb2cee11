"""The arithmetic and the conditions of `let` and `where`."""

from collections.abc import Iterator

from attrs import field, frozen

RELATIONS = ("==", "!=", "<", "<=", ">", ">=")
DIVISIONS = ("floordiv", "ceildiv", "mod")
MEASURES = ("size", "stride", "offset")
# For each function of a list: the operator that joins its entries, and its value for none.
REDUCTIONS = {"sum": ("+", 0), "product": ("*", 1), "all": ("and", 1), "any": ("or", 0)}
# Numbers that follow from the type of an integer value.
LIMITS = ("width", "lowest", "highest")
ARITIES = dict.fromkeys([*MEASURES, *REDUCTIONS, *LIMITS, "unsigned", "power_of_two"], 1)
ARITIES |= {"min": 2, "max": 2}

_LEVELS = [("or",), ("and",), ("not",), RELATIONS, ("+", "-"), ("*", *DIVISIONS)]
_PRECEDENCE = {operator: level for level, group in enumerate(_LEVELS) for operator in group}


@frozen(cache_hash=True)
class Expression:
    """`operator` is as it is written, or else `number`, `value`, `list` or `item`.

    `datum` is the number, the value's name or the item's place.
    """

    operator: str
    operands: "tuple[Expression, ...]" = ()
    datum: int | str = 0
    offset: int = field(default=0, eq=False)

    def __str__(self) -> str:
        operator, operands = self.operator, self.operands
        if not operands:
            return str(self.datum)
        if operator == "item":
            return f"{operands[0]._within(len(_LEVELS))}[{self.datum}]"
        if operator not in _PRECEDENCE:
            inner = ", ".join(map(str, operands))
            return f"[{inner}]" if operator == "list" else f"{operator}({inner})"
        level = _PRECEDENCE[operator]
        if operator == "not":
            return f"not {operands[0]._within(level)}"
        return f"{operands[0]._within(level)} {operator} {operands[1]._within(level + 1)}"

    def _within(self, level: int) -> str:
        return f"({self})" if _PRECEDENCE.get(self.operator, level) < level else str(self)

    @property
    def length(self) -> int:
        return 1 + sum(operand.length for operand in self.operands)


def values_in(expression: Expression) -> Iterator[Expression]:
    if expression.operator == "value":
        yield expression
    for operand in expression.operands:
        yield from values_in(operand)


def number(datum: int) -> Expression:
    return Expression("number", datum=datum)


def value(name: str) -> Expression:
    return Expression("value", datum=name)


def apply(operator: str, *operands: Expression) -> Expression:
    return Expression(operator, operands)
