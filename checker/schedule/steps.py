"""The steps of a check. Each takes the case and a budget, and gives evidence."""

import contextlib
from collections.abc import Iterator

from attrs import evolve

from mlir_prove.checker.proof import plan
from mlir_prove.checker.proof.attempt import Attempt
from mlir_prove.checker.proof.cuts import LayerDiffers
from mlir_prove.checker.proof.prover import Query
from mlir_prove.checker.schedule.case import Case
from mlir_prove.checker.schedule.evidence import (
    Evidence,
    NarrowedToNothing,
    NeverDefined,
    NoAttempt,
    OpenGoal,
    Proof,
    SourceDefined,
    UnmatchedLayer,
)
from mlir_prove.checker.search.definedness import is_defined_on_ones, is_ever_defined
from mlir_prove.checker.search.findings import SourceRan
from mlir_prove.checker.search.hints import hint, may_idle
from mlir_prove.semantics.budget import Budget, OverBudget
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.state.records import FACTS

FIRST_TESTS = 12
_MOST_HINTS = 4

# Proofs


def try_proof(
    case: Case, budget: Budget, modelling: Modelling, is_hasty: bool = False
) -> Iterator[Evidence]:
    """Runs both sides, and gives each goal a quick try."""
    try:
        attempt = _started(case, budget, modelling, is_hasty)
        attempt.prove(budget)
    except LayerDiffers:
        yield UnmatchedLayer()
        return
    except (Inexpressible, TooLarge) as obstacle:
        yield NoAttempt(str(obstacle))
        return
    case.attempts[modelling] = attempt
    if attempt.open_goals:
        yield OpenGoal(attempt.open_goals[0][0].why_open, case.is_general(modelling))


def _started(case: Case, budget: Budget, modelling: Modelling, is_hasty: bool = False) -> Attempt:
    attempt = Attempt(case.pair, modelling, case.solver, budget, is_hasty)
    is_stale = case.first is None or case.first.modelling.lenient > case.base.lenient
    if is_stale and not modelling.bound:
        case.first = attempt
    return attempt


def use_identities(case: Case, budget: Budget, attempt: Attempt) -> Iterator[Evidence]:
    attempt.use_identities(budget)
    yield from ()


def prove_harder(case: Case, budget: Budget, attempt: Attempt) -> Iterator[Evidence]:
    for query in attempt.prove_harder(budget):
        if query.precision.floats != "ordered" and not case.is_large:
            yield from _replayed_hint(case, budget.share(0.5), attempt, query)


def prove_briefly(case: Case, budget: Budget, attempt: Attempt) -> Iterator[Evidence]:
    """A small goal of scalar arithmetic takes the solver less time than the tests would."""
    yield from prove_harder(case, budget, attempt)


def state_proof(case: Case, budget: Budget, attempt: Attempt) -> Iterator[Evidence]:
    """Finds what an attempt with no open goal leans on, and whether it covers any input."""
    if any(not narrowing.is_limit for narrowing in attempt.narrowings):
        wider = _attempted(case, budget.share(0.3), evolve(attempt.modelling, lenient=False))
        attempt = wider if wider and not wider.open_goals else attempt
    limits, parts = [], [attempt]
    needs_aliasing = case.base.aliasing and not attempt.modelling.aliasing
    if needs_aliasing and not plan.aliasing_cannot_matter(attempt):
        limits.append("no aliasing among arguments")
    if attempt.relies_on_return:
        # What the source requires after a call says nothing of the inputs on which that exits.
        stopping = _attempted(case, budget.share(0.4), evolve(attempt.modelling, stops=True))
        if stopping:
            yield from _prove_or_refute(case, budget.share(0.6), stopping)
        if stopping and not stopping.open_goals:
            parts.append(stopping)
        else:
            limits.append("every call and print returns")
    used = {n for part in parts for n in part.narrowed_by(budget.share(0.3, 1.5))}
    limits += sorted(n.value.format(bound=attempt.modelling.bound) for n in used if n.is_limit)
    assumptions = sorted(n.value for n in used if not n.is_limit)
    has_poison, empty = True, []
    with contextlib.suppress(OverBudget, TooLarge, Inexpressible):
        empty = attempt.always_empty(budget.share(0.3))
        has_poison = attempt.yields_poison(budget.share(0.5, 1.5))
    assumptions += ["source-poison"] * has_poison + ["speculation"] * attempt.speculates
    assumptions += ["empty-results"] * bool(empty)
    notes = [f"the source is defined only where {name} is empty" for name in empty]
    is_defined = is_ever_defined(attempt.facts, case.solver, budget.share(0.3))
    if is_defined is not False:
        is_general = case.is_general(attempt.modelling)
        yield Proof(bool(is_defined), is_general, tuple(assumptions), tuple(limits), tuple(notes))
    elif not limits or case.is_general(attempt.modelling):
        yield from _never_defined(case, budget, attempt)


def _attempted(case: Case, budget: Budget, modelling: Modelling) -> Attempt | None:
    with contextlib.suppress(Inexpressible, TooLarge, OverBudget):
        attempt = Attempt(case.pair, modelling, case.solver, budget)
        attempt.prove(budget)
        return attempt
    return None


def _prove_or_refute(case: Case, budget: Budget, attempt: Attempt) -> Iterator[Evidence]:
    with contextlib.suppress(OverBudget):
        if attempt.open_goals:
            yield from look_for_counterexample(case, budget.share(0.5), attempt)
        yield from prove_harder(case, budget, attempt)


def accept_unchanged(case: Case, budget: Budget, is_defined: bool) -> Iterator[Evidence]:
    yield Proof(is_defined)


# Counterexamples


def test(case: Case, budget: Budget, runs: int) -> Iterator[Evidence]:
    yield from case.tester.test(runs, budget)


def glance(case: Case, budget: Budget, probes: bool) -> Iterator[Evidence]:
    yield from case.tester.glance(budget, probes, is_suspect=bool(case.found(UnmatchedLayer)))


def look_for_counterexample(case: Case, budget: Budget, *attempts: Attempt) -> Iterator[Evidence]:
    """Everyday inputs first: they make the better witness."""
    unusual = []
    for attempt in [attempt for attempt in attempts if not attempt.has_unmatched_layers]:
        queries = [query for _, query in attempt.open_goals[:_MOST_HINTS]]
        for query in (*attempt.sharper_queries[-1:], *queries):
            model = hint(attempt, query, budget.share(0.3), tiny=True)
            if model is None or model.has_poison:
                unusual.append((attempt, query))
            if model is not None:
                yield from case.tester.replay(model.without_poison(), budget.share(0.4))
    if case.options.engine != "smt":
        yield from case.tester.test(FIRST_TESTS, budget.share(0.4, 0.7))
    for attempt, query in unusual:
        yield from _replayed_hint(case, budget, attempt, query)


def _replayed_hint(
    case: Case, budget: Budget, attempt: Attempt, query: Query
) -> Iterator[Evidence]:
    if model := hint(attempt, query, budget.share(0.4)):
        yield from case.tester.replay(model, budget.share(0.5))
        if may_idle(model, query) and (busy := hint(attempt, query, budget.share(0.4), busy=True)):
            yield from case.tester.replay(busy, budget.share(0.5))


# Whether the source is ever defined


def run_source(case: Case, budget: Budget, modelling: Modelling) -> Iterator[Evidence]:
    with contextlib.suppress(Inexpressible, TooLarge):
        _started(case, budget, modelling)
    yield from ()


def solve_for_defined_input(case: Case, budget: Budget, attempt: Attempt) -> Iterator[Evidence]:
    is_defined = is_ever_defined(attempt.facts, case.solver, budget)
    if is_defined:
        yield SourceDefined()
    elif is_defined is False and case.is_general(attempt.modelling):
        yield from _never_defined(case, budget, attempt)


def run_on_ones(case: Case, budget: Budget, modelling: Modelling) -> Iterator[Evidence]:
    with contextlib.suppress(Inexpressible, TooLarge):
        if is_defined_on_ones(case.pair, modelling, case.solver, budget):
            yield SourceDefined()


def test_for_defined_input(case: Case, budget: Budget) -> Iterator[Evidence]:
    yield from case.tester.run_source(budget)
    if not case.tester.has_inputs and case.tester.exclusion and not case.found(SourceRan):
        yield from _never_defined(case, budget, None)


def _never_defined(case: Case, budget: Budget, attempt: Attempt | None) -> Iterator[Evidence]:
    if attempt and attempt.narrowings and attempt.modelling.lenient:
        yield NarrowedToNothing()
        return
    conditions = attempt.source.run.conditions if attempt else []
    calls = attempt.source.run.calls if attempt and attempt.relies_on_return else []
    may_exit = any(call.op.name == "func.call" for call in calls)
    if attempt and may_exit and case.options.engine != "smt":
        # What it does up to a call that exits must be kept all the same.
        if stopping := _attempted(case, budget.renewed(1), evolve(attempt.modelling, stops=True)):
            yield from _prove_or_refute(case, budget.renewed(2), stopping)
        yield from case.tester.test(FIRST_TESTS, budget.renewed(1))
    culprit = next((c for c in conditions if c.claim.is_constant and c.severity in FACTS), None)
    if culprit is None:
        yield from case.tester.run_source(budget.share(1, 0.3))
        culprit = case.tester.exclusion.condition if case.tester.exclusion else None
    reason = "the source is undefined on every input" + " where its calls return" * may_exit
    if culprit is not None:
        op = culprit.op
        reason += f"; on one, {culprit.failure} ('{op.name}', line {op.position.line})"
    yield NeverDefined(reason)
