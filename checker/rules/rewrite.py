"""A rewrite as IR. Each front end makes these, and checks and suggestions work on them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from attrs import evolve, frozen

from mlir_prove.checker.rules.conditions import require
from mlir_prove.checker.rules.errors import RuleError
from mlir_prove.checker.rules.expressions import Expression, values_in
from mlir_prove.checker.rules.lowering import Lowering
from mlir_prove.checker.rules.scope import Scope
from mlir_prove.checker.rules.snippets import Output
from mlir_prove.ir.errors import Source
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.syntax import print_type


@frozen(slots=False)
class Rewrite:
    """`module` holds `@src` and `@tgt`, with positions in `file`.

    `packs` are those that the source has by its end, each with `rank` members.
    """

    module: Operation
    file: Source
    rank: int = 0
    packs: frozenset[str] = frozenset()

    def function(self, name: str) -> Operation:
        functions = [op for op in self.module.body.operations if op.name == "func.func"]
        return next(op for op in functions if op.string("sym_name") == name)

    @cached_property
    def scope(self) -> Scope:
        """What a precondition sees."""
        parameters = {value.name: value.type for value in self.function("src").body.arguments}
        values = {name: value.type for name, value in self._top_level.items()}
        return Scope(self.rank, self.packs, parameters, values)

    @cached_property
    def _top_level(self) -> dict[str, Value]:
        blocks = self.function("src").regions[0].blocks
        results = [result for block in blocks for op in block.operations for result in op.results]
        return {v.name: v for v in (*[a for block in blocks for a in block.arguments], *results)}

    def assuming(self, conditions: Sequence[Expression]) -> "Rewrite":
        """With assertions before the source's last op."""
        if not conditions:
            return self
        try:
            assertions = self._assertions(conditions)
        except RuleError as error:
            raise error.located(self.file) from None
        source = self.function("src")
        *blocks, last = source.regions[0].blocks
        *body, end = last.operations
        region = Region((*blocks, Block(last.arguments, (*body, *assertions, end))))
        return self.replacing(source, evolve(source, regions=(region,)))

    def _assertions(self, conditions: Sequence[Expression]) -> list[Operation]:
        scalars = [self.scope.condition(condition) for condition in conditions]
        used = {str(value.datum): value for scalar in scalars for value in values_in(scalar)}
        for name, value in used.items():
            if name not in self._top_level:
                raise RuleError(f"{name} is not defined", value.offset)
        output, at = Output(), conditions[0].offset
        header = ", ".join(f"{name}: {print_type(self._top_level[name].type)}" for name in used)
        output.write(f"func.func @where({header}) {{\n", at)
        taken = " ".join(result.name for op in self.module.walk() for result in op.results)
        lowering = Lowering(self.scope.values, f"{taken} {self.file.text}", output.write)
        for condition, scalar in zip(conditions, scalars, strict=True):
            require(scalar, str(condition), lowering)
        output.write("return\n}", at)
        block = output.parsed(self.file).body.operations[0].body
        real = {argument: self._top_level[argument.name] for argument in block.arguments}
        return [with_operands(op, real) for op in block.operations[:-1]]

    def replacing(self, old: Operation, new: Operation) -> "Rewrite":
        return self.edited(lambda op: new if op is old else op)

    def edited(self, edit: Callable[[Operation], Operation]) -> "Rewrite":
        """`edit` gives an op back as it is, or gives what takes its place."""

        def visited(op: Operation) -> Operation:
            if (new := edit(op)) is not op or not op.regions:
                return new
            return evolve(op, regions=tuple(map(region, op.regions)))

        def region(old: Region) -> Region:
            blocks = [Block(b.arguments, tuple(map(visited, b.operations))) for b in old.blocks]
            return Region(tuple(blocks))

        return evolve(self, module=visited(self.module))


def with_operands(op: Operation, changes: Mapping[Value, Value]) -> Operation:
    return evolve(op, operands=tuple(changes.get(value, value) for value in op.operands))
