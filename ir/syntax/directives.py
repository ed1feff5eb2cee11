"""The `custom<...>` directives of assembly formats. Each takes the names that it is given."""

from collections.abc import Callable

from mlir_prove.ir.attributes import DenseArray, DenseElements, TypeAttr, UnitAttr
from mlir_prove.ir.syntax.attribute_printer import print_attribute, print_type
from mlir_prove.ir.syntax.clauses import NoCustomForm
from mlir_prove.ir.syntax.elements import integer_constant
from mlir_prove.ir.syntax.pieces import Piece, Reading, Writing
from mlir_prove.ir.syntax.scanner import CLOSERS
from mlir_prove.ir.types import I32, I64, IntegerType, MemRefType, TensorType, VectorType


class _MixedList(Piece):
    """`[%a, 4]`. The attribute holds the numbers."""

    def __init__(self, group: str, static: str, delimiter: str = "Square") -> None:
        self.group = group
        self.attributes = (static,)
        self.opener = {"Square": "[", "Paren": "("}[delimiter]

    def has_content(self, state: Writing) -> bool:
        return self.attributes[0] in state.op.attributes or bool(state.values[self.group])

    def read(self, state: Reading) -> None:
        uses, state.op.attributes[self.attributes[0]] = state.reader.mixed(self.opener)
        state.uses[self.group] = uses

    def text(self, state: Writing) -> str:
        entries = state.op.mixed(self.attributes[0], state.values[self.group])
        words = (str(e) if isinstance(e, int) else state.printer.values([e]) for e in entries)
        return self.opener + ", ".join(words) + CLOSERS[self.opener]


class _GlobalValue(Piece):
    """`memref<2xi8> = dense<1>`"""

    def __init__(self, type: str, value: str) -> None:
        self.attributes = (type, value)

    def read(self, state: Reading) -> None:
        reader, op, (type_name, value_name) = state.reader, state.op, self.attributes
        type = op.shaped(reader.type())
        op.attributes[type_name] = TypeAttr(type)
        if reader.accept("="):
            op.attributes[value_name] = (
                UnitAttr()
                if reader.accept_word("uninitialized")
                else reader.elements_of(TensorType(type.shape, type.element))
            )

    def text(self, state: Writing) -> str:
        type = state.op.attribute(self.attributes[0], TypeAttr).type
        if not isinstance(type, MemRefType):
            raise NoCustomForm
        match value := state.op.attributes.get(self.attributes[1]):
            case None:
                return print_type(type)
            case UnitAttr():
                return f"{print_type(type)} = uninitialized"
            case DenseElements(held) if held == TensorType(type.shape, type.element):
                elements = print_attribute(value).removesuffix(f" : {print_type(held)}")
                return f"{print_type(type)} = {elements}"
        raise NoCustomForm


class _CaseRegions(Piece):
    """`case 1 {...} case 2 {...}`"""

    def __init__(self, labels: str, regions: str) -> None:
        self.attributes = (labels,)
        self.regions = regions

    def read(self, state: Reading) -> None:
        labels, regions = [], state.regions.setdefault(self.regions, [])
        while state.reader.accept_word("case"):
            labels.append(state.reader.integer())
            regions.append(state.reader.terminated_region("scf.yield"))
        state.op.attributes[self.attributes[0]] = DenseArray(I64, tuple(labels))


class CaseBranches(Piece):
    """`default: ^a(%x : i8), 1: ^b`"""

    def __init__(self, *names: str) -> None:
        self.flag, self.default, passed, _, labels, self.cases, passed_in_cases, _ = names
        self.attributes = (labels, "case_operand_segments")
        self.typed = (passed, passed_in_cases)

    def read(self, state: Reading) -> None:
        state.reader.expect_word("default")
        self._branch(state, self.default, self.typed[0])
        self.read_cases(state, more=state.reader.accept(","))

    def read_cases(self, state: Reading, *, more: bool) -> None:
        reader, op, (flag,) = state.reader, state.op, state.types[self.flag]
        if not isinstance(flag, IntegerType) or flag.width == 0:
            raise op.invalid("needs an integer to switch on")
        labels, sizes = [], []
        while more:
            labels.append(reader.integer(max(flag.width + 1, 64)))
            sizes.append(self._branch(state, self.cases, self.typed[-1]))
            more = reader.accept(",")
        op.attributes[self.attributes[1]] = DenseArray(I32, tuple(sizes))
        if labels:
            type = VectorType((len(labels),), flag)
            op.attributes[self.attributes[0]] = integer_constant(labels, type)

    def _branch(self, state: Reading, successors: str, group: str) -> int:
        """Gives the number of values passed."""
        reader, uses = state.reader, []
        reader.expect(":")
        state.successors.setdefault(successors, []).append(reader.successor())
        if reader.accept("("):
            uses = reader.uses()
            types = reader.colon().types() if uses else []
            reader.require_types(uses, types)
            state.uses.setdefault(group, []).extend(uses)
            state.types.setdefault(group, []).extend(types)
            reader.expect(")")
        return len(uses)


DIRECTIVES: dict[str, Callable[..., Piece]] = {
    "DynamicIndexList": _MixedList,
    "GlobalMemrefOpTypeAndInitialValue": _GlobalValue,
    "SwitchCases": _CaseRegions,
    "SwitchOpCases": CaseBranches,
}
