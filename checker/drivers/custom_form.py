"""Showing IR as people write it. Checks read the generic form, which every dialect shares."""

import contextlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import cast

from attrs import evolve, frozen

from mlir_prove.checker.batch.jobs import Allow, Job, RunsJobs
from mlir_prove.checker.drivers.blame import first_guilty_only
from mlir_prove.checker.drivers.comparisons import PARSE
from mlir_prove.checker.drivers.excerpts import Excerpts, moved_into
from mlir_prove.checker.drivers.tool import ToolFailure
from mlir_prove.checker.drivers.trace import Trace, has_numbered_kinds, patience
from mlir_prove.checker.modules import Text
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.ir.syntax.blobs import unabridged

# Of the failures of one pass, so many show the whole module.
_WHOLE_MODULES = 3


def custom_form(text: str, trace: Trace) -> str:
    """As the first of the trace's tools that can read `text` prints it, or else as it is."""
    for stage in trace.stages:
        with contextlib.suppress(ToolFailure):
            return stage.tool.run(stage.without_passes(), text).rstrip("\n") + "\n"
    return unabridged(text)


def with_guilty_ir(
    runner: RunsJobs, traces: Sequence[Trace], groups: Sequence[Sequence[object]]
) -> list[object]:
    """All findings, in which each function's first failure has the IR around it in custom form."""
    findings: list[object] = []
    jobs: list[tuple[list[int], Job]] = []
    for trace, group in zip(traces, groups, strict=True):
        failures: dict[object, dict[int, Result]] = defaultdict(dict)
        for found in first_guilty_only(group):
            if isinstance(found, Result) and found.ir_before is not None:
                failures[found.steps, found.pass_name][len(findings)] = found
            findings.append(found)
        for of_pass in failures.values():
            places, results = list(of_pass), tuple(of_pass.values())
            jobs += [([at], _Retelling(trace, of_pass[at])) for at in places[:_WHOLE_MODULES]]
            if rest := places[_WHOLE_MODULES:]:
                jobs.append((rest, _Excerpting(trace, results[_WHOLE_MODULES:])))
    if jobs and not runner.is_interrupted:
        for (places, _), told in zip(jobs, runner.run([job for _, job in jobs]), strict=True):
            latest = {(r.function, r.verdict): r for r in told if isinstance(r, Result)}
            for at in places:
                findings[at] = _retold(cast(Result, findings[at]), latest)
    whole = cache(lambda text: text and unabridged(text))
    return [
        evolve(found, ir_before=whole(found.ir_before), ir_after=whole(found.ir_after))
        if isinstance(found, Result) and found.ir_before
        else found
        for found in findings
    ]


def _retold(first: Result, latest: Mapping[tuple[str, Verdict], Result]) -> Result:
    """The verdict stands whatever becomes of the second check."""
    told = latest.get((first.function, first.verdict), first)
    kept = "line", "seconds", "unchanged", "advisory"
    return evolve(told, **{name: getattr(first, name) for name in kept})


def _again(trace: Trace, result: Result, before: Text, after: Text) -> list[object]:
    """The result with these texts, and a job that checks them, so as to quote their lines."""
    assert result.pass_name and result.steps
    again = trace.comparison(before, after, result.pass_name, result.steps)
    shown = evolve(result, ir_before=before.text, ir_after=after.text)
    return [shown, evolve(again, only=frozenset([result.function]))]


def _named(trace: Trace, result: Result, texts: Iterable[str]) -> list[Text]:
    step = (result.pass_name or "").strip("<>")
    sides = zip(("before", "after"), texts, strict=True)
    return [Text(text, f"{trace.chunk.name} <{side} {step}>") for side, text in sides]


@frozen
class _Retelling(Job):
    """Shows one failure in the whole module, as the tool prints it."""

    trace: Trace
    result: Result

    def run(self, allow: Allow) -> Sequence[object]:
        trace, result = self.trace, self.result
        assert result.ir_before and result.ir_after
        allow(sum(map(patience, trace.stages)))
        texts = [custom_form(text, trace) for text in (result.ir_before, result.ir_after)]
        before, after = _named(trace, result, texts)
        if result.pass_name == PARSE:
            # Here the tool's reading is on trial, so it does not get to print its input.
            is_source = result.ir_before == trace.chunk.text
            before = trace.chunk if is_source else evolve(before, text=result.ir_before)
        return _again(trace, result, before, after)

    def lost(self, reason: str) -> Result:
        return self.result


@frozen
class _Excerpting(Job):
    """Shows failures of one pass, each in a module that has only what its function uses."""

    trace: Trace
    results: tuple[Result, ...]

    def run(self, allow: Allow) -> Sequence[object]:
        trace, first = self.trace, self.results[0]
        assert first.ir_before and first.ir_after
        allow(sum(map(patience, trace.stages)))
        # Only the tool knows how it numbers the kinds of an atomic op.
        texts = [
            custom_form(text, trace) if has_numbered_kinds(text) else text
            for text in (first.ir_before, first.ir_after)
        ]
        excerpts = Excerpts(*_named(trace, first, texts))
        # With the whole input, the job for each function would be as large as that.
        bare, found = evolve(trace, chunk=evolve(trace.chunk, text="")), list[object]()
        for result in self.results:
            if sides := excerpts.of(result.function):
                moved = moved_into(sides, result)
                found += [moved] if moved else _again(bare, result, *[side.text for side in sides])
        return found

    def lost(self, reason: str) -> None:
        return None
