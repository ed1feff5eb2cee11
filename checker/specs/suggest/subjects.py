"""What a search needs of a spec: its cases as IR, and a way to amend it."""

from collections.abc import Sequence
from functools import cached_property

from attrs import evolve, frozen

from mlir_prove.checker.results import Result
from mlir_prove.checker.rules.conditions import require
from mlir_prove.checker.rules.expressions import Expression, values_in
from mlir_prove.checker.rules.flags import Flag
from mlir_prove.checker.rules.lowering import Lowering
from mlir_prove.checker.rules.rewrite import Rewrite
from mlir_prove.checker.specs.cases import check_case
from mlir_prove.checker.specs.generic import RuleSpec
from mlir_prove.checker.specs.patterns import PatternSpec
from mlir_prove.checker.specs.plain import PlainSpec
from mlir_prove.checker.specs.spec import Spec
from mlir_prove.ir.types import INDEX, MemRefType, TensorType

Conditions = Sequence[Expression]


@frozen(slots=False)
class RuleSubject:
    spec: RuleSpec
    advice = "add this after the rule"

    @cached_property
    def rewrites(self) -> list[Rewrite]:
        return [case.rewrite() for case in self.spec.cases]

    @property
    def as_written(self) -> Rewrite:
        """It has no ops but the author's."""
        last = self.spec.cases[-1]
        return evolve(last, rank=max(last.rank, 1)).outline()

    @property
    def has_one_rank(self) -> bool:
        return len(self.spec.rule.ranks or ()) <= 1 and not self.spec.rule.is_open

    def check(self, case: int, conditions: Conditions, flags: Sequence[Flag] = ()) -> Result:
        amended = self.amended(conditions, flags)
        return check_case(amended.cases[case], amended.directives.options)

    def amended(self, conditions: Conditions, flags: Sequence[Flag] = ()) -> RuleSpec:
        return self.spec.amended(conditions, flags)

    def lines(self, conditions: Conditions) -> list[str]:
        return [f"where {condition}" for condition in conditions]


@frozen(slots=False)
class PlainSubject:
    """It has one case."""

    spec: PlainSpec
    advice = "add this to @src, at the end of its first block"
    has_one_rank = True

    @cached_property
    def as_written(self) -> Rewrite:
        return self.spec.rewrite()

    @property
    def rewrites(self) -> list[Rewrite]:
        return [self.as_written]

    def check(self, case: int, conditions: Conditions, flags: Sequence[Flag] = ()) -> Result:
        return self.amended(conditions, flags).check()

    def amended(self, conditions: Conditions, flags: Sequence[Flag] = ()) -> PlainSpec:
        text, end = self.spec.text, self.as_written.function("src").body.operations[-1].position
        lines, number = text.text.split("\n"), end.line - text.first_line
        head, tail = lines[number][: end.column - 1], lines[number][end.column - 1 :]
        if conditions:
            lines[number] = " ".join([head, *self.lines(conditions), tail])
        text = evolve(text, text="\n".join(lines))
        return evolve(self.spec, text=text, flags=(*self.spec.flags, *flags))

    def lines(self, conditions: Conditions) -> list[str]:
        lines: list[str] = []
        scope, taken = self.as_written.scope, self.spec.text.text
        lowering = Lowering(scope.parameters, taken, lambda line, _: lines.append(line.strip()))
        for condition in conditions:
            types = [scope.parameters[str(value.datum)] for value in values_in(condition)]
            is_affine = all(t == INDEX or isinstance(t, TensorType | MemRefType) for t in types)
            if is_affine and not any(word in str(condition) for word in ("unsigned", "power_of")):
                lowering.require(scope.condition(condition), str(condition))
            else:
                require(scope.condition(condition), str(condition), lowering)
        return lines


@frozen(slots=False)
class PatternSubject:
    spec: PatternSpec
    advice = "constrain the pattern so that"
    has_one_rank = True

    @cached_property
    def rewrites(self) -> list[Rewrite]:
        return [case.rewrite() for case in self.spec.cases]

    @property
    def as_written(self) -> Rewrite:
        return self.rewrites[0]

    def check(self, case: int, conditions: Conditions, flags: Sequence[Flag] = ()) -> Result:
        amended = evolve(self.spec.cases[case], conditions=conditions, flags=flags)
        return check_case(amended, self.spec.directives.options)

    def amended(self, conditions: Conditions, flags: Sequence[Flag] = ()) -> PatternSpec:
        return self.spec.amended(conditions, flags)

    def lines(self, conditions: Conditions) -> list[str]:
        return list(map(str, conditions))


Subject = RuleSubject | PlainSubject | PatternSubject


def subject_of(spec: Spec) -> Subject:
    if isinstance(spec, PlainSpec):
        return PlainSubject(spec)
    if isinstance(spec, PatternSpec):
        return PatternSubject(spec)
    assert isinstance(spec, RuleSpec)
    return RuleSubject(spec)
