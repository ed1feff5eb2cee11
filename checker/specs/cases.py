"""A spec that stands for many rewrites: checking each, and one verdict from them all."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from attrs import evolve

from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.rules.expressions import Expression, apply, number
from mlir_prove.checker.rules.rewrite import Rewrite
from mlir_prove.checker.rules.scope import bits_of
from mlir_prove.checker.specs.pairs import check_module, program_named
from mlir_prove.ir.errors import InputError, InvalidIR
from mlir_prove.ir.syntax import print_op
from mlir_prove.ir.verifier import verify

# Up to this width the solver does as well without help.
_WIDEST_UNSPLIT = 16


class Case(Protocol):
    """Its text says which one it is, and is empty if there is no other."""

    @property
    def conditions(self) -> Sequence[Expression]: ...

    def rewrite(self, *, with_target: bool = True) -> Rewrite: ...


def check_case(case: Case, options: Options) -> Result:
    try:
        try:
            rewrite = case.rewrite()
        except InvalidIR as fault:
            verify(case.rewrite(with_target=False).module)
            return Result(verdict=Verdict.INVALID, reason=str(fault))
        if parts := _by_powers(rewrite, case.conditions):
            return _check_parts(parts, options)
        return check_module(rewrite.module, options)
    except InputError as error:
        raise type(error)(naming(case, error.message), error.position) from None


def _by_powers(rewrite: Rewrite, conditions: Sequence[Expression]) -> list[Rewrite]:
    """One rewrite for each value of a wide parameter that must be a power of two."""
    pending = [rewrite.scope.condition(condition) for condition in conditions]
    for condition in pending:
        if condition.operator == "and":
            pending += condition.operands
        elif condition.operator == "power_of_two":
            (read,) = condition.operands
            value = read.operands[0] if read.operator == "unsigned" else read
            type = rewrite.scope.parameters.get(str(value.datum))
            if value.operator == "value" and type and bits_of(type) > _WIDEST_UNSPLIT:
                is_signless = getattr(type, "signedness", "") != "u"
                top = 1 << bits_of(type) - 1
                powers = [*[1 << n for n in range(bits_of(type) - 1)], -top if is_signless else top]
                equations = [apply("==", value, number(power)) for power in powers]
                return [rewrite.assuming([evolve(e, offset=read.offset)]) for e in equations]
    return []


def _check_parts(parts: Sequence[Rewrite], options: Options) -> Result:
    results = []
    for part in parts:
        result = check_module(part.module, options)
        if result.verdict not in (Verdict.PROVED, Verdict.VACUOUS):
            return result if result.verdict.is_failure else _open(result)
        results.append(result)
    proofs = [result for result in results if result.verdict is Verdict.PROVED]
    return merged(proofs) if proofs else results[0]


def _open(result: Result) -> Result:
    """The other parts were not checked, so even a bounded proof covers too little."""
    if result.verdict is not Verdict.BOUNDED:
        return result
    return evolve(result, limits=(*result.limits, "some powers of two"))


def merged(results: Sequence[Result]) -> Result:
    """The weakest of some verdicts, none of them a failure, with all that any of them names."""
    worst = min(results, key=lambda result: result.verdict.strength)
    limits = [limit for r in results if r.verdict is Verdict.BOUNDED for limit in r.limits]
    return Result(
        verdict=worst.verdict,
        reason=worst.reason,
        assumptions=_once(name for result in results for name in result.assumptions),
        limits=_once([*worst.limits, *limits]),
        notes=_once(note for result in results for note in result.notes),
    )


def combined(checked: Sequence[tuple[Case, Result]]) -> Result:
    """Cases that never apply do not count, unless all are so."""
    applied = [(case, result) for case, result in checked if result.verdict is not Verdict.VACUOUS]
    if not applied:
        return checked[-1][1]
    weakest, worst = min(applied, key=lambda pair: pair[1].verdict.strength)
    result = merged([result for _, result in applied])
    return evolve(result, reason=worst.reason and naming(weakest, worst.reason))


def is_final(result: Result) -> bool:
    """Whether no other case can change the verdict."""
    return result.verdict.is_failure or result.verdict is Verdict.UNSUPPORTED


def naming(case: Case, message: str) -> str:
    return f"{message} ({case})" if str(case) else message


def shown_at(case: Case, result: Result) -> Result:
    """The result of one case, with that case as MLIR if it can be printed."""
    result = evolve(result, reason=naming(case, result.reason or result.verdict))
    if result.verdict is Verdict.UNSUPPORTED:
        return result
    try:
        module = case.rewrite().module
    except InvalidIR:
        return result
    source, target = (print_op(program_named(name, module).written) for name in ("src", "tgt"))
    return evolve(result, ir_before=source, ir_after=target.replace("@tgt", "@src", 1))


def _once(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
