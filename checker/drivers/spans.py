"""Where a whole pipeline has no verdict, checking the longest span of its passes end to end."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import evolve

from mlir_prove.checker.batch.jobs import RunsJobs
from mlir_prove.checker.drivers.comparisons import PIPELINE, SPAN, PassComparison
from mlir_prove.checker.drivers.trace import Snapshot, Trace
from mlir_prove.checker.results import Result, Verdict


def add_spans(runner: RunsJobs, traces: Sequence[Trace], groups: Sequence[list[object]]) -> None:
    """Adds to the findings of each trace, which must hold its snapshots."""
    wanted = [
        (group, comparison)
        for trace, group in zip(traces, groups, strict=True)
        for comparison in _comparisons(trace, group)
    ]
    if not wanted or runner.is_interrupted:
        return
    for (group, _), found in zip(wanted, runner.run([job for _, job in wanted]), strict=True):
        wrong = {r.function for r in group if isinstance(r, Result) and r.verdict.is_failure}
        # The whole pipeline is already judged as unchecked, so only news of wrong code counts.
        group += [
            evolve(result, advisory=not result.verdict.is_failure or result.function in wrong)
            for result in found
            if isinstance(result, Result)
        ]


def _comparisons(trace: Trace, findings: Sequence[object]) -> Iterator[PassComparison]:
    texts = {found.step: found.text for found in findings if isinstance(found, Snapshot)}
    results = [found for found in findings if isinstance(found, Result)]
    passes: dict[str, dict[int, Result]] = defaultdict(dict)
    for result in results:
        if result.steps and 0 < result.steps[0] == result.steps[1]:
            passes[result.function][result.steps[0]] = result
    functions = defaultdict(set)
    for whole in results:
        if whole.pass_name == PIPELINE and whole.verdict in (Verdict.UNSUPPORTED, Verdict.UNKNOWN):
            span = longest_span(passes[whole.function])
            if span and span != whole.steps:
                functions[span].add(whole.function)
    for (first, last), names in sorted(functions.items()):
        ends = texts[first - 1], texts[last]
        yield evolve(trace.comparison(*ends, SPAN, (first, last)), only=frozenset(names))


def longest_span(passes: dict[int, Result]) -> tuple[int, int] | None:
    """The first and last of the most passes in a row that are supported, if they are several."""
    supported = sorted(n for n, r in passes.items() if r.verdict is not Verdict.UNSUPPORTED)
    spans = []
    for _, numbered in groupby(enumerate(supported), lambda pair: pair[1] - pair[0]):
        run = [step for _, step in numbered]
        changing = [step for step in run if not passes[step].unchanged]
        # A pass with no answer at either end would only cost the span its own.
        answered = [step for step in changing if passes[step].verdict is not Verdict.UNKNOWN]
        if answered:
            first = max([step + 1 for step in changing if step < answered[0]], default=run[0])
            last = min([step - 1 for step in changing if step > answered[-1]], default=run[-1])
            if first < last:
                spans.append((first, last))
    return max(spans, key=lambda span: span[1] - span[0], default=None)
