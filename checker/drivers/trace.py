"""The job that follows one input through a compiler's passes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import evolve, frozen

from mlir_prove.checker.batch.checks import Settings
from mlir_prove.checker.batch.jobs import Allow, Job
from mlir_prove.checker.drivers.comparisons import PARSE, PIPELINE, PassComparison
from mlir_prove.checker.drivers.kinds import atomic_kinds_of
from mlir_prove.checker.drivers.passes import Invocation
from mlir_prove.checker.drivers.tool import Tool, ToolFailure
from mlir_prove.checker.modules import Text
from mlir_prove.checker.results import Problem, Result, Verdict
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.syntax.old_spellings import NUMBERED_KINDS
from mlir_prove.ir.verifier import verify

_PRIVATE = re.compile(r'\bsym_name = "([^"\n]*)", sym_visibility = "(?:private|nested)"')


@frozen
class Snapshot:
    """The IR after the pass `name`. Step 0 is the tool's first print."""

    step: int
    name: str
    text: Text


@frozen
class Trace(Job):
    """Each stage reads what the one before it printed. Those of `setup` are run but not checked.

    `required` is the test's own `--require`. If it `keeps_snapshots`, they are among its findings.
    """

    chunk: Text
    stages: tuple[Invocation, ...]
    settings: Settings
    setup: tuple[Invocation, ...] = ()
    required: Verdict | None = None
    keeps_snapshots: bool = False

    def run(self, allow: Allow) -> Sequence[object]:
        snapshots: list[Snapshot] = []
        problems = []
        try:
            for step, (name, text) in enumerate(self._snapshots(allow), -1):
                snapshots.append(Snapshot(step, name, text))
        except ToolFailure as failure:
            problems.append(self._problem(failure, was_read=len(snapshots) > 1))
        allow(self.stages[0].tool.seconds)
        comparisons = [
            self.comparison(before.text, after.text, after.name, (after.step, after.step))
            for before, after in pairwise(snapshots)
        ]
        if sum(comparison.pass_name != PARSE for comparison in comparisons) > 1:
            comparisons.append(self._whole(snapshots[1:]))
        return [*comparisons, *problems, *(snapshots[1:] if self.keeps_snapshots else ())]

    def comparison(
        self, before: Text, after: Text, name: str, steps: tuple[int, int]
    ) -> PassComparison:
        return PassComparison(before, after, self.settings, self.chunk, name, steps, self.required)

    def _whole(self, snapshots: Sequence[Snapshot]) -> PassComparison:
        """Each pass may refine its input while the whole does not."""
        first, last = snapshots[0], snapshots[-1]
        whole = self.comparison(first.text, last.text, PIPELINE, (1, last.step))
        # Once a pass has made a function private, those that follow may specialise or remove it.
        private = [Counter(_PRIVATE.findall(snapshot.text.text)) for snapshot in snapshots[:-1]]
        hidden = frozenset(name for later in private[1:] for name in later - private[0])
        return evolve(whole, without=hidden)

    def lost(self, reason: str) -> Result:
        name, line = self.chunk.name, self.chunk.first_line
        unknown = Result(verdict=Verdict.UNKNOWN, reason=reason, required=self.required)
        return evolve(unknown, before=name, after=name, line=line)

    def _snapshots(self, allow: Allow) -> Iterator[tuple[str, Text]]:
        """The input, and then the IR after each step, with the step's name."""
        # The padding makes the tool's messages name the right lines.
        text = "\n" * (self.chunk.first_line - 1) + self.chunk.text
        latest = origin = _as_read_by((*self.setup, *self.stages)[0].tool, self.chunk)
        for stage in self.setup:
            allow(patience(stage))
            steps = stage.steps(text)
            text = stage.tool.generic(steps[-1].flags if steps else stage.without_passes(), text)
            latest = _as_read_by(stage.tool, Text(text, f"{self.chunk.name} <input>"))
        yield "", latest
        for stage in self.stages:
            allow(patience(stage))
            runs = [(step.name, step.flags) for step in stage.steps(text)]
            for name, flags in [(PARSE, stage.without_passes()), *runs]:
                allow(patience(stage))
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


def has_numbered_kinds(text: str) -> bool:
    return any(f'"{name}"' in text for name in NUMBERED_KINDS)


def _as_read_by(tool: Tool, text: Text) -> Text:
    if not has_numbered_kinds(text.text):
        return text
    return evolve(text, atomic_kinds=atomic_kinds_of(tool))


def patience(stage: Invocation) -> float:
    """Longer than the few runs of one step can take, so that a hang is the tool's to answer for."""
    return 5 * stage.tool.seconds + 10
