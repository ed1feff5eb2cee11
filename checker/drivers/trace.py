"""The jobs that follow one input through a compiler's passes."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from attrs import evolve, frozen

from mlir_prove.checker.batch.checks import Comparison, Settings
from mlir_prove.checker.batch.jobs import Allow, Job
from mlir_prove.checker.drivers.kinds import atomic_kinds_of
from mlir_prove.checker.drivers.passes import Invocation
from mlir_prove.checker.drivers.tool import Tool, ToolFailure
from mlir_prove.checker.modules import NothingToCheck, Text, unsupported_in
from mlir_prove.checker.results import Problem, Result, Verdict
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.syntax.old_spellings import NUMBERED_KINDS
from mlir_prove.ir.verifier import verify

PARSE = "<parse>"
PIPELINE = "<pipeline>"

_FUNCTION = re.compile(
    r'^(?:(?!//).)*?(?:\bfunc\b[\w ]*@(?:"([^"\n]*)"|([\w$.-]+))|\bsym_name = "([^"\n]*)")'
)


@frozen
class PassComparison(Comparison):
    """Results point at `origin`, the text that the user wrote."""

    origin: Text
    pass_name: str

    def labels(self) -> list[Result]:
        labels = super().labels()
        if self.pass_name != PARSE:
            return labels
        # The tool's print stands in for what we cannot read, and the passes report on that.
        tasks = self.tasks()
        return [label for label in labels if not unsupported_in(tasks[label.function])]

    def unreadable(self, error: InputError) -> list[object]:
        is_original = error.position.source.name == self.origin.name
        if isinstance(error, NothingToCheck) or is_original:
            return []
        message = f"cannot read what the compiler printed: {error}"
        return [Problem(self.origin.name, message, self.origin.first_line)]

    def presented(self, result: Result) -> Result:
        name, failed = self.origin.name, result.verdict.is_failure
        lines = _function_lines(self.origin)
        return evolve(
            result,
            before=name,
            after=name,
            line=lines.get(result.function.rpartition("::")[2], self.origin.first_line),
            pass_name=self.pass_name,
            ir_before=self.before.text if failed else None,
            ir_after=self.after.text if failed else None,
        )


@lru_cache(maxsize=2)
def _function_lines(origin: Text) -> dict[str, int]:
    """Found without parsing, since the text may be in a syntax that only the tool knows."""
    lines: dict[str, int] = {}
    for number, line in enumerate(origin.text.split("\n"), origin.first_line):
        if found := _FUNCTION.match(line):
            lines.setdefault(found[1] or found[2] or found[3], number)
    return lines


@frozen
class Trace(Job):
    """Each stage reads what the one before it printed. Those of `setup` are run but not checked."""

    chunk: Text
    stages: tuple[Invocation, ...]
    settings: Settings
    setup: tuple[Invocation, ...] = ()

    def run(self, allow: Allow) -> Sequence[object]:
        snapshots: list[tuple[str, Text]] = []
        problems = []
        try:
            for snapshot in self._snapshots(allow):
                snapshots.append(snapshot)
        except ToolFailure as failure:
            problems.append(self._problem(failure, was_read=len(snapshots) > 1))
        allow(self.stages[0].tool.seconds)
        comparisons = [
            PassComparison(before, after, self.settings, self.chunk, name)
            for (_, before), (name, after) in pairwise(snapshots)
        ]
        if sum(comparison.pass_name != PARSE for comparison in comparisons) > 1:
            # Each pass may refine its input while the whole does not.
            ends = snapshots[1][1], snapshots[-1][1]
            comparisons.append(PassComparison(*ends, self.settings, self.chunk, PIPELINE))
        return [*comparisons, *problems]

    def lost(self, reason: str) -> Result:
        name, line = self.chunk.name, self.chunk.first_line
        return Result(verdict=Verdict.UNKNOWN, reason=reason, before=name, after=name, line=line)

    def _snapshots(self, allow: Allow) -> Iterator[tuple[str, Text]]:
        """The input, and then the IR after each step, with the step's name."""
        # The padding makes the tool's messages name the right lines.
        text = "\n" * (self.chunk.first_line - 1) + self.chunk.text
        latest = origin = _as_read_by((*self.setup, *self.stages)[0].tool, self.chunk)
        for stage in self.setup:
            allow(_patience(stage))
            steps = stage.steps(text)
            text = stage.tool.generic(steps[-1].flags if steps else stage.without_passes(), text)
            latest = _as_read_by(stage.tool, Text(text, f"{self.chunk.name} <input>"))
        yield "", latest
        for stage in self.stages:
            allow(_patience(stage))
            runs = [(step.name, step.flags) for step in stage.steps(text)]
            for name, flags in [(PARSE, stage.without_passes()), *runs]:
                allow(_patience(stage))
                try:
                    printed = stage.tool.generic(flags, text)
                except ToolFailure as failure:
                    raise ToolFailure(f"at {name}, {failure}", crashed=failure.crashed) from None
                if printed != latest.text or latest is origin:
                    title = f"{self.chunk.name} <after {name.strip('<>')}>"
                    latest = _as_read_by(stage.tool, Text(printed, title))
                elif name == PARSE and stage is not self.stages[0]:
                    continue
                yield name, latest
            text = latest.text

    def _problem(self, failure: ToolFailure, was_read: bool) -> Problem:
        if not was_read and not failure.crashed:
            try:
                verify(self.chunk.parsed())
            except InputError as error:
                # Two readers agree, so the input is at fault and not the compiler.
                return Problem.of(error)
        message = str(failure)
        if not self.setup and (len(self.stages) == 1 or not was_read):
            message = message.replace("<stdin>", self.chunk.name)
        return Problem(self.chunk.name, message, self.chunk.first_line, is_compiler_failure=True)


def _as_read_by(tool: Tool, text: Text) -> Text:
    if not any(f'"{name}"' in text.text for name in NUMBERED_KINDS):
        return text
    return evolve(text, atomic_kinds=atomic_kinds_of(tool))


def _patience(stage: Invocation) -> float:
    """Longer than the few runs of one step can take, so that a hang is the tool's to answer for."""
    return 5 * stage.tool.seconds + 10
