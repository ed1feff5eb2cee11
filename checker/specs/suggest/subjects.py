"""What the search needs of a spec: its instances, and a way to add conditions to it."""

from collections.abc import Sequence
from functools import cached_property

from attrs import evolve, frozen

from mlir_prove.checker.results import Result
from mlir_prove.checker.rules.expressions import Expression
from mlir_prove.checker.rules.instances import instances
from mlir_prove.checker.rules.lowering import Lowering
from mlir_prove.checker.rules.scope import Scope
from mlir_prove.checker.specs.generic import RuleSpec, check_instance
from mlir_prove.checker.specs.pairs import program_named
from mlir_prove.checker.specs.plain import PlainSpec
from mlir_prove.ir.operation import Operation

Conditions = Sequence[Expression]


@frozen(slots=False)
class RuleSubject:
    """Its cases are the instances of the rule, by number."""

    spec: RuleSpec
    advice = "add this after the rule"

    @cached_property
    def scopes(self) -> list[Scope]:
        return [instance.scope for instance in instances(self.spec.rule)]

    @property
    def has_one_rank(self) -> bool:
        return len(self.spec.rule.ranks or ()) <= 1

    def module(self, case: int) -> Operation:
        return list(instances(self.spec.rule))[case].module()

    def check(self, case: int, conditions: Conditions) -> Result:
        instance = list(instances(self.assuming(conditions).rule))[case]
        return check_instance(instance, self.spec.directives.options)

    def assuming(self, conditions: Conditions) -> RuleSpec:
        rule = self.spec.rule
        return evolve(self.spec, rule=evolve(rule, conditions=(*rule.conditions, *conditions)))

    def lines(self, conditions: Conditions) -> list[str]:
        return [f"where {condition}" for condition in conditions]


@frozen(slots=False)
class PlainSubject:
    """It has one case."""

    spec: PlainSpec
    advice = "add this to @src, at the end of its first block"
    has_one_rank = True

    @cached_property
    def _module(self) -> Operation:
        return self.spec.text.parsed()

    @cached_property
    def scopes(self) -> list[Scope]:
        arguments = program_named("src", self._module).function.body.arguments
        return [Scope(0, frozenset(), {argument.name: argument.type for argument in arguments})]

    def module(self, case: int) -> Operation:
        return self._module

    def check(self, case: int, conditions: Conditions) -> Result:
        return self.assuming(conditions).check()

    def assuming(self, conditions: Conditions) -> PlainSpec:
        text = self.spec.text
        end = program_named("src", self._module).function.body.operations[-1].position
        lines, number = text.text.split("\n"), end.line - text.first_line
        head, tail = lines[number][: end.column - 1], lines[number][end.column - 1 :]
        lines[number] = " ".join([head, *self.lines(conditions), tail])
        return evolve(self.spec, text=evolve(text, text="\n".join(lines)))

    def lines(self, conditions: Conditions) -> list[str]:
        lines: list[str] = []
        (scope,) = self.scopes
        lowering = Lowering(
            scope.parameters, self.spec.text.text, lambda line, _: lines.append(line.strip())
        )
        for condition in conditions:
            lowering.require(scope.condition(condition), str(condition))
        return lines


Subject = RuleSubject | PlainSubject
