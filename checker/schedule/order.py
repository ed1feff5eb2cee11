"""Which steps are worth taking, given the evidence, and in what order."""

from collections.abc import Callable, Hashable, Iterator

from attrs import evolve, field, frozen

from mlir_prove.checker.proof import plan
from mlir_prove.checker.proof.attempt import Attempt
from mlir_prove.checker.schedule import steps
from mlir_prove.checker.schedule.case import Case
from mlir_prove.checker.schedule.evidence import (
    Evidence,
    NeverDefined,
    Proof,
    SourceDefined,
    UnmatchedLayer,
    applicable_proofs,
)
from mlir_prove.checker.search.findings import Agreement, Difference, OpaqueDifference, SourceRan
from mlir_prove.semantics.state.modelling import Modelling

_ENOUGH_TESTS = 36
_MOST_TESTS = 144
# Running a pair of so many ops is given twice what a tiny pair is.
_MANY_OPS = 150
_SMALL = 1.3
_LARGE = 4


@frozen
class Step:
    """`seconds` is its budget in the first round. One that `is_brief` never gets a second."""

    action: Callable[..., Iterator[Evidence]]
    arguments: tuple[Hashable, ...]
    seconds: float = field(eq=False)
    is_brief: bool = field(default=False, eq=False)


def schedule(case: Case) -> Iterator[Step]:
    """Empty once nothing could change the verdict."""
    engine, proofs = case.options.engine, applicable_proofs(case.evidence)
    if differences := case.found(Difference):
        if all(difference.valuation.has_poison for difference in differences):
            yield Step(steps.test, (_ENOUGH_TESTS,), 0.5, is_brief=True)
        return
    if case.found(OpaqueDifference):
        # No proof can hold, but another input may refute.
        yield Step(steps.test, (_ENOUGH_TESTS,), 0.3, is_brief=True)
        return
    if case.found(NeverDefined) or any(not proof.limits for proof in proofs):
        return
    if case.found(Proof) and not proofs:
        yield from _definedness_on_ones(case)
        yield Step(steps.test_for_defined_input, (), 2)
    if engine != "numpy" and case.pair.is_unchanged:
        yield from _definedness_on_ones(case)
    is_settled = case.pair.is_unchanged and case.found(SourceDefined) and engine != "numpy"
    if (engine == "numpy" or case.pair.is_unchanged) and not is_settled:
        if case.first is None or case.first.modelling.lenient > case.base.lenient:
            for modelling in plan.complete(case.pair, case.base):
                yield Step(steps.run_source, (modelling,), _size(case))
        yield from _definedness(case)
    if engine != "numpy" and case.pair.is_unchanged:
        yield Step(steps.accept_unchanged, (bool(case.found(SourceDefined)),), 0)
        return
    if engine != "numpy":
        yield from _proofs(case)
    if engine != "smt":
        yield Step(steps.test, (_ENOUGH_TESTS,), 0.6 if proofs else 1.5, is_brief=bool(proofs))
        yield Step(steps.test, (_MOST_TESTS,), 0.6, is_brief=True)
    if not any(isinstance(piece, Agreement | SourceDefined | SourceRan) for piece in case.evidence):
        yield Step(steps.test_for_defined_input, (), 2)


def _size(case: Case) -> float:
    return 1 + (len(case.pair.source.operations) + len(case.pair.target.operations)) / _MANY_OPS


def _definedness(case: Case) -> Iterator[Step]:
    if case.first and not case.found(SourceDefined):
        yield Step(steps.solve_for_defined_input, (case.first,), 0.5 * _size(case))


def _definedness_on_ones(case: Case) -> Iterator[Step]:
    """What a source requires of buffers that may overlap is seldom in closed form."""
    if _size(case) > _LARGE and not case.found(SourceDefined):
        yield Step(steps.run_on_ones, (evolve(case.base, aliasing=False),), _size(case))


def _proofs(case: Case) -> Iterator[Step]:
    base, size = case.base, _size(case)
    for modelling, attempt in case.attempts.items():
        if not attempt.open_goals and modelling.lenient == base.lenient:
            yield Step(steps.state_proof, (attempt,), 3 * size)
    proofs = case.found(Proof)
    if any(proof.is_general for proof in proofs):
        return
    # Tiling buffers that may overlap seldom keeps their contents, so a proof is unlikely.
    is_unlikely = base.aliasing and case.pair.schedules_linalg
    for step in _general_then_restricted(case, bool(proofs), size * (0.5 if is_unlikely else 1)):
        yield evolve(step, is_brief=step.is_brief or (is_unlikely and bool(proofs)))


def _general_then_restricted(case: Case, has_proof: bool, size: float) -> Iterator[Step]:
    pair, base = case.pair, case.base
    general = plan.complete(pair, base)
    may_test = case.options.engine != "smt"
    yield Step(steps.try_proof, (general[0], may_test), size)
    if may_test and ((probes := case.is_worth_probing) or _size(case) > _SMALL):
        # Each further attempt at a proof costs more than a few runs do.
        yield Step(steps.glance, (probes,), 2 if probes else 0.7 * _size(case), is_brief=True)
    yield from _tries(general[0 if case.found(UnmatchedLayer) else 1 :], size)
    if (failed := _open(case, general)) and failed[0].source.run.choices:
        others = [evolve(failed[0].modelling, choices=choices) for choices in plan.OTHER_CHOICES]
        yield from _tries(others, 0.4 * size)
        failed += _open(case, others)
    if failed:
        yield from _tries(others := plan.with_departures(failed[0]), size)
        failed += _open(case, others)
    separate = plan.without_aliasing(pair, base)
    if not has_proof:
        yield from _tries(separate, _size(case))
    yield from _definedness(case)
    apart = _open(case, separate)
    search = Step(steps.look_for_counterexample, (*apart[:1], *failed[:2]), 2)
    if not case.is_large:
        yield search
    candidates = [*failed, *([] if has_proof else apart)]
    candidates.sort(key=lambda attempt: (attempt.modelling.flat, len(attempt.open_goals)))
    for attempt in candidates[:1]:
        yield Step(steps.use_identities, (attempt,), 2 * size)
        yield Step(steps.prove_briefly, (attempt,), 0.06, is_brief=True)
    if not (has_proof or case.is_large or case.options.engine == "smt"):
        yield Step(steps.test, (_MOST_TESTS,), 0.6, is_brief=True)
    for attempt in candidates:
        yield Step(steps.prove_harder, (attempt,), 1.5 * size / len(candidates) ** 0.5)
    if case.is_large:
        yield search
    for modelling in [] if has_proof else plan.with_bounded_loops(pair, base):
        yield from _tries([modelling], 1.5 * _size(case))
        for attempt in _open(case, [modelling]):
            yield Step(steps.look_for_counterexample, (attempt,), 1)
            yield Step(steps.prove_harder, (attempt,), 0.7)


def _tries(modellings: list[Modelling], seconds: float) -> Iterator[Step]:
    for modelling in modellings:
        yield Step(steps.try_proof, (modelling,), seconds / (1 + (modelling.unroll > 1)))


def _open(case: Case, modellings: list[Modelling]) -> list[Attempt]:
    attempts = [case.attempts[m] for m in modellings if m in case.attempts]
    return [attempt for attempt in attempts if attempt.open_goals]
