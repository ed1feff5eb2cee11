"""A pattern as ops and values, with ranges spelt out, but types and attributes still open."""

import re
from collections import Counter
from collections.abc import Sequence

from attrs import Factory, define

from mlir_prove.checker.rules.errors import position_at
from mlir_prove.checker.rules.pdl.nodes import Node
from mlir_prove.ir.errors import InvalidIR, Source
from mlir_prove.ir.schema import OpSchema, has_trait, schema_of
from mlir_prove.ir.types import Type
from mlir_prove.semantics.errors import Unsupported


class NeverMatches(Exception):
    """No valid op is as the pattern describes one. Its text says why."""


@define(eq=False)
class Slot:
    """A value. Slots of one `family` have one type."""

    name: str
    family: "list[Slot | Type]" = Factory(list)
    owner: "Op | None" = None


@define(eq=False)
class Op:
    """The `results` of a new op with no `stated_types` get theirs by inference."""

    node: Node
    schema: OpSchema
    operands: list[Slot]
    results: list[Slot]
    stated_types: Sequence[Slot] | None = None

    @property
    def is_constant(self) -> bool:
        """Whether its result is the number in its `value`."""
        value = self.schema.attributes.get("value")
        is_number = value is not None and value.kind in ("typed", "integer")
        return is_number and has_trait(self.schema.name, "ConstantLike")


class Graph:
    """`matched` ends in the root, whose results give way to `replacements` once `created` run.

    Raises `Unsupported` for what has no meaning without a payload, and `InvalidIR` for a rewrite
    that could only break the IR.
    """

    def __init__(self, pattern: Node, file: Source) -> None:
        self.file, self.offset = file, pattern.offset
        *matcher, rewrite = pattern.body
        for node in (*matcher, rewrite, *rewrite.body):
            if "native" in node.kind or (node is rewrite and node.name):
                raise self.unsupported(f"the native {node.kind.split('_')[-1]} '{node.name}'", node)
        self._refuse_repeats(matcher)
        self.inputs: list[Slot] = []
        self.notes: list[str] = []
        self._names: set[str] = set()
        self._slots: dict[Node, list[Slot]] = {}
        self._ops: dict[Node, Op] = {}
        self.matched = [self._match(node) for node in matcher if node.kind == "operation"]
        for node in matcher:
            if node.kind == "attribute" and node.types:
                self._require_types([self.attribute_slot(node)], node.types, node)
        self._require_one_root(rewrite)
        self._refuse_repeated_new_types(rewrite)
        self.created = [self._create(node) for node in rewrite.body if node.kind == "operation"]
        self.replacing: Op | None = None
        self.replacement_offset = rewrite.offset
        self.replacements = self._replacements(rewrite)

    def unsupported(self, subject: str, node: Node) -> Unsupported:
        return Unsupported(subject, position_at(self.file, node.offset))

    def invalid(self, message: str, node: Node) -> InvalidIR:
        return InvalidIR(message, position_at(self.file, node.offset))

    def _slot(self, label: str, owner: Op | None = None) -> Slot:
        stem = name = label if re.fullmatch(r"[A-Za-z_]\w*", label, re.ASCII) else "v"
        number = 0
        while name in self._names or name == "v":
            name, number = f"{stem}{number}", number + 1
        self._names.add(name)
        slot = Slot(f"%{name}", owner=owner)
        slot.family.append(slot)
        return slot

    def attribute_slot(self, handle: Node) -> Slot:
        """Stands for the value of a constant that has the open attribute `handle`."""
        if handle not in self._slots:
            self._slots[handle] = [self._slot(handle.label or "constant")]
        return self._slots[handle][0]

    # Matching

    def _refuse_repeats(self, matcher: Sequence[Node]) -> None:
        """MLIR holds only one use of such a handle to it, and lets anything match the others."""
        uses = Counter(handle for node in matcher for handle in (*node.values, *node.types))
        for handle, count in uses.items():
            if count > 1 and handle.kind in ("result", "results", "types"):
                subject = f"a second use of one 'pdl.{handle.kind}', which MLIR would not match,"
                raise self.unsupported(subject, handle)

    def _schema(self, node: Node) -> OpSchema:
        if node.name is None:
            raise self.unsupported("an op of any name", node)
        schema = schema_of(node.name)
        if schema is None:
            raise self.unsupported(f"op '{node.name}'", node)
        # The pattern does not say what regions hold, or what happens between two effects.
        is_simple = schema.effects == () and not (schema.regions or schema.successors)
        if not is_simple or schema.has_segments or has_trait(node.name, "Terminator"):
            raise self.unsupported(f"op '{node.name}' in a pattern", node)
        if any(group.arity != "one" for group in schema.results):
            raise self.unsupported(f"any number of results of op '{node.name}'", node)
        return schema

    def _new_op(self, node: Node, schema: OpSchema, operands: list[Slot]) -> Op:
        op = self._ops[node] = Op(node, schema, operands, [])
        op.results = [self._slot(node.label, op) for _ in schema.results]
        return op

    def _match(self, node: Node) -> Op:
        schema = self._schema(node)
        is_fixed = all(group.arity == "one" for group in schema.operands)
        count = len(schema.operands) if is_fixed else None
        op = self._new_op(node, schema, self._spelt(node.values, count, node, "operands"))
        self._require_types(op.results, node.types, node)
        handle = node.attributes.get("value")
        if op.is_constant and handle and handle.constant is None:
            _unite(op.results[0], self.attribute_slot(handle))
        return op

    def _spelt(self, handles: list[Node], count: int | None, at: Node, what: str) -> list[Slot]:
        """A last range that is not bound yet takes what the others leave of `count`."""
        for handle in [handle for handle in handles[:-1] if handle.is_range]:
            # MLIR gives a range all from its place on, so the result of one op cannot fill it.
            if handle.kind != "results" or len(self._of(handle)) != 1:
                raise self.unsupported(f"a range before other {what} of op '{at.name}'", at)
            self.notes.append(
                f"MLIR never applies it: a range of results stands before other operands of "
                f"'{at.name}'. Name the one result, as in 'x.0'"
            )
        ranges = [h for h in handles if h.kind in ("operands", "types") and h not in self._slots]
        ranges = [h for h in ranges if self._length(h) is None]
        if ranges and (count is None or len(ranges) > 1):
            raise self.unsupported(f"any number of {what} of op '{at.name}'", at)
        if ranges and count is not None:
            others = sum(len(self._of(handle)) for handle in handles if handle not in ranges)
            self._bind(ranges[0], max(count - others, 0))
        slots = [slot for handle in handles for slot in self._of(handle)]
        if count is not None and len(slots) != count:
            raise NeverMatches(
                f"the number of {what} of op '{at.name}' is {count}, not {len(slots)}"
            )
        return slots

    def _length(self, handle: Node) -> int | None:
        if handle in self._slots:
            return len(self._slots[handle])
        if handle.fixed_types is not None:
            return len(handle.fixed_types)
        if handle.kind in ("operand", "type"):
            return 1
        return self._length(handle.types[0]) if handle.types else None

    def _bind(self, handle: Node, count: int) -> None:
        is_value = handle.kind.startswith("operand")
        slots = [self._slot(handle.label) if is_value else Slot("") for _ in range(count)]
        self._slots[handle] = slots
        if is_value:
            self.inputs += slots
        if is_value and handle.types:
            self._require_types(slots, handle.types, handle)
        for number, slot in enumerate(() if is_value else slots):
            slot.family += [slot, *(handle.fixed_types or ())[number : number + 1]]

    def _of(self, handle: Node) -> list[Slot]:
        if handle.kind == "range":
            return [slot for part in handle.values for slot in self._of(part)]
        if handle.kind in ("operation", "result", "results"):
            results = self._ops[handle if handle.kind == "operation" else handle.values[0]].results
            if handle.index is not None and handle.index >= len(results):
                raise self.invalid(f"this op has no result {handle.index}", handle)
            rest = results[handle.index or 0 :]
            if handle.kind == "results" and handle.gives_one and len(rest) > 1:
                subject = (
                    "one value from 'pdl.results' before an op's last, for which MLIR has none,"
                )
                raise self.unsupported(subject, handle)
            return rest if handle.index is None or handle.is_range else rest[:1]
        if handle not in self._slots:
            count = self._length(handle)
            if count is None or handle.kind == "attribute":
                raise self.invalid("this handle is of no op that the pattern matches", handle)
            self._bind(handle, count)
        return self._slots[handle]

    def _require_types(self, slots: list[Slot], handles: list[Node], at: Node) -> None:
        for slot, other in zip(slots, self._spelt(handles, len(slots), at, "results"), strict=True):
            _unite(slot, other)

    def _require_one_root(self, rewrite: Node) -> None:
        """Only what the root is computed from is sure to have run before it."""
        if not self.matched:
            raise self.invalid("this pattern matches no op", rewrite)
        root = self._ops.get(rewrite.values[0]) if rewrite.values else self.matched[-1]
        reached = leading_to(root.results) if root else set()
        for op in self.matched:
            if op not in reached:
                subject = f"a match of op '{op.schema.name}', which the root does not use,"
                raise self.unsupported(subject, op.node)

    # Rewriting

    def _refuse_repeated_new_types(self, rewrite: Node) -> None:
        """The first op that is made with an open type gives it a value, which binds the others."""
        uses = Counter(handle for node in rewrite.body for handle in (*node.values, *node.types))
        for handle, count in uses.items():
            is_open = handle not in self._slots and handle.fixed_types is None
            if count > 1 and handle.kind in ("type", "types") and is_open:
                raise self.unsupported("a second use of a type that the rewrite infers", handle)

    def _create(self, node: Node) -> Op:
        is_stated = all(
            h.kind == "range" or h in self._slots or h.fixed_types is not None for h in node.types
        )
        op = self._new_op(node, self._schema(node), self._values(node.values))
        if node.types and is_stated:
            op.stated_types = [slot for handle in node.types for slot in self._of(handle)]
            if len(op.stated_types) != len(op.results):
                raise self.invalid(f"'{node.name}' has {len(op.results)} results", node)
        return op

    def _values(self, handles: Sequence[Node]) -> list[Slot]:
        known = len(self.inputs)
        slots = [slot for handle in handles for slot in self._of(handle)]
        if len(self.inputs) > known or not all(slot.name for slot in slots):
            raise self.invalid("this needs values that the pattern matches or makes", handles[0])
        if any(slot.owner is self.matched[-1] for slot in slots):
            raise self.invalid("the rewrite uses a result of the op that it replaces", handles[0])
        return slots

    def _replacements(self, rewrite: Node) -> list[Slot]:
        root, changes = (
            self.matched[-1],
            [n for n in rewrite.body if n.kind in ("erase", "replace")],
        )
        for change in changes:
            subject = f"op '{change.values[0].name}'"
            if change.kind == "erase":
                raise self.unsupported(f"erasing {subject}, which may have uses,", change)
            if change.values[0] is not root.node or change is not changes[0]:
                raise self.unsupported(f"replacing {subject} beside the root", change)
        if not changes:
            raise self.unsupported("a rewrite that replaces nothing", rewrite)
        given, self.replacement_offset = changes[0].values[1:], changes[0].offset
        self.replacing = self._ops.get(given[0]) if given else None
        slots = self._values(given)
        if len(slots) != len(root.results):
            message = f"{len(slots)} values replace the {len(root.results)} of '{root.schema.name}'"
            raise self.invalid(message, changes[0])
        return slots


def _unite(a: Slot, b: Slot) -> None:
    if a.family is not b.family:
        a.family += b.family
        for member in list(b.family):
            if isinstance(member, Slot):
                member.family = a.family


def leading_to(slots: Sequence[Slot]) -> set[Op]:
    found: set[Op] = set()
    pending = list(slots)
    for slot in pending:
        if slot.owner and slot.owner not in found:
            found.add(slot.owner)
            pending += slot.owner.operands
    return found
