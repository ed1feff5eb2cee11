"""A rule at one rank and one choice of types, as the functions `@src` and `@tgt`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

from attrs import evolve, frozen

from mlir_prove.checker.rules.errors import RuleError
from mlir_prove.checker.rules.expressions import Expression
from mlir_prove.checker.rules.flags import Flag, with_flags
from mlir_prove.checker.rules.lowering import Lowering
from mlir_prove.checker.rules.rewrite import Rewrite
from mlir_prove.checker.rules.rule import Body, Let, Rule, Snippet
from mlir_prove.checker.rules.scope import Scope, require_kind
from mlir_prove.checker.rules.snippets import Output, member, packs_in
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import Type

# Stands for a `let` in an outline. Its attribute `part` is the let's place in its body.
LET = "rule.let"


@frozen(slots=False)
class Instance:
    rule: Rule
    rank: int
    types: Mapping[str, Snippet]
    flags: Sequence[Flag] = ()

    def __str__(self) -> str:
        rank = [f"rank {self.rank}"] * (self.rule.ranks is not None)
        return ", ".join([*rank, *[f"{name} = {type.text}" for name, type in self.types.items()]])

    @property
    def conditions(self) -> Sequence[Expression]:
        return self.rule.conditions

    def rewrite(self, *, with_target: bool = True) -> Rewrite:
        return self._written(with_target, is_outline=False).assuming(self.rule.conditions)

    def outline(self) -> Rewrite:
        """It has one op for each `let` and none for a `where`, so the same ops at each rank."""
        return self._written(with_target=True, is_outline=True)

    def _written(self, with_target: bool, is_outline: bool) -> Rewrite:
        packs: set[str] = set()

        def write(output: Output) -> None:
            packs.update(self._function(output, "src", self.rule.source, is_outline).packs)
            if with_target:
                self._function(output, "tgt", self.rule.target, is_outline)

        module = self._parsed(write)
        return with_flags(Rewrite(module, self.rule.file, self.rank, frozenset(packs)), self.flags)

    @cached_property
    def _scope(self) -> Scope:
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
        return output.parsed(file)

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

    def _function(self, output: Output, name: str, body: Body, is_outline: bool) -> Scope:
        """Gives the scope at its end."""
        rule = self.rule
        self._header(output, name)
        output.write(" -> (", body.returned.offset)
        output.expand(body.result_types, self.rank)
        output.write(") {", body.returned.offset)
        scope = self._scope
        lowering = Lowering(scope.parameters, rule.file.text[rule.start : rule.end], output.write)
        for number, part in enumerate(body.parts):
            if isinstance(part, Let):
                if is_outline:
                    names = self._members(part.name, part.is_pack)
                    types = ", ".join(["index"] * len(names))
                    op = f'"{LET}"() {{part = {number}}} : () -> ({types})'
                    output.write(f"{', '.join(names)} = {op}\n", part.offset)
                else:
                    self._let(part, scope, lowering)
                scope = evolve(scope, packs=scope.packs | ({part.name} if part.is_pack else set()))
            else:
                defined = packs_in(part) - scope.parameters.keys()
                scope = evolve(scope, packs=scope.packs | defined)
                output.expand(part, self.rank, scope.packs)
        output.expand(body.returned, self.rank, scope.packs)
        output.write("}\n", body.returned.offset + len(body.returned.text))
        return scope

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


def instances(rule: Rule, ranks: Sequence[int]) -> Iterator[Instance]:
    for rank, types in product(ranks, product(*rule.types.values())):
        yield Instance(rule, rank, dict(zip(rule.types, types, strict=True)))
