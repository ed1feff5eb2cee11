"""A rule at one rank and one choice of types, as the functions `@src` and `@tgt`."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import product

from attrs import evolve, frozen

from mlir_prove.checker.rules.conditions import require
from mlir_prove.checker.rules.errors import RuleError, position_at
from mlir_prove.checker.rules.lowering import Lowering
from mlir_prove.checker.rules.rule import Body, Let, Rule, Snippet
from mlir_prove.checker.rules.scope import Scope, require_kind
from mlir_prove.checker.rules.snippets import Output, member, packs_in
from mlir_prove.ir.errors import InputError, Position
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.types import Type


@frozen(slots=False)
class Instance:
    rule: Rule
    rank: int
    types: Mapping[str, Snippet]

    def __str__(self) -> str:
        rank = [f"rank {self.rank}"] * (self.rule.ranks is not None)
        return ", ".join([*rank, *[f"{name} = {type.text}" for name, type in self.types.items()]])

    def module(self, *, with_target: bool = True) -> Operation:
        """Its positions, and those of its errors, are in the rule file."""

        def write(output: Output) -> None:
            self._function(output, "src", self.rule.source)
            if with_target:
                self._function(output, "tgt", self.rule.target)

        return self._parsed(write)

    @cached_property
    def scope(self) -> Scope:
        """That of the parameters."""

        def write(output: Output) -> None:
            self._header(output, "src")
            output.write("{ return }", self.rule.start)

        arguments = self._parsed(write).body.operations[0].body.arguments
        types: dict[str, Type] = {argument.name: argument.type for argument in arguments}
        return Scope(self.rank, {p.name for p in self.rule.parameters if p.is_pack}, types)

    def _parsed(self, write: Callable[[Output], None]) -> Operation:
        output, file = Output(), self.rule.file
        try:
            for name, type in self.types.items():
                output.write(f"{name} = {type.text}\n", type.offset)
            for alias in self.rule.aliases:
                output.expand(alias, self.rank)
                output.write("\n", alias.offset)
            write(output)
        except RuleError as error:
            raise error.located(file) from None
        starts = [0]
        for line in output.text.split("\n"):
            starts.append(starts[-1] + len(line) + 1)

        def in_rule(position: Position) -> Position:
            return position_at(file, output.origin(starts[position.line - 1] + position.column - 1))

        try:
            return _relocated(parse(output.text, file.name), in_rule)
        except InputError as error:
            raise error.__class__(error.message, in_rule(error.position)) from None

    def _header(self, output: Output, name: str) -> None:
        output.write(f"func.func @{name}(", self.rule.start)
        comma = ""
        for parameter in self.rule.parameters:
            for value in self._members(parameter.name, parameter.is_pack):
                output.write(comma, parameter.offset)
                output.write(f"{value}: ", parameter.offset)
                output.expand(parameter.type, self.rank)
                comma = ", "
        output.write(")", self.rule.start)

    def _members(self, name: str, is_pack: bool) -> list[str]:
        return [member(name, axis) for axis in range(self.rank)] if is_pack else [name]

    def _function(self, output: Output, name: str, body: Body) -> None:
        rule = self.rule
        self._header(output, name)
        output.write(" -> (", body.returned.offset)
        output.expand(body.result_types, self.rank)
        output.write(") {", body.returned.offset)
        scope = self.scope
        lowering = Lowering(scope.parameters, rule.file.text[rule.start : rule.end], output.write)
        for part in body.parts:
            if isinstance(part, Let):
                self._let(part, scope, lowering)
                scope = evolve(scope, packs=scope.packs | ({part.name} if part.is_pack else set()))
            else:
                defined = packs_in(part) - scope.parameters.keys()
                scope = evolve(scope, packs=scope.packs | defined)
                output.expand(part, self.rank, scope.packs)
        for condition in rule.conditions if name == "src" else ():
            output.write("\n", condition.offset)
            require(scope.condition(condition), str(condition), lowering)
        output.expand(body.returned, self.rank, scope.packs)
        output.write("}\n", body.returned.offset + len(body.returned.text))

    def _let(self, let: Let, scope: Scope, lowering: Lowering) -> None:
        names, found = self._members(let.name, let.is_pack), scope.scalars(let.value)
        if isinstance(found, list) and not let.is_pack:
            raise RuleError(f"this is a list: write 'let {let.name}...'", let.offset)
        values = found if isinstance(found, list) else [found] * len(names)
        if len(values) != len(names):
            message = f"{let.name}... needs {len(names)} entries, but gets {len(values)}"
            raise RuleError(message, let.offset)
        for name, value in zip(names, values, strict=True):
            require_kind(value, condition=False)
            lowering.define(name, value)


def instances(rule: Rule) -> Iterator[Instance]:
    """The smallest first."""
    for rank, types in product(rule.ranks or [0], product(*rule.types.values())):
        yield Instance(rule, rank, dict(zip(rule.types, types, strict=True)))


def _relocated(op: Operation, moved: Callable[[Position], Position]) -> Operation:
    def block(old: Block) -> Block:
        return Block(old.arguments, tuple(_relocated(inner, moved) for inner in old.operations))

    regions = tuple(Region(tuple(map(block, region.blocks))) for region in op.regions)
    return evolve(op, regions=regions, position=moved(op.position))
