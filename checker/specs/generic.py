"""Specs from rule files: one verdict from those of its instances, and from the higher ranks."""

import contextlib
import re
from collections.abc import Hashable, Iterator, Sequence

from attrs import evolve, frozen

from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.rules.conditions import open_divisors
from mlir_prove.checker.rules.errors import position_at
from mlir_prove.checker.rules.expressions import Expression
from mlir_prove.checker.rules.flags import Flag
from mlir_prove.checker.rules.instances import Instance, instances
from mlir_prove.checker.rules.reader import read_rules
from mlir_prove.checker.rules.rule import Let, Rule
from mlir_prove.checker.specs.cases import check_case, combined, is_final, shown_at
from mlir_prove.checker.specs.directives import Directives, directives_in
from mlir_prove.ir.errors import InputError, Position, Source

_DIRECTIVE = re.compile(r"//+\s*(EXPECT|OPTIONS)\s*:")
_RANK_LIMIT = re.compile(r"ranks? [0-9]+( to [0-9]+)?")
# Where a rule claims every rank and is not proved, so many more are searched for a fault.
_FURTHER_RANKS = 4


@frozen
class RuleSpec:
    """`flags` are those that a suggestion adds or drops."""

    rule: Rule
    directives: Directives
    flags: tuple[Flag, ...] = ()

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
    def basis(self) -> str:
        return self.position.source.text

    @property
    def cases(self) -> list[Instance]:
        return self._at(self.rule.ranks or [0])

    def _at(self, ranks: Sequence[int]) -> list[Instance]:
        return [evolve(instance, flags=self.flags) for instance in instances(self.rule, ranks)]

    @property
    def most_checks(self) -> int:
        return len(self.cases) + len(self._at(range(2 * _FURTHER_RANKS + 1))) * bool(
            self.rule.ranks
        )

    def amended(self, conditions: Sequence[Expression], flags: Sequence[Flag] = ()) -> "RuleSpec":
        rule = evolve(self.rule, conditions=(*self.rule.conditions, *conditions))
        return evolve(self, rule=rule, flags=(*self.flags, *flags))

    def check(self) -> Result:
        checked: list[tuple[Instance, Result]] = []
        ranks = self.rule.ranks or range(1)
        for rank in range(ranks.start, ranks.stop + _FURTHER_RANKS * self.rule.is_open):
            # A rule may need more axes than usual before it applies at all.
            if rank >= ranks.stop and combined(checked).verdict is not Verdict.VACUOUS:
                break
            for instance in self._at([rank]):
                result = check_case(instance, self.directives.options)
                if is_final(result):
                    return shown_at(instance, result)
                checked.append((instance, result))
        result, last = self._combined(checked), checked[-1][0].rank
        if not self._rank_limit:
            return result
        rule = evolve(self.rule, ranks=range(ranks.start, last + 1))
        return evolve(self, rule=rule)._at_every_rank(result)

    def is_proved_by(self, result: Result) -> bool:
        is_by_rank = len(result.limits) == 1 and bool(_RANK_LIMIT.fullmatch(result.limits[0]))
        is_only_by_rank = result.verdict is Verdict.BOUNDED and is_by_rank
        return result.verdict is Verdict.PROVED or is_only_by_rank

    @property
    def _rank_limit(self) -> tuple[str, ...]:
        ranks = self.rule.ranks
        if not ranks or not (len(ranks) > 1 or self.rule.is_open):
            return ()
        return (f"ranks {ranks[0]} to {ranks[-1]}" if len(ranks) > 1 else f"rank {ranks[0]}",)

    def _combined(self, checked: list[tuple[Instance, Result]]) -> Result:
        result = combined(checked)
        if result.verdict is Verdict.VACUOUS:
            return result
        notes = list(result.notes)
        for name, types in self.rule.types.items():
            notes.append(f"for {name} in {', '.join(type.text for type in types)}")
        ranks = {at.rank for at, found in checked if found.verdict is not Verdict.VACUOUS}
        for at, found in checked:
            if found.verdict is Verdict.VACUOUS:
                notes.append(f"never applies at {at if at.rank in ranks else f'rank {at.rank}'}")
        assumptions = [*result.assumptions, *["positive-divisors"] * _may_divide_badly(self.rule)]
        return evolve(result, assumptions=tuple(assumptions), notes=tuple(dict.fromkeys(notes)))

    def _at_every_rank(self, result: Result) -> Result:
        """`result` is that of the rule's own ranks."""
        rule, limits = self.rule, (*result.limits, *self._rank_limit)
        assert rule.ranks
        if result.verdict is Verdict.VACUOUS:
            return evolve(result, limits=limits)
        if result.verdict is not Verdict.PROVED:
            return self._further_failure() or evolve(result, limits=limits)
        why = self._obstacle(result)
        if why is None and rule.is_open:
            lowest = f" from {rule.ranks[0]}" if rule.ranks[0] else ""
            return evolve(result, notes=(f"at every rank{lowest}", *result.notes))
        why = why or f"its clause asks for no more than these; try 'for rank from {rule.ranks[0]}'"
        reason = f"not proved for every rank: {why}"
        bounded = evolve(result, verdict=Verdict.BOUNDED, reason=reason, limits=limits)
        return self._further_failure() or bounded

    def _obstacle(self, proof: Result) -> str | None:
        from mlir_prove.checker.rules.every_rank.proof import obstacle

        options, solves = self.directives.options, self.rule.is_open
        if options.engine == "numpy":
            return "that needs the solver"
        types = self._at([0])[: None if solves else 1]
        found = (obstacle(at, options, proof.assumptions, solves=solves) for at in types)
        return next(filter(None, found), None)

    def _further_failure(self) -> Result | None:
        assert self.rule.ranks
        start, options = self.rule.ranks.stop, self.directives.options
        brief = evolve(options, timeout=options.timeout / _FURTHER_RANKS)
        # The reason already says if the source is not valid there.
        with contextlib.suppress(InputError):
            for instance in self._at(range(start, start + _FURTHER_RANKS * self.rule.is_open)):
                result = check_case(instance, brief)
                if result.verdict.is_failure:
                    return shown_at(instance, result)
                if result.verdict not in (Verdict.PROVED, Verdict.VACUOUS):
                    break
        return None


def _may_divide_badly(rule: Rule) -> bool:
    lets = [part.value for part in rule.source.parts if isinstance(part, Let)]
    return any(any(open_divisors(expression)) for expression in (*rule.conditions, *lets))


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
