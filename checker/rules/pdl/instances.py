"""A pattern at one choice of its types and attributes, as the functions `@src` and `@tgt`."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from mlir_prove.checker.rules.errors import position_at
from mlir_prove.checker.rules.expressions import Expression
from mlir_prove.checker.rules.flags import Flag, with_flags
from mlir_prove.checker.rules.pdl.attributes import (
    Choice,
    attributes_of,
    choices,
    is_open_constant,
)
from mlir_prove.checker.rules.pdl.graph import Graph, Op, Slot, leading_to
from mlir_prove.checker.rules.pdl.nodes import Node
from mlir_prove.checker.rules.pdl.types import Typing, Typings, inferred
from mlir_prove.checker.rules.rewrite import Rewrite
from mlir_prove.checker.rules.snippets import Output
from mlir_prove.ir.attributes import Attribute, DialectAttr, DictionaryAttr
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.syntax import print_attribute, print_type
from mlir_prove.ir.types import FloatType, IndexType, IntegerType, Type


@frozen(slots=False)
class Instance:
    """Inputs range over `listed`. `conditions` and `flags` are those that a suggestion adds."""

    graph: Graph
    choice: Choice
    typing: Typing
    listed: Sequence[Type]
    conditions: Sequence[Expression] = ()
    flags: Sequence[Flag] = ()

    @property
    def types(self) -> list[Type]:
        slots = [slot for op in self.graph.matched for slot in (*op.operands, *op.results)]
        return list(dict.fromkeys(self.typing[slot] for slot in slots))

    @property
    def settings(self) -> list[str]:
        """The open attributes that it gives more than their plainest value."""
        chosen = [
            _described(op, name, value)
            for op in self.graph.matched
            for name, value in attributes_of(op, self.choice).items()
            if not (name in op.node.attributes and op.node.attributes[name].constant)
        ]
        return list(filter(None, chosen))

    def __str__(self) -> str:
        return ", ".join([*map(print_type, self.types), *self.settings])

    def rewrite(self, *, with_target: bool = True) -> Rewrite:
        writer, graph = _Writer(self), self.graph
        writer.function(
            "src", graph.matched, graph.matched[-1].results, graph.matched[-1].node.offset
        )
        if with_target:
            needed = leading_to(
                [*graph.replacements, *[s for op in graph.created for s in op.operands]]
            )
            ops = [*[op for op in graph.matched if op in needed], *graph.created]
            writer.function("tgt", ops, graph.replacements, graph.replacement_offset)
        rewrite = Rewrite(writer.output.parsed(graph.file), graph.file)
        return with_flags(rewrite, self.flags).assuming(self.conditions)

    def repetition(self, op: Op) -> str:
        """One execution of `op` against two: a right rewrite unless it may choose its result."""
        given = [print_type(self.typing[slot]) for slot in op.operands]
        made = ", ".join(print_type(self.typing[slot]) for slot in op.results)
        header = ", ".join(f"%x{n}: {type}" for n, type in enumerate(given))
        operands = ", ".join(f"%x{n}" for n in range(len(given)))
        call = f"{_call(op, operands, self.choice)} : ({', '.join(given)}) -> ({made})"
        a, b = [", ".join(f"%{stem}{n}" for n in range(len(op.results))) for stem in "ab"]
        return "".join(
            f"func.func @{name}({header}) -> ({made}, {made}) {{\n{a} = {call}\n{more}\n"
            f"return {a}, {second} : {made}, {made}\n}}\n"
            for name, more, second in [("src", "", a), ("tgt", f"{b} = {call}", b)]
        )


def _call(op: Op, operands: str, choice: Choice) -> str:
    attributes = DictionaryAttr(tuple(sorted(attributes_of(op, choice).items())))
    return f'"{op.schema.name}"({operands}) {print_attribute(attributes)}'


def _described(op: Op, name: str, value: Attribute) -> str:
    enum = op.schema.attributes[name].enum if name in op.schema.attributes else None
    words = (enum and enum.words(value)) or ("exact" if name == "isExact" else name,)
    is_plain = isinstance(value, DialectAttr) and (value.body or "none") == "none"
    return "" if is_plain else f"{op.schema.name} with {' '.join(words)}"


def instances(graph: Graph, listed: Sequence[Type]) -> Iterator[Instance]:
    typings = Typings(graph, listed)
    has_lanes = not all(isinstance(t, FloatType | IndexType | IntegerType) for t in typings.listed)
    for choice in choices(graph, has_lanes):
        for typing in typings.each(choice):
            yield Instance(graph, choice, typing, typings.listed)


class _Writer:
    """A constant whose value is open becomes an argument that is never poison."""

    def __init__(self, instance: Instance) -> None:
        self._graph, self._choice, self.output = instance.graph, instance.choice, Output()
        self._types = dict(instance.typing)
        self._constants: dict[Slot, Op] = {}
        self._aliases: dict[Slot, Slot] = {}
        for op in filter(is_open_constant, self._graph.matched):
            handle = op.node.attributes.get("value")
            argument = self._graph.attribute_slot(handle) if handle else op.results[0]
            self._constants.setdefault(argument, op)
            self._aliases[op.results[0]] = argument

    def function(self, name: str, ops: Sequence[Op], results: Sequence[Slot], end: int) -> None:
        for op in [op for op in ops if op in self._graph.created]:
            self._types.update(zip(op.results, self._result_types(op), strict=True))
        old = self._listed(self._graph.matched[-1].results)
        if self._listed(results) != old:
            message = f"a value of type {old} is replaced by one of type {self._listed(results)}"
            raise InvalidIR(message, position_at(self._graph.file, end))
        write, start = self.output.write, self._graph.offset
        arguments = [*self._graph.inputs, *self._constants]
        header = ", ".join(f"{slot.name}: {self._listed([slot])}" for slot in arguments)
        write(f"func.func @{name}({header}) -> ({self._listed(results)}) {{\n", start)
        for slot, op in self._constants.items() if name == "src" else ():
            write(self._not_poison(slot, op.node), op.node.offset)
        for op in [op for op in ops if op.results[0] not in self._aliases]:
            call = _call(op, self._names(op.operands), self._choice)
            type = f"({self._listed(op.operands)}) -> ({self._listed(op.results)})"
            write(f"{self._names(op.results)} = {call} : {type}\n", op.node.offset)
        write(f"return {self._names(results)} : {self._listed(results)}\n}}\n", end)

    def _names(self, slots: Sequence[Slot]) -> str:
        return ", ".join(self._aliases.get(slot, slot).name for slot in slots)

    def _listed(self, slots: Sequence[Slot]) -> str:
        return ", ".join(print_type(self._types[slot]) for slot in slots)

    def _not_poison(self, slot: Slot, node: Node) -> str:
        type, name = self._types[slot], slot.name
        if not isinstance(type, IntegerType | IndexType | FloatType):
            raise self._graph.unsupported(f"any constant of type {print_type(type)}", node)
        compare = "cmpf ueq" if isinstance(type, FloatType) else "cmpi eq"
        return (
            f"{name}.known = arith.{compare}, {name}, {name} : {print_type(type)}\n"
            f'cf.assert {name}.known, "a constant is never poison"\n'
        )

    def _result_types(self, op: Op) -> Sequence[Type]:
        """As PDL finds them: stated, or inferred, or else those of the op that it replaces."""
        graph, handle = self._graph, op.node.attributes.get("value")
        stated = None if op.stated_types is None else [self._stated(s, op) for s in op.stated_types]
        for name, other in op.node.attributes.items():
            is_known = (
                other.constant or other in self._choice or (op.is_constant and other is handle)
            )
            if name in op.schema.attributes and not is_known:
                raise graph.unsupported(f"any value for '{name}' of op '{op.schema.name}'", op.node)
        if op.is_constant and handle and handle.constant is None:
            argument = self._aliases[op.results[0]] = graph.attribute_slot(handle)
            if argument not in self._constants:
                raise graph.unsupported(f"any value for 'value' of op '{op.schema.name}'", op.node)
            if stated not in (None, [self._types[argument]]):
                raise graph.invalid(f"'{op.schema.name}' needs a value of its own type", op.node)
            # It is never written, so the verifier does not see it.
            if op.operands or not op.schema.results[0].constraint.admits(self._types[argument]):
                what = "operands" if op.operands else f"type {self._listed([argument])}"
                raise graph.invalid(f"'{op.schema.name}' cannot have {what}", op.node)
            return [self._types[argument]]
        own = getattr(handle.constant, "type", None) if op.is_constant and handle else None
        found = (
            stated or inferred(op, [self._types[slot] for slot in op.operands]) or (own and [own])
        )
        if not found and op is not graph.replacing:
            raise graph.invalid(f"the result type of '{op.schema.name}' does not follow", op.node)
        return found or [self._types[slot] for slot in graph.matched[-1].results]

    def _stated(self, slot: Slot, op: Op) -> Type:
        fixed = [member for member in slot.family if isinstance(member, Type)]
        if not fixed and slot not in self._types:
            raise self._graph.unsupported("a type that no matched value has", op.node)
        return fixed[0] if fixed else self._types[slot]
