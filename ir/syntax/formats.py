"""Custom forms that are declared once, for both reading and printing.

A signature lists the groups of operands, then those of results: `dest indices* -> result=dest`.
`*` marks a list and `?` an optional value. After `=` comes the rule for a type that the template
does not spell out: another group's name, `i1`, or one of `_RULES` applied to a group. Without a
rule it is `index`.

A template is the text after the op's name, as it is printed. `ir.syntax.pieces` lists its parts.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.syntax.clauses import NoCustomForm, Spelling
from mlir_prove.ir.syntax.draft import SEGMENTS, Draft
from mlir_prove.ir.syntax.pieces import Piece, Reading, Writing, compile_template
from mlir_prove.ir.types import I1, INDEX, TensorType, Type, VectorType

if TYPE_CHECKING:
    from mlir_prove.ir.syntax.printer import Printer
    from mlir_prove.ir.syntax.reader import Reader


def boolean_like(type: Type) -> Type:
    if isinstance(type, TensorType):
        return TensorType(type.shape, I1, type.encoding)
    return VectorType(type.shape, I1, type.scalable_axes) if isinstance(type, VectorType) else I1


_RULES: dict[str, Callable[[Draft, Type], Type]] = {
    "": lambda _, type: type,
    "i1": lambda _, type: I1,
    "bool": lambda _, type: boolean_like(type),
    "element": lambda op, type: op.shaped(type).element,
    "tensor": lambda op, type: TensorType(op.shaped(type).shape, op.shaped(type).element),
}


class _Group:
    def __init__(self, text: str) -> None:
        head, _, rule = text.partition("=")
        self.name = head.rstrip("*?")
        self.arity = head[len(self.name) :]
        self.rule, _, self.source = rule.rstrip(")").rpartition("(")

    def types(self, op: Draft, written: Mapping[str, list[Type]], count: int | None) -> list[Type]:
        """`count` is how many values there are, where that is known."""
        if self.name in written:
            return written[self.name]
        if self.source in ("", "i1"):
            types: list[Type] = [I1 if self.source else INDEX]
            if count is None and self.arity:
                return []
        else:
            types = [_RULES[self.rule](op, type) for type in written.get(self.source, ())]
        return types * count if count is not None and len(types) == 1 else types


class Format:
    def __init__(self, signature: str, template: str, spellings: Mapping[str, Spelling]) -> None:
        self._signature = signature
        self._template = template
        self._spellings = spellings

    @cached_property
    def _groups(self) -> tuple[list[_Group], list[_Group]]:
        operands, _, results = self._signature.partition("->")
        return list(map(_Group, operands.split())), list(map(_Group, results.split()))

    @cached_property
    def _pieces(self) -> list[Piece]:
        operands, results = self._groups
        lists = {group.name for group in (*operands, *results) if group.arity == "*"}
        return compile_template(self._template, lists, self._spellings)

    @cached_property
    def _has_segments(self) -> bool:
        return sum(bool(group.arity) for group in self._groups[0]) > 1

    def read(self, reader: "Reader", op: Draft) -> None:
        state = Reading(reader, op)
        for piece in self._pieces:
            piece.read(state)
        operands, results = self._groups
        if state.signature:
            uses = [use for group in operands for use in state.uses.get(group.name, ())]
            op.operands = reader.values(uses, state.signature.inputs)
            op.results = list(state.signature.results)
            return
        groups = []
        for group in operands:
            uses = state.uses.get(group.name, [])
            types = group.types(op, state.types, len(uses))
            groups.append(state.indices.get(group.name) or reader.values(uses, types))
        if self._has_segments:
            op.set_segments(*groups)
        else:
            op.operands = [value for values in groups for value in values]
        op.results = [type for group in results for type in group.types(op, state.types, None)]

    def write(self, printer: "Printer", op: Operation) -> str:
        operands, results = self._groups
        values = _split(operands, op.operands, op.operand_groups() if self._has_segments else None)
        values |= _split(results, op.results, None)
        spelled = {name for piece in self._pieces for name in piece.attributes}
        state = Writing(
            printer, op, values, spelled | ({SEGMENTS} if self._has_segments else set())
        )
        text = "".join(piece.write(state) for piece in self._pieces)
        if state.regions or state.successors:
            raise NoCustomForm
        for group in (*operands, *results):
            actual = [value.type for value in values[group.name]]
            count = len(actual) if group in operands else None
            if group.types(Draft(op.name, op.position), state.types, count) != actual:
                raise NoCustomForm
        return text if text.startswith((" ", "(")) or not text else f" {text}"


def _split(
    groups: list[_Group], values: tuple[Value, ...], segments: list[tuple[Value, ...]] | None
) -> dict[str, tuple[Value, ...]]:
    if segments is None:
        spare = len(values) - sum(not group.arity for group in groups)
        segments, rest = [], values
        for group in groups:
            size = max(spare, 0) if group.arity else 1
            segments.append(rest[:size])
            rest = rest[size:]
    if len(segments) != len(groups) or sum(map(len, segments)) != len(values):
        raise NoCustomForm
    for group, segment in zip(groups, segments, strict=True):
        if group.arity != "*" and len(segment) not in ((0, 1) if group.arity else (1,)):
            raise NoCustomForm
    return {group.name: segment for group, segment in zip(groups, segments, strict=True)}
