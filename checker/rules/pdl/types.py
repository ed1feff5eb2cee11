"""The types that a pattern's values can have, out of a list."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from attrs import evolve

from mlir_prove.checker.rules.pdl.attributes import Choice, attributes_of, is_open_constant
from mlir_prove.checker.rules.pdl.graph import Graph, Op, Slot
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema.inference import inference_steps
from mlir_prove.ir.schema.ops import Group, dealt, sizes
from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.syntax.normal_form import completed
from mlir_prove.ir.types import I1, I32, INDEX, TensorType, Type, VectorType
from mlir_prove.ir.verifier.structure import check_operations

Typing = Mapping[Slot, Type]


class Typings:
    """An input takes each listed type that the ops allow, and each that the pattern mentions.
    The elements of those count as listed.

    A result, a condition or an index takes a type that follows from one of those too.
    """

    def __init__(self, graph: Graph, listed: Sequence[Type]) -> None:
        self._graph = graph
        handles = [op.node.attributes.get("value") for op in graph.matched if op.is_constant]
        mentioned = [getattr(handle.constant, "type", None) for handle in handles if handle]
        slots = [slot for op in graph.matched for slot in (*op.operands, *op.results)]
        fixed = [member for slot in slots for member in slot.family if isinstance(member, Type)]
        self.listed = list(dict.fromkeys([*listed, *fixed, *filter(None, mentioned)]))
        shaped = [type for type in self.listed if isinstance(type, TensorType | VectorType)]
        self.listed = list(dict.fromkeys([*self.listed, *map(scalar_of, shaped)]))
        following = [I1, INDEX, *[evolve(type, element=I1) for type in shaped]]
        self._all = list(dict.fromkeys([*self.listed, *following]))
        self._verdicts: dict[object, bool] = {}

    def each(self, choice: Choice) -> Iterator[Typing]:
        return self._extended({}, self._graph.matched, choice)

    def _extended(self, known: Typing, ops: Sequence[Op], choice: Choice) -> Iterator[Typing]:
        if not ops:
            yield known
            return
        op, groups = ops[0], _groups_of(ops[0])
        firsts = {id(slot.family): slot for slot in reversed(groups) if slot not in known}
        free = [slot for slot in groups if slot in firsts.values()]
        for types in product(*[self._candidates(slot, groups[slot]) for slot in free]):
            typing = dict(known)
            for slot, type in zip(free, types, strict=True):
                typing |= {member: type for member in slot.family if isinstance(member, Slot)}
            if self._is_valid(op, typing, choice):
                yield from self._extended(typing, ops[1:], choice)

    def _candidates(self, slot: Slot, group: Group) -> list[Type]:
        admits = group.constraint.admits
        if fixed := {member for member in slot.family if isinstance(member, Type)}:
            return list(fixed) if len(fixed) == 1 else []
        is_condition = admits(I1) and not admits(I32)
        is_free = slot.owner is None and not is_condition and any(map(admits, self.listed))
        return [type for type in (self.listed if is_free else self._all) if admits(type)]

    def _is_valid(self, op: Op, typing: Typing, choice: Choice) -> bool:
        operands, results = [[typing[s] for s in slots] for slots in (op.operands, op.results)]
        if is_open_constant(op):
            return op.schema.results[0].constraint.admits(results[0])
        attributes = attributes_of(op, choice)
        key = op.schema.name, *operands, *results, *attributes.items()
        if key not in self._verdicts:
            given, made = [tuple(Value("%v", t) for t in types) for types in (operands, results)]
            try:
                check_operations(completed(Operation(op.schema.name, given, made, attributes)))
                self._verdicts[key] = True
            except InvalidIR:
                self._verdicts[key] = False
        return self._verdicts[key]


def _groups_of(op: Op) -> dict[Slot, Group]:
    declared = op.schema.operands
    counts = sizes(len(op.operands), declared)
    groups = [group for group, count in zip(declared, counts, strict=True) for _ in range(count)]
    # Too many operands make the op invalid, whatever their types.
    groups += [op.schema.results[0]] * len(op.operands)
    operands = dict(zip(op.operands, groups, strict=False))
    return operands | dict(zip(op.results, op.schema.results, strict=True))


def inferred(op: Op, operands: Sequence[Type]) -> list[Type] | None:
    """The result types that follow from those of the operands, if they do."""
    schema = op.schema
    known: dict[str, Sequence[Type]] = {
        g.name: [g.constraint.only] for g in schema.results if g.constraint.only
    }
    known |= dealt(operands, schema.operands, sizes(len(operands), schema.operands))
    for step in inference_steps(schema, known) or ():
        if not all(map(step.needs.admits, known[step.source])):
            return None
        known[step.target] = step.types(known[step.source], 1)
    results = [type for group in schema.results for type in known.get(group.name, ())]
    return results if len(results) == len(schema.results) else None
