"""Checking one spec in a worker, so that one that hangs or crashes costs only itself."""

from collections.abc import Sequence

from attrs import evolve, frozen

from mlir_prove.checker.batch.checks import Settings, memory_cap
from mlir_prove.checker.batch.jobs import Allow, Job
from mlir_prove.checker.batch.pool import hard_limit
from mlir_prove.checker.flags import load_plugins
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.specs.checking import Outcome, outcome_of
from mlir_prove.checker.specs.request import SUGGESTION_TIMEOUTS, Request
from mlir_prove.checker.specs.spec import Spec

_LOADING_SECONDS = 5


@frozen
class SpecCheck(Job):
    spec: Spec
    request: Request
    settings: Settings

    def run(self, allow: Allow) -> Sequence[object]:
        allow(self._most_seconds)
        load_plugins(self.settings.options.plugins)
        cache, at = self.settings.cache, self.spec.position
        # A verdict may quote lines, and a rule uses the aliases of its file.
        subject = "spec", at.source.name, at.source.text, at.line, at.column
        kept = cache.result_for(subject) if cache else None
        with memory_cap(self.settings.memory):
            found = self.request.finding(self.spec, kept)
        if cache and not kept and isinstance(found, Outcome):
            cache.keep(subject, found.result, at.source.text)
        return [found]

    def lost(self, reason: str) -> Outcome:
        unknown = outcome_of(self.spec, Result(verdict=Verdict.UNKNOWN, reason=reason))
        return evolve(unknown, is_as_expected=False)

    @property
    def _most_seconds(self) -> float:
        checks = self.spec.instance_count
        checks += (SUGGESTION_TIMEOUTS + 2 * checks + 3) * self.request.suggests
        return hard_limit(self.spec.directives.options.timeout) * checks + _LOADING_SECONDS
