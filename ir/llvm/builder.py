"""Building the small functions that stand between two calling conventions."""

from collections.abc import Iterable, Sequence

from mlir_prove.ir.aggregates import member_type
from mlir_prove.ir.attributes import (
    Attribute,
    DenseArray,
    IntegerAttr,
    StringAttr,
    SymbolRef,
    TypeAttr,
    UnitAttr,
)
from mlir_prove.ir.errors import Position
from mlir_prove.ir.llvm.conversion import POINTER
from mlir_prove.ir.llvm.flow import CAST
from mlir_prove.ir.operation import ADAPTER, SEGMENTS, Block, Operation, Region, Value
from mlir_prove.ir.types import I32, I64, FunctionType, LlvmFunctionType, Type

FREE = Operation(
    "llvm.func",
    attributes={
        "sym_name": StringAttr("free"),
        "function_type": TypeAttr(LlvmFunctionType((POINTER,), ())),
    },
    regions=(Region(()),),
)


class Builder:
    """Each op is put at `position`."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self.operations: list[Operation] = []

    def emit(
        self, name: str, operands: Sequence[Value], types: Sequence[Type], **attributes: Attribute
    ) -> tuple[Value, ...]:
        names = [f"%passed{len(self.operations)}_{number}" for number in range(len(types))]
        results = tuple(map(Value, names, types))
        self.operations.append(
            Operation(name, tuple(operands), results, attributes, position=self._position)
        )
        return results

    def cast(self, value: Value, type: Type) -> Value:
        return value if value.type == type else self.emit(CAST, [value], [type])[0]

    def extract(self, whole: Value, position: Sequence[int]) -> Value:
        if not position:
            return whole
        type, at = member_type(whole.type, position), DenseArray(I64, tuple(position))
        assert type is not None
        return self.emit("llvm.extractvalue", [whole], [type], position=at)[0]

    def aggregate(self, type: Type, members: Iterable[tuple[Sequence[int], Value]]) -> Value:
        """A member at the empty position is the whole."""
        whole = None
        for position, member in members:
            if not position:
                return member
            whole = whole or self.emit("llvm.mlir.poison", [], [type])[0]
            at = DenseArray(I64, tuple(position))
            (whole,) = self.emit("llvm.insertvalue", [whole, member], [type], position=at)
        return whole or self.emit("llvm.mlir.poison", [], [type])[0]

    def alloca(self, type: Type) -> Value:
        one = self.emit("llvm.mlir.constant", [], [I64], value=IntegerAttr(1, I64))
        return self.emit("llvm.alloca", one, [POINTER], elem_type=TypeAttr(type))[0]

    def keep_apart(self, pointer: Value, others: Sequence[Value]) -> None:
        """Asks that it point at private memory, which none of `others` reaches."""
        self.emit(CAST, [pointer, *others], [])

    def load(self, pointer: Value, type: Type) -> Value:
        return self.emit("llvm.load", [pointer], [type])[0]

    def store(self, value: Value, pointer: Value) -> None:
        self.emit("llvm.store", [value, pointer], [])

    def free(self, pointer: Value) -> None:
        sizes = {SEGMENTS: DenseArray(I32, (1, 0)), "op_bundle_sizes": DenseArray(I32, ())}
        self.emit("llvm.call", [pointer], [], callee=SymbolRef(("free",)), **sizes)

    def call(self, callee: Operation, arguments: Sequence[Value]) -> Sequence[Value]:
        type = callee.attribute("function_type", TypeAttr).type
        assert isinstance(type, FunctionType)
        name = SymbolRef((callee.string("sym_name"),))
        return self.emit("func.call", arguments, type.results, callee=name)

    def function(self, arguments: Sequence[Value], results: Sequence[Value]) -> Operation:
        """It has all that was built for its body, and no name yet."""
        self.emit("func.return", results, [])
        type = FunctionType(*[tuple([v.type for v in values]) for values in (arguments, results)])
        body = Region((Block(tuple(arguments), tuple(self.operations)),))
        attributes = {"function_type": TypeAttr(type), ADAPTER: UnitAttr()}
        return Operation("func.func", (), (), attributes, (body,), position=self._position)
