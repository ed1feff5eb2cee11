"""Which value each name stands for while a file is read."""

from typing import NamedTuple

from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.operation import Value
from mlir_prove.ir.syntax.attribute_printer import print_type
from mlir_prove.ir.syntax.scanner import Scanner
from mlir_prove.ir.types import Type


class Use(NamedTuple):
    name: str
    offset: int


class Scopes:
    """A broken rule is noted and reading goes on, since a later syntax error comes first."""

    def __init__(self, scanner: Scanner) -> None:
        self.first_fault: InvalidIR | None = None
        self._scanner = scanner
        self._visible: dict[str, Value] = {}
        self._awaited: dict[str, tuple[Value, int]] = {}

    def use(self, use: Use, type: Type) -> Value:
        key = use.name.removesuffix("#0")
        value = self._visible.get(key)
        if value is None:
            value, _ = self._awaited.setdefault(key, (Value(use.name, type), use.offset))
        if value.type is not type and value.type != type:
            self._mismatch(use, type, value.type)
        return value

    def visible(self, name: str) -> Value | None:
        return self._visible.get(name.removesuffix("#0"))

    def define(self, name: Use, type: Type) -> Value:
        key = name.name.removesuffix("#0")
        if key in self._visible:
            self.fault(f"{key} is defined twice", name.offset)
        if key in self._awaited:
            value, offset = self._awaited.pop(key)
            if value.type != type:
                self._mismatch(Use(name.name, offset), value.type, type)
        else:
            value = Value(name.name, type)
        self._visible[key] = value
        return value

    def mark(self) -> int:
        return len(self._visible)

    def forget_since(self, mark: int) -> None:
        while len(self._visible) > mark:
            self._visible.popitem()

    def settle_uses_since(self, start: int, *, report: bool) -> None:
        """Stops waiting for the definitions of names that were first used after `start`."""
        first = None
        while self._awaited and next(reversed(self._awaited.values()))[1] >= start:
            _, first = self._awaited.popitem()
        if first and report:
            value, offset = first
            self.fault(f"{value.name} is not defined here", offset)

    def fault(self, message: str, offset: int) -> None:
        self.first_fault = self.first_fault or self._scanner.invalid(message, offset)

    def _mismatch(self, use: Use, used: Type, defined: Type) -> None:
        message = f"{use.name} is used as {print_type(used)} but has type {print_type(defined)}"
        self.fault(message, use.offset)
