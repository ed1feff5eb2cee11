"""Printing ops: in a custom form where one fits, and otherwise in the generic form."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

from mlir_prove.ir.attributes import DenseArray
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.inherent import telling_properties
from mlir_prove.ir.operation import CUSTOM_TEXT, SEGMENTS, Block, Operation, Region, Value
from mlir_prove.ir.schema import schema_of
from mlir_prove.ir.syntax.attribute_printer import (
    print_dictionary,
    print_result_types,
    print_string,
    print_type,
    print_types,
)
from mlir_prove.ir.syntax.clauses import NoCustomForm
from mlir_prove.ir.syntax.lines import print_line
from mlir_prove.ir.syntax.names import Names
from mlir_prove.ir.syntax.unread import unread_text
from mlir_prove.ir.types import I32

# Prints what follows an op's name.
Write = Callable[["Printer", Operation], str]


class Printer:
    def __init__(self, root: Operation, forms: Callable[[str], Write | None]) -> None:
        self._names = Names(root)
        self._forms = forms
        self._indent = ""
        # A custom form can give up after printing a region, which must not be done twice.
        self._printed: dict[Operation, str] = {}

    def operation(self, op: Operation) -> str:
        if op not in self._printed:
            results = f"{self._names.definitions(op.results)} = " if op.results else ""
            self._printed[op] = unread_text(op) or results + (
                self._custom_form(op) or self._generic_form(op)
            )
        return self._printed[op]

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join(self._names[value] for value in values)

    def typed_values(self, values: Collection[Value]) -> str:
        return f"{self.values(values)} : {print_types(value.type for value in values)}"

    def argument(self, value: Value) -> str:
        return f"{self._names[value]}: {print_type(value.type)}"

    def attributes(self, op: Operation, spelled: Collection[str] = (), keyword: str = "") -> str:
        """The attributes that are not `spelled` elsewhere, after a space and `keyword`."""
        rest = {name: value for name, value in op.attributes.items() if name not in spelled}
        return f" {keyword}{print_dictionary(rest)}" if rest else ""

    def region(self, region: Region, *, declared: bool = False) -> str:
        """`declared` says that the op's own syntax stands for the entry block's header."""
        loops_to_entry = any(0 in op.successors for b in region.blocks for op in b.operations)
        if declared and loops_to_entry:
            raise NoCustomForm
        outer = self._indent
        lines = ["{"]
        for number, block in enumerate(region.blocks):
            if (
                number
                or loops_to_entry
                or (not declared and (block.arguments or not block.operations))
            ):
                lines.append(outer + self._header(number, block))
            self._indent = outer + "  "
            for op in block.operations:
                lines.append(self._indent + self.operation(op))
        self._indent = outer
        return "\n".join([*lines, outer + "}"])

    def _header(self, number: int, block: Block) -> str:
        arguments = ", ".join(map(self.argument, block.arguments))
        return f"^bb{number}({arguments}):" if arguments else f"^bb{number}:"

    def _custom_form(self, op: Operation) -> str | None:
        if CUSTOM_TEXT in op.attributes:
            return print_line(op, [self._names[value] for value in op.operands])
        segments = op.attributes.get(SEGMENTS)
        if isinstance(segments, DenseArray) and segments.element != I32:
            return None
        if (write := self._forms(op.name)) and not telling_properties(op):
            with suppress(NoCustomForm, InvalidIR):
                return ("module" if op.name == "builtin.module" else op.name) + write(self, op)
        return None

    def _generic_form(self, op: Operation) -> str:
        text = f"{print_string(op.name)}({self.values(op.operands)})"
        if op.successors:
            text += f"[{', '.join(f'^bb{number}' for number in op.successors)}]"
        names = (*_needed_as_properties(op), *telling_properties(op))
        properties = {name: op.attributes[name] for name in names if name in op.attributes}
        if properties:
            text += f" <{print_dictionary(properties)}>"
        if op.regions:
            text += f" ({', '.join(map(self.region, op.regions))})"
        inputs = print_types(value.type for value in op.operands)
        results = print_result_types([value.type for value in op.results])
        return f"{text}{self.attributes(op, properties)} : ({inputs}) -> {results}"


def _needed_as_properties(op: Operation) -> Collection[str]:
    """MLIR takes an op's own attributes from either dictionary, unless one is a bare property."""
    schema = schema_of(op.name)
    return schema.inherent if schema and any(a.bare for a in schema.attributes.values()) else ()


def require_shape(
    op: Operation, *, operands: int | None = None, results: int | None = None, regions: int = 0
) -> None:
    """Falls back to the generic form unless the op has that many of each, and no successors."""
    fits = operands in (None, len(op.operands)) and results in (None, len(op.results))
    if not fits or len(op.regions) != regions or op.successors:
        raise NoCustomForm
