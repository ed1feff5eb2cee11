"""Gives each parameter of a meaning the part of the op that has its name."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from mlir_prove.ir.operation import SEGMENTS, Operation
from mlir_prove.ir.schema import OpSchema, known_schema, plain_value, snake_case
from mlir_prove.ir.schema.ops import Group, Part, sizes

# Takes the op and its operands' values, one entry for each group.
_Getter = Callable[[Operation, Sequence[Any]], Any]


class Binding(NamedTuple):
    """`function` takes `(run, op, *operands)`. `attributes` are those that it hands on."""

    function: Callable[..., Any]
    attributes: frozenset[str] = frozenset()


class _Source(NamedTuple):
    get: _Getter
    attribute: str | None = None


def bind(
    name: str, function: Callable[..., Any], aliases: Mapping[str, str], family: Sequence[str]
) -> Binding:
    """`function` as the meaning of the op `name`, which is one of the `family` that it serves.

    A parameter with a default may name something that only other ops of the family have.
    """
    schema, sources = known_schema(name), []
    _, *parameters = inspect.signature(function).parameters.values()
    if stray := aliases.keys() - {parameter.name for parameter in parameters}:
        raise TypeError(f"the meaning of '{name}' has no parameter '{min(stray)}'")
    for parameter in parameters:
        if parameter.kind is not parameter.POSITIONAL_OR_KEYWORD:
            raise TypeError(f"the meaning of '{name}' must take '{parameter}' as a plain parameter")
        words = [parameter.name, *aliases.get(parameter.name, "").split()]
        source = _source(schema, words)
        may_lack = source is None and parameter.default is not parameter.empty
        if may_lack and any(_source(known_schema(other), words) for other in family):
            source = _constant(parameter.default)
        if source is None:
            raise TypeError(f"'{name}' declares nothing for the parameter '{parameter.name}'")
        sources.append(source)
    getters, grouped = [source.get for source in sources], _grouping(schema)

    def bound(run: object, op: Operation, *operands: object) -> Any:
        groups = grouped(op, operands) if grouped else operands
        return function(run, *[get(op, groups) for get in getters])

    return Binding(bound, frozenset(s.attribute for s in sources if s.attribute))


def _constant(value: object) -> _Source:
    return _Source(lambda op, groups: value)


def _source(schema: OpSchema, words: Sequence[str]) -> _Source | None:
    found = [source for word in words if (source := _named(schema, word))]
    if len(found) > 1:
        raise TypeError(f"'{schema.name}' declares more than one of {', '.join(words)}")
    return found[0] if found else None


def _named(schema: OpSchema, word: str) -> _Source | None:
    operands = {snake_case(group.name): at for at, group in enumerate(schema.operands)}
    regions = {snake_case(part.name): at for at, part in enumerate(schema.regions)}
    attributes = {snake_case(name): declared for name, declared in schema.attributes.items()}
    if word == "op":
        return _Source(lambda op, groups: op)
    if static := attributes.get(f"static_{word}"):
        at = operands[word if word in operands else f"dynamic_{word}"]
        name, may_lack = static.name, static.optional

        def mixed(op: Operation, groups: Sequence[Any]) -> tuple[Any, ...] | None:
            return None if may_lack and name not in op.attributes else op.mixed(name, groups[at])

        return _Source(mixed, name)
    if word in operands:
        at = operands[word]
        return _Source(lambda op, groups: groups[at])
    if declared := attributes.get(word):
        read = plain_value(declared)
        return _Source(lambda op, groups: read(op), declared.name)
    if word in regions:
        at, deal = regions[word], _dealer(schema.regions)
        return _Source(lambda op, groups: deal(op.regions, len(op.regions))[at])
    if word == "operands":
        arities = [group.arity for group in schema.operands]
        return _Source(lambda op, groups: _flattened(groups, arities))
    return None


def _flattened(groups: Sequence[Any], arities: Sequence[str]) -> list[Any]:
    lists = [g if arity == "many" else [g] for g, arity in zip(groups, arities, strict=True)]
    return [value for values in lists for value in values if value is not None]


def _grouping(schema: OpSchema) -> _Getter | None:
    """`None` where each group is one operand, so that there is nothing to do."""
    deal = _dealer(schema.operands)
    if schema.has_segments:
        return lambda op, operands: deal(operands, op.integers(SEGMENTS))
    if all(group.arity == "one" for group in schema.operands):
        return None
    return lambda op, operands: deal(operands, len(operands))


def _dealer(
    groups: Sequence[Group | Part],
) -> Callable[[Sequence[Any], int | tuple[int, ...]], list[Any]]:
    """Deals items to groups, given each group's count or the total. The verifier checked both."""

    @cache
    def places(counts: int | tuple[int, ...]) -> list[int | slice | None]:
        each = sizes(counts, groups) if isinstance(counts, int) else counts
        return [
            slice(end - count, end) if group.arity == "many" else end - 1 if count else None
            for group, count, end in zip(groups, each, accumulate(each), strict=True)
        ]

    def deal(items: Sequence[Any], counts: int | tuple[int, ...]) -> list[Any]:
        listed = list(items)
        return [None if place is None else listed[place] for place in places(counts)]

    return deal
