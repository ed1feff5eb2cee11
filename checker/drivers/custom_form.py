"""Showing IR as people write it. Checks read the generic form, which every dialect shares."""

import contextlib
from collections.abc import Sequence

from attrs import evolve, frozen

from mlir_prove.checker.batch.jobs import Allow, Job, RunsJobs
from mlir_prove.checker.drivers.blame import first_guilty_only
from mlir_prove.checker.drivers.comparisons import PARSE
from mlir_prove.checker.drivers.tool import ToolFailure
from mlir_prove.checker.drivers.trace import Trace, patience
from mlir_prove.checker.modules import Text
from mlir_prove.checker.results import Result


def custom_form(text: str, trace: Trace) -> str:
    """As the first of the trace's tools that can read `text` prints it, or else as it is."""
    for stage in trace.stages:
        with contextlib.suppress(ToolFailure):
            return stage.tool.run(stage.without_passes(), text).rstrip("\n") + "\n"
    return text


def with_guilty_ir(
    runner: RunsJobs, traces: Sequence[Trace], groups: Sequence[Sequence[object]]
) -> list[object]:
    """All findings, in which each function's first failure has the IR around it in custom form."""
    findings: list[object] = []
    jobs = {}
    for trace, group in zip(traces, groups, strict=True):
        for found in first_guilty_only(group):
            if isinstance(found, Result) and found.ir_before is not None:
                jobs[len(findings)] = _Retelling(trace, found)
            findings.append(found)
    if jobs and not runner.is_interrupted:
        for (place, job), told in zip(jobs.items(), runner.run([*jobs.values()]), strict=True):
            findings[place] = job.outcome(told)
    return findings


@frozen
class _Retelling(Job):
    """Checks the custom form too, so that a counterexample quotes its names and lines."""

    trace: Trace
    result: Result

    def run(self, allow: Allow) -> Sequence[object]:
        trace, result = self.trace, self.result
        assert result.ir_before and result.ir_after and result.pass_name and result.steps
        allow(sum(map(patience, trace.stages)))
        before, after = (
            Text(
                custom_form(text, trace),
                f"{trace.chunk.name} <{side} {result.pass_name.strip('<>')}>",
            )
            for side, text in (("before", result.ir_before), ("after", result.ir_after))
        )
        if result.pass_name == PARSE:
            # Here the tool's reading is on trial, so it does not get to print its input.
            is_source = result.ir_before == trace.chunk.text
            before = trace.chunk if is_source else evolve(before, text=result.ir_before)
        again = trace.comparison(before, after, result.pass_name, result.steps)
        shown = evolve(result, ir_before=before.text, ir_after=after.text)
        return [shown, evolve(again, only=frozenset([result.function]))]

    def lost(self, reason: str) -> Result:
        return self.result

    def outcome(self, findings: Sequence[object]) -> Result:
        """The verdict stands whatever becomes of the second check."""
        results = [found for found in findings if isinstance(found, Result)]
        same = [found for found in results if found.verdict is self.result.verdict]
        first, told = self.result, same[-1] if same else self.result
        return evolve(
            told, seconds=first.seconds, unchanged=first.unchanged, advisory=first.advisory
        )
