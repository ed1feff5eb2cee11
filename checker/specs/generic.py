"""Specs from rule files: one verdict from those of all instances."""

import re
from collections.abc import Hashable, Iterator

from attrs import evolve, frozen

from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.rules.conditions import open_divisors
from mlir_prove.checker.rules.errors import position_at
from mlir_prove.checker.rules.instances import Instance, instances
from mlir_prove.checker.rules.reader import read_rules
from mlir_prove.checker.rules.rule import Let, Rule
from mlir_prove.checker.specs.directives import Directives, directives_in
from mlir_prove.checker.specs.pairs import check_module, program_named
from mlir_prove.ir.errors import InputError, InvalidIR, Position, Source
from mlir_prove.ir.syntax import print_op
from mlir_prove.ir.verifier import verify

_DIRECTIVE = re.compile(r"//+\s*(EXPECT|OPTIONS)\s*:")


@frozen
class RuleSpec:
    rule: Rule
    directives: Directives

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def position(self) -> Position:
        return position_at(self.rule.file, self.rule.start)

    @property
    def content(self) -> Hashable:
        return self.rule, self.directives

    @property
    def instance_count(self) -> int:
        return len(list(instances(self.rule)))

    def check(self) -> Result:
        checked = []
        for instance in instances(self.rule):
            result = check_instance(instance, self.directives.options)
            if result.verdict.is_failure or result.verdict is Verdict.UNSUPPORTED:
                return _shown_at(instance, result)
            checked.append((instance, result))
        return self._combined(checked)

    def is_proved_by(self, result: Result) -> bool:
        is_only_by_rank = result.verdict is Verdict.BOUNDED and result.limits == self._rank_limit
        return result.verdict is Verdict.PROVED or is_only_by_rank

    @property
    def _rank_limit(self) -> tuple[str, ...]:
        ranks = self.rule.ranks
        return (f"ranks {ranks[0]} to {ranks[-1]}",) if ranks and len(ranks) > 1 else ()

    def _combined(self, checked: list[tuple[Instance, Result]]) -> Result:
        applied = [(at, result) for at, result in checked if result.verdict is not Verdict.VACUOUS]
        if not applied:
            return evolve(checked[-1][1], limits=self._rank_limit)
        weakest, worst = min(applied, key=lambda pair: pair[1].verdict.strength)
        results = [result for _, result in applied]
        limits = [limit for r in results if r.verdict is Verdict.BOUNDED for limit in r.limits]
        limits = [*dict.fromkeys([*worst.limits, *limits]), *self._rank_limit]
        notes = [note for result in results for note in result.notes]
        for name, types in self.rule.types.items():
            notes.append(f"for {name} in {', '.join(type.text for type in types)}")
        ranks = {at.rank for at, _ in applied}
        for at, result in checked:
            if result.verdict is Verdict.VACUOUS:
                notes.append(f"never applies at {at if at.rank in ranks else f'rank {at.rank}'}")
        assumptions = [name for result in results for name in result.assumptions]
        assumptions += ["positive-divisors"] * _may_divide_badly(self.rule)
        return Result(
            verdict=Verdict.BOUNDED
            if limits and worst.verdict is Verdict.PROVED
            else worst.verdict,
            reason=worst.reason and _naming(weakest, worst.reason),
            assumptions=tuple(dict.fromkeys(assumptions)),
            limits=tuple(limits),
            notes=tuple(dict.fromkeys(notes)),
        )


def _may_divide_badly(rule: Rule) -> bool:
    lets = [part.value for part in rule.source.parts if isinstance(part, Let)]
    return any(any(open_divisors(expression)) for expression in (*rule.conditions, *lets))


def check_instance(instance: Instance, options: Options) -> Result:
    try:
        try:
            module = instance.module()
        except InvalidIR as fault:
            verify(instance.module(with_target=False))
            return Result(verdict=Verdict.INVALID, reason=str(fault))
        return check_module(module, options)
    except InputError as error:
        raise type(error)(_naming(instance, error.message), error.position) from None


def _naming(instance: Instance, message: str) -> str:
    return f"{message} ({instance})" if str(instance) else message


def _shown_at(instance: Instance, result: Result) -> Result:
    """The result of one instance, with that instance as MLIR if it can be printed."""
    result = evolve(result, reason=_naming(instance, result.reason or result.verdict))
    if result.verdict is Verdict.UNSUPPORTED:
        return result
    try:
        module = instance.module()
    except InvalidIR:
        return result
    source, target = (print_op(program_named(name, module).written) for name in ("src", "tgt"))
    return evolve(result, ir_before=source, ir_after=target.replace("@tgt", "@src", 1))


def read(file: Source, options: Options) -> Iterator[RuleSpec | InputError]:
    """A rule owns the comments above it, inside it, and on its last line."""
    start = 0
    for rule in read_rules(file):
        end = (file.text + "\n").index("\n", rule.end)
        try:
            yield RuleSpec(rule, directives_in(file, start, end, options))
        except InputError as error:
            yield error
        start = end
    if stray := _DIRECTIVE.search(file.text, start):
        yield InputError(f"{stray[1]} must come before its rule", position_at(file, stray.start()))
