"""A rule's `where` as MLIR ops that cannot fault, so that only its truth leaves inputs out."""

from collections.abc import Iterator, Sequence

from mlir_prove.checker.rules.errors import RuleError
from mlir_prove.checker.rules.expressions import DIVISIONS, Expression
from mlir_prove.checker.rules.lowering import PREDICATES, Lowering
from mlir_prove.checker.rules.scope import bits_of, is_integer, reads_unsigned
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import INDEX, IntegerType, Type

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
_ZERO = Expression("number", datum=0)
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
        if operator == "power_of_two":
            known = self._is_power(operands[0], truth, at)
        else:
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
        type = self._type_for(sides)
        return self._comparison(relation, *[self._number(s, type) for s in sides], type=type, at=at)

    def _comparison(self, relation: str, *sides: str, type: str, at: int) -> str:
        operation = f"arith.cmpi {PREDICATES[relation]}, {', '.join(sides)} : {type}"
        return self._lowering.emit(operation, at)

    def _is_power(self, number: Expression, truth: bool, at: int) -> str:
        emit, type = self._lowering.emit, self._type_for([number])
        value, zero, one = (self._number(part, type) for part in (number, _ZERO, _ONE))
        below = emit(f"arith.subi {value}, {one} : {type}", at)
        rest = emit(f"arith.andi {value}, {below} : {type}", at)
        sign = self._comparison(">" if truth else "<=", value, zero, type=type, at=at)
        bits = self._comparison("==" if truth else "!=", rest, zero, type=type, at=at)
        return self._joined(sign, bits, truth, at)

    def _type_for(self, numbers: Sequence[Expression]) -> str:
        """The narrowest that holds each step, so that a plain comparison needs no cast."""
        width = max(map(self._width, numbers))
        types = [self._type_of(leaf) for number in numbers for leaf in _leaves(number)]
        return "index" if width <= 64 and (INDEX in types or not types) else f"i{width}"

    def _width(self, number: Expression) -> int:
        """So many bits hold `number` and every step towards it."""
        if number.operator == "number":
            datum = int(number.datum)
            return max((~datum if datum < 0 else datum).bit_length() + 1, 2)
        if number.operator not in _ARITHMETIC:
            return max(bits_of(self._type_of(number)) + self._is_unsigned(number), 2)
        widths = list(map(self._width, number.operands))
        if number.operator in ("min", "max"):
            return max(widths)
        return sum(widths) if number.operator == "*" else max(widths) + 1

    def _type_of(self, leaf: Expression) -> Type:
        if leaf.operator == "unsigned":
            return self._type_of(leaf.operands[0])
        type = self._lowering.types[str(leaf.datum)] if leaf.operator == "value" else INDEX
        if not is_integer(type):
            message = f"{leaf} is {print_type(type)}, but a 'where' takes integers"
            raise RuleError(f"{message}: write a cf.assert in the source", leaf.offset)
        return type

    def _is_unsigned(self, leaf: Expression) -> bool:
        return leaf.operator == "unsigned" or reads_unsigned(self._type_of(leaf))

    def _widened(self, leaf: Expression, type: str) -> str:
        emit, own, at = self._lowering.emit, self._type_of(leaf), leaf.offset
        value = self._lowering.value(leaf.operands[0] if leaf.operator == "unsigned" else leaf)
        given = print_type(own)
        if isinstance(own, IntegerType) and own.signedness:
            # The arith dialect takes only signless integers, and only tensors have such a cast.
            signless = f"i{own.width}"
            box = emit(f"tensor.from_elements {value} : tensor<{given}>", at)
            box = emit(f"tensor.bitcast {box} : tensor<{given}> to tensor<{signless}>", at)
            value, given = emit(f"tensor.extract {box}[] : tensor<{signless}>", at), signless
        if given == type:
            return value
        casts = ("index_cast", "index_castui") if "index" in (given, type) else ("extsi", "extui")
        return emit(f"arith.{casts[self._is_unsigned(leaf)]} {value} : {given} to {type}", at)

    def _number(self, number: Expression, type: str) -> str:
        emit, operator, at = self._lowering.emit, number.operator, number.offset
        if operator == "number":
            return emit(f"arith.constant {number.datum} : {type}", at)
        if operator not in _ARITHMETIC:
            return self._widened(number, type)
        left, right = (self._number(operand, type) for operand in number.operands)
        if operator in DIVISIONS:
            right = emit(f"arith.maxsi {right}, {self._number(_ONE, type)} : {type}", at)
        if operator != "mod":
            return emit(f"arith.{_OPS[operator]} {left}, {right} : {type}", at)
        quotient = emit(f"arith.floordivsi {left}, {right} : {type}", at)
        multiple = emit(f"arith.muli {quotient}, {right} : {type}", at)
        return emit(f"arith.subi {left}, {multiple} : {type}", at)


def _leaves(number: Expression) -> Iterator[Expression]:
    if number.operator in _ARITHMETIC:
        for operand in number.operands:
            yield from _leaves(operand)
    elif number.operator != "number":
        yield number
