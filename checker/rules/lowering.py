"""Scalar expressions as MLIR ops."""

from collections.abc import Callable, Mapping
from itertools import count

from mlir_prove.checker.rules.expressions import DIVISIONS, Expression
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import MemRefType, Type

PREDICATES = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}
_AFFINE = ("+", "-", "*", *DIVISIONS)


class Lowering:
    """Writes the ops of one function, a line at a time, with names that `taken` does not hold."""

    def __init__(
        self, types: Mapping[str, Type], taken: str, write: Callable[[str, int], None]
    ) -> None:
        self.types, self._write = types, write
        self._fresh = (name for n in count() if (name := f"%w{n}") not in taken)
        self._names: dict[Expression | str, str] = {}

    def require(self, condition: Expression, message: str) -> None:
        """As a person would write it in MLIR, faults and all."""
        self.assert_that(self.value(condition), message, condition.offset)

    def assert_that(self, value: str, message: str, at: int) -> None:
        self._write(f'cf.assert {value}, "{message}"\n', at)

    def emit(self, operation: str, at: int) -> str:
        """The name of the result of `operation`, which is written only once."""
        if operation not in self._names:
            self._names[operation] = next(self._fresh)
            self._write(f"{self._names[operation]} = {operation}\n", at)
        return self._names[operation]

    def define(self, name: str, number: Expression) -> None:
        self._write(f"{name} = {self._affine(number)}\n", number.offset)

    def value(self, scalar: Expression) -> str:
        if scalar.operator == "value":
            return str(scalar.datum)
        if scalar.operator in ("offset", "stride"):
            rank = len(shape_of(self.types[str(scalar.operands[0].datum)]))
            place = 1 if scalar.operator == "offset" else 2 + rank + int(scalar.datum)
            return f"{self._metadata(scalar.operands[0], rank)}#{place}"
        return self.emit(self._operation(scalar), scalar.offset)

    def _operation(self, scalar: Expression) -> str:
        operator, at = scalar.operator, scalar.offset
        if operator == "number":
            return f"arith.constant {scalar.datum} : index"
        if operator == "truth":
            return f"arith.constant {'true' if scalar.datum else 'false'}"
        if operator in _AFFINE:
            return self._affine(scalar)
        operands = ", ".join(map(self.value, scalar.operands))
        if operator == "size":
            type = self.types[operands]
            axis = self.value(Expression("number", (), scalar.datum, at))
            dialect = "memref" if isinstance(type, MemRefType) else "tensor"
            return f"{dialect}.dim {operands}, {axis} : {print_type(type)}"
        if operator == "not":
            return f"arith.xori {operands}, {self.value(Expression('truth', (), 1, at))} : i1"
        if operator in PREDICATES:
            return f"arith.cmpi {PREDICATES[operator]}, {operands} : index"
        if operator in ("min", "max"):
            return f"arith.{operator}si {operands} : index"
        return f"arith.{operator}i {operands} : i1"

    def _affine(self, scalar: Expression) -> str:
        """Affine arithmetic does not wrap, so it means what a reader of the rule takes it to."""
        symbols: dict[str, str] = {}

        def text(part: Expression) -> str:
            if part.operator == "number":
                return str(part.datum)
            if part.operator in _AFFINE:
                return f"({text(part.operands[0])} {part.operator} {text(part.operands[1])})"
            return symbols.setdefault(self.value(part), f"s{len(symbols)}")

        result = text(scalar)
        map = f"affine_map<()[{', '.join(symbols.values())}] -> ({result})>"
        return f"affine.apply {map}()[{', '.join(symbols)}]"

    def _metadata(self, memref: Expression, rank: int) -> str:
        if memref not in self._names:
            name = self._names[memref] = next(self._fresh)
            type = self.types[str(memref.datum)]
            assert isinstance(type, MemRefType)
            base = print_type(MemRefType((), type.element, None, type.memory_space))
            self._write(
                f"{name}:{2 + 2 * rank} = memref.extract_strided_metadata {memref}"
                f" : {print_type(type)} -> {base}{', index' * (1 + 2 * rank)}\n",
                memref.offset,
            )
        return self._names[memref]
