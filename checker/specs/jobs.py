"""Checking each spec in a worker, so that one that hangs or crashes costs only itself."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from mlir_prove.checker.batch.checks import Settings, memory_cap
from mlir_prove.checker.batch.jobs import Allow, Job
from mlir_prove.checker.batch.pool import hard_limit, run_jobs
from mlir_prove.checker.flags import load_plugins
from mlir_prove.checker.results import Problem, Result, Verdict
from mlir_prove.checker.specs.checking import Outcome, outcome_of
from mlir_prove.checker.specs.request import (
    SUGGESTION_TIMEOUTS,
    Finding,
    Request,
    checked,
    searched,
)
from mlir_prove.checker.specs.spec import Spec

_LOADING_SECONDS = 5


@frozen
class SpecCheck(Job):
    spec: Spec
    settings: Settings

    def run(self, allow: Allow) -> Sequence[object]:
        allow(_seconds_for(self.spec, self.spec.most_checks))
        load_plugins(self.settings.options.plugins)
        cache, at = self.settings.cache, self.spec.position
        subject = "spec", at.source.name, self.spec.basis, at.line, at.column
        if kept := cache and cache.result_for(subject):
            return [outcome_of(self.spec, kept)]
        with memory_cap(self.settings.memory):
            found = checked(self.spec)
        if cache and isinstance(found, Outcome):
            cache.keep(subject, found.result, at.source.text)
        return [found]

    def lost(self, reason: str) -> Outcome:
        unknown = outcome_of(self.spec, Result(verdict=Verdict.UNKNOWN, reason=reason))
        return evolve(unknown, is_as_expected=False)


@frozen
class Search(Job):
    """A job of its own, so that losing it does not lose the counterexample."""

    spec: Spec
    refuted: Outcome
    settings: Settings

    def run(self, allow: Allow) -> Sequence[object]:
        allow(_seconds_for(self.spec, SUGGESTION_TIMEOUTS + 4 * self.spec.most_checks + 3))
        load_plugins(self.settings.options.plugins)
        with memory_cap(self.settings.memory):
            return [searched(self.spec, self.refuted)]

    def lost(self, reason: str) -> Outcome:
        return evolve(self.refuted, was_searched=True, interruption=reason)


def _seconds_for(spec: Spec, checks: int) -> float:
    return hard_limit(spec.directives.options.timeout) * checks + _LOADING_SECONDS


def run_specs(
    entries: Sequence[Spec | Problem],
    request: Request,
    settings: Settings,
    run: Callable[[Sequence[Job]], list[list[Any]]] = run_jobs,
) -> list[Finding]:
    """What each of `entries` comes to, in order. They are `request.specs()`, or a share of them.

    `run` gives the findings of each job, and none for one that was interrupted.
    """
    specs = {n: entry for n, entry in enumerate(entries) if not isinstance(entry, Problem)}
    found: dict[int, Finding] = {n: e for n, e in enumerate(entries) if isinstance(e, Problem)}

    def record(jobs: Mapping[int, Job]) -> None:
        groups = run(list(jobs.values())) if jobs else []
        found.update((n, group[0]) for n, group in zip(jobs, groups, strict=True) if group)

    record({n: SpecCheck(spec, settings) for n, spec in specs.items()})
    found |= {n: request.judged(specs[n], found[n]) for n in specs if n in found}
    if len(found) == len(entries):
        record(
            {n: Search(specs[n], f, settings) for n, f in found.items() if request.wants_search(f)}
        )
    return [found[n] for n in sorted(found)]
