"""Programs through the compiler and the checker."""

import re
from collections.abc import Sequence

from attrs import evolve, frozen

from mlir_prove.checker.batch.checks import Comparison, FunctionCheck, Settings
from mlir_prove.checker.batch.jobs import Allow, Job, Lost
from mlir_prove.checker.drivers.tool import Tool, ToolFailure
from mlir_prove.checker.fuzz.plan import Passes
from mlir_prove.checker.fuzz.turns import Task
from mlir_prove.checker.modules import NothingToCheck, Text
from mlir_prove.checker.results import Problem, Result, Verdict
from mlir_prove.ir.errors import InputError

# The outcomes that are not verdicts.
UNCHANGED, REFUSED, CRASHED, UNCHECKED = "unchanged", "refused", "crashed", "unchecked"
_COMPILED = "compiled"
_SPLIT = "// -----\n"


@frozen
class Trial:
    """`outcome` is a verdict, or says why there is none."""

    before: str
    passes: Passes
    outcome: str = _COMPILED
    message: str = ""
    after: str | None = None
    result: Result | None = None

    @property
    def is_finding(self) -> bool:
        return self.outcome in (Verdict.REFUTED, Verdict.INVALID, CRASHED, UNCHECKED)


@frozen
class Examiner:
    tool: Tool
    settings: Settings

    def compiled(self, programs: Sequence[str], passes: Passes) -> Task[Sequence[Trial]]:
        """For each program, a trial that `checked` completes."""
        outcome = yield _Compilation(self.tool, tuple(programs), passes)
        if isinstance(lost := outcome[0], Lost):
            return [Trial(before, passes, UNCHECKED, lost.reason) for before in programs]
        return outcome

    def checked(self, trial: Trial) -> Task[Trial]:
        """A module has the worst verdict among the functions that the passes changed."""
        if trial.outcome != _COMPILED or trial.after is None:
            return trial
        texts = Text(trial.before, "before.mlir"), Text(trial.after, "after.mlir")
        found: list[Result | Problem] = []
        for item in (yield _Comparison(*texts, self.settings)):
            if not isinstance(item, FunctionCheck):
                found.append(item)
            elif not item.label.unchanged:
                found += yield item
        if problem := next((item for item in found if isinstance(item, Problem)), None):
            unread = evolve(trial, message=problem.message)
            reread: Sequence[Trial] = yield _Rereading(self.tool, unread)
            return reread[0]
        results = [item for item in found if isinstance(item, Result)]
        if not results:
            return Trial(trial.before, trial.passes, UNCHANGED)
        worst = min(results, key=lambda result: result.verdict.strength)
        reason = worst.reason or ""
        if reason.startswith(("internal error", "the worker")):
            return evolve(trial, outcome=UNCHECKED, message=reason)
        return evolve(trial, outcome=worst.verdict, message=reason, result=worst)


@frozen(repr=False)
class _Comparison(Comparison):
    def unreadable(self, error: InputError) -> list[object]:
        # A pass may remove a private function, even the only one.
        return [] if isinstance(error, NothingToCheck) else super().unreadable(error)


@frozen
class _Compilation(Job):
    tool: Tool
    programs: tuple[str, ...]
    passes: Passes

    def run(self, allow: Allow) -> Sequence[Trial]:
        # Each program may take three runs of its own.
        allow(self.tool.seconds * (3 * len(self.programs) + 2))
        trials = [Trial(before, self.passes) for before in self.programs]
        if len(trials) == 1 or not (together := self._together(self.programs)):
            return list(map(self._alone, trials))
        outputs, errors = together
        failed = [before for before, after in zip(self.programs, outputs, strict=True) if not after]
        refused = self._refused(failed) if failed else set()
        return [
            evolve(trial, after=after)
            if after
            else evolve(trial, outcome=REFUSED, message=_first_error(errors))
            if trial.before in refused
            else self._alone(trial)
            for trial, after in zip(trials, outputs, strict=True)
        ]

    def lost(self, reason: str) -> Lost:
        return Lost(reason)

    def _together(self, programs: Sequence[str], *flags: str) -> tuple[list[str], str] | None:
        """The output for each, which is empty if it failed, and the errors. A crash gives none."""
        words = [*self.passes.flags, "--split-input-file", *flags]
        try:
            done = self.tool.completed(words, _SPLIT.join(programs), may_fail=True)
        except ToolFailure:
            return None
        outputs = [part if part.strip() else "" for part in done.stdout.split(_SPLIT)]
        is_orderly = not done.ending or (done.ending == 1 and "" in outputs)
        return (outputs, done.stderr) if is_orderly and len(outputs) == len(programs) else None

    def _refused(self, failed: Sequence[str]) -> set[str]:
        """Those that fail even if the output is not verified."""
        if not (together := self._together(failed, "--verify-each=false")):
            return set()
        return {before for before, after in zip(failed, together[0], strict=True) if not after}

    def _alone(self, trial: Trial) -> Trial:
        """A pass may refuse a program, but it may not turn a valid one into an invalid one."""
        try:
            return evolve(trial, after=self.tool.run(self.passes.flags, trial.before))
        except ToolFailure as failure:
            said, has_crashed = str(failure), failure.crashed
        if has_crashed:
            return evolve(trial, outcome=CRASHED, message=_gist_of_crash(said))
        try:
            after = self.tool.run([*self.passes.flags, "--verify-each=false"], trial.before)
            self.tool.run([], trial.before)
        except ToolFailure:
            return evolve(trial, outcome=REFUSED, message=_first_error(said))
        return _invalid(evolve(trial, after=after), said)


@frozen
class _Rereading(Job):
    """We cannot read the output. The fault is the tool's if it cannot either."""

    tool: Tool
    trial: Trial

    def run(self, allow: Allow) -> Sequence[Trial]:
        try:
            self.tool.run([], self.trial.after or "")
        except ToolFailure as failure:
            return [_invalid(self.trial, str(failure))]
        return [self.lost("")]

    def lost(self, reason: str) -> Trial:
        return evolve(self.trial, outcome=UNCHECKED)


def _invalid(trial: Trial, said: str) -> Trial:
    message = _first_error(said)
    function = re.search(r"@([\w$.-]+)[^\n]*\{$", trial.before, re.MULTILINE)
    name = function[1] if function else ""
    result = Result(verdict=Verdict.INVALID, reason=message, function=name, line=1)
    return evolve(trial, outcome=Verdict.INVALID, message=message, result=result)


def _first_error(said: str) -> str:
    error = re.search(r"error: (.*)", said)
    return error[1] if error else said


def _gist_of_crash(message: str) -> str:
    """How the tool ended, and its failed assertion or the innermost MLIR function on its stack."""
    cause = re.search(r"Assertion .*|LLVM ERROR.*|UNREACHABLE.*|mlir::[\w:]+", message)
    return message.partition("\n")[0].rstrip(":") + (f": {cause[0]}" if cause else "")
