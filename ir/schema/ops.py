"""What an op declares, and how an `Operation`'s values fall into the declared groups."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from mlir_prove.ir.operation import SEGMENTS, Operation, Value
from mlir_prove.ir.schema.attributes import AttributeSchema
from mlir_prove.ir.schema.constraints import Constraint
from mlir_prove.ir.schema.relations import Derivation, Match

T = TypeVar("T")
Arity = Literal["one", "optional", "many"]


class Group(NamedTuple):
    """Some operands or results under one name."""

    name: str
    arity: Arity
    constraint: Constraint


class Part(NamedTuple):
    """Some regions or successors under one name. Only regions have limits on their blocks."""

    name: str
    arity: Arity
    least_blocks: int = 0
    most_blocks: int | None = None


class Effect(NamedTuple):
    """`on` names a group of operands or results, or is empty where the op does not say."""

    kind: Literal["allocate", "free", "read", "write"]
    on: str


class OpSchema(NamedTuple):
    """Each block of an op with a `terminator` ends in that op.

    Its parent is one of `parents` or has `parent_trait`; without either, any will do.
    `effects` is `None` where they are unknown, or depend on the op's operands or regions.
    `format` is MLIR's assembly format, and empty where the syntax is written by hand.
    """

    name: str
    operands: tuple[Group, ...]
    results: tuple[Group, ...]
    attributes: Mapping[str, AttributeSchema]
    regions: tuple[Part, ...]
    successors: tuple[Part, ...]
    traits: frozenset[str]
    effects: tuple[Effect, ...] | None
    parents: tuple[str, ...]
    parent_trait: str | None
    terminator: str | None
    derives: tuple[Derivation, ...]
    matches: tuple[Match, ...]
    format: str

    @property
    def has_segments(self) -> bool:
        return "AttrSizedOperandSegments" in self.traits

    @property
    def inherent(self) -> frozenset[str]:
        return frozenset((*self.attributes, *[SEGMENTS] * self.has_segments))

    def spelling(self, name: str) -> str:
        """MLIR's name for a group or an attribute, given that or its snake case."""
        groups = (*self.operands, *self.results)
        parts = (*self.regions, *self.successors)
        for declared in (*(g.name for g in groups), *self.attributes, *(p.name for p in parts)):
            if name in (declared, snake_case(declared)):
                return declared
        raise KeyError(f"'{self.name}' declares nothing called '{name}'")

    def attribute(self, name: str) -> AttributeSchema:
        return self.attributes[self.spelling(name)]

    def operands_of(self, op: Operation) -> dict[str, tuple[Value, ...]]:
        """By MLIR's names. This and `results_of` raise `InvalidIR` if the counts do not fit."""
        if not self.has_segments:
            return split(op, "operands", op.operands, self.operands)
        segments = op.operand_groups()
        op.same_count("operand segments", len(segments), len(self.operands))
        return {
            group.name: split(op, "operands in a segment", segment, [group])[group.name]
            for group, segment in zip(self.operands, segments, strict=True)
        }

    def results_of(self, op: Operation) -> dict[str, tuple[Value, ...]]:
        return split(op, "results", op.results, self.results)


@cache
def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def sizes(total: int, groups: Sequence[Group | Part]) -> list[int]:
    """The groups that vary share what the others leave. The sum is `total` only if that fits."""
    varying = sum(group.arity != "one" for group in groups)
    share = max(total - len(groups) + varying, 0) // (varying or 1)
    return [{"one": 1, "optional": min(share, 1), "many": share}[g.arity] for g in groups]


def split(
    op: Operation, what: str, items: Sequence[T], groups: Sequence[Group | Part]
) -> dict[str, tuple[T, ...]]:
    counts = sizes(len(items), groups)
    op.same_count(what, len(items), sum(counts))
    return dealt(items, groups, counts)


def dealt(
    items: Iterable[T], groups: Sequence[Group | Part], counts: Sequence[int]
) -> dict[str, tuple[T, ...]]:
    rest = iter(items)
    return {g.name: tuple(islice(rest, count)) for g, count in zip(groups, counts, strict=True)}
