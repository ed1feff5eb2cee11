"""A rule's `where` as MLIR ops that cannot fault, so that only its truth leaves inputs out."""

from collections.abc import Iterator

from mlir_prove.checker.rules.expressions import DIVISIONS, Expression
from mlir_prove.checker.rules.lowering import PREDICATES, Lowering

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_OPS = {
    "+": "addi",
    "-": "subi",
    "*": "muli",
    "floordiv": "floordivsi",
    "ceildiv": "ceildivsi",
    "min": "minsi",
    "max": "maxsi",
}
_ARITHMETIC = (*_OPS, "mod")
_ONE = Expression("number", datum=1)


def require(condition: Expression, message: str, lowering: Lowering) -> None:
    """A comparison with a divisor below 1 is neither true nor false. The rest may still decide."""
    if condition.operator == "and":
        # Apart, each part is a fact that simplifies what follows.
        for operand in condition.operands:
            require(operand, message, lowering)
        return
    lowering.assert_that(_Condition(lowering).is_known(condition, True), message, condition.offset)


def open_divisors(expression: Expression) -> Iterator[Expression]:
    """The divisors in `expression` that may be below 1."""
    for operand in expression.operands:
        yield from open_divisors(operand)
    if expression.operator in DIVISIONS:
        divisor = expression.operands[1]
        if divisor.operator != "number" or int(divisor.datum) < 1:
            yield divisor


class _Condition:
    def __init__(self, lowering: Lowering) -> None:
        self._lowering = lowering

    def is_known(self, condition: Expression, truth: bool) -> str:
        """An `i1` that says whether `condition` is decided, and is `truth`."""
        operator, operands, at = condition.operator, condition.operands, condition.offset
        if operator == "truth":
            return self._constant(bool(condition.datum) == truth, at)
        if operator == "not":
            return self.is_known(operands[0], not truth)
        if operator in ("and", "or"):
            left, right = (self.is_known(operand, truth) for operand in operands)
            return self._joined(left, right, (operator == "and") == truth, at)
        known = self._compared(operator if truth else _OPPOSITES[operator], *operands, at=at)
        for divisor in open_divisors(condition):
            known = self._joined(self._compared(">=", divisor, _ONE, at=at), known, True, at)
        return known

    def _constant(self, truth: bool, at: int) -> str:
        return self._lowering.emit(f"arith.constant {str(truth).lower()}", at)

    def _joined(self, left: str, right: str, needs_both: bool, at: int) -> str:
        """Where `left` decides, it does not matter that `right` is poison."""
        decided = self._constant(not needs_both, at)
        arms = f"{right}, {decided}" if needs_both else f"{decided}, {right}"
        return self._lowering.emit(f"arith.select {left}, {arms} : i1", at)

    def _compared(self, relation: str, *sides: Expression, at: int) -> str:
        width = max(map(_width, sides))
        type = "index" if width == 64 else f"i{width}"
        operands = ", ".join(self._number(side, type) for side in sides)
        return self._lowering.emit(f"arith.cmpi {PREDICATES[relation]}, {operands} : {type}", at)

    def _number(self, number: Expression, type: str) -> str:
        emit, operator, at = self._lowering.emit, number.operator, number.offset
        if operator == "number":
            return emit(f"arith.constant {number.datum} : {type}", at)
        if operator not in _ARITHMETIC:
            index = self._lowering.value(number)
            cast = f"arith.index_cast {index} : index to {type}"
            return index if type == "index" else emit(cast, at)
        left, right = (self._number(operand, type) for operand in number.operands)
        if operator in DIVISIONS:
            right = emit(f"arith.maxsi {right}, {self._number(_ONE, type)} : {type}", at)
        if operator != "mod":
            return emit(f"arith.{_OPS[operator]} {left}, {right} : {type}", at)
        quotient = emit(f"arith.floordivsi {left}, {right} : {type}", at)
        multiple = emit(f"arith.muli {quotient}, {right} : {type}", at)
        return emit(f"arith.subi {left}, {multiple} : {type}", at)


def _width(number: Expression) -> int:
    """So many bits hold `number` and every step towards it."""
    if number.operator == "number":
        return max(int(number.datum).bit_length() + 1, 64)
    if number.operator not in _ARITHMETIC:
        return 64
    widths = list(map(_width, number.operands))
    if number.operator in ("min", "max"):
        return max(widths)
    return sum(widths) if number.operator == "*" else max(widths) + 1
