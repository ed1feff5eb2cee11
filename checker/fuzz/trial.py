"""One program through the compiler and the checker."""

import re
import time
from collections.abc import Iterator, Sequence

from attrs import define, frozen

from mlir_prove.checker.batch.checks import Comparison, FunctionCheck, Settings
from mlir_prove.checker.batch.jobs import Job, Lost
from mlir_prove.checker.batch.worker import Worker
from mlir_prove.checker.drivers.tool import Tool, ToolFailure
from mlir_prove.checker.modules import Text
from mlir_prove.checker.results import Problem, Result, Verdict

# The outcomes that are not verdicts.
UNCHANGED, REFUSED, CRASHED, UNCHECKED = "unchanged", "refused", "crashed", "unchecked"
_SPLIT = "// -----\n"


@frozen
class Trial:
    """`outcome` is a verdict, or says why there is none."""

    before: str
    outcome: str
    message: str = ""
    after: str | None = None
    result: Result | None = None

    @property
    def is_finding(self) -> bool:
        return self.outcome in (Verdict.REFUTED, Verdict.INVALID, CRASHED, UNCHECKED)


@define
class Examiner:
    """Checks run in one worker, which is replaced if it hangs or dies."""

    tool: Tool
    flags: tuple[str, ...]
    settings: Settings
    _worker: Worker | None = None

    def examine(self, before: str) -> Trial:
        try:
            after = self.tool.run(self.flags, before)
        except ToolFailure as failure:
            return self._failed(before, failure)
        return self._checked(before, after)

    def examine_all(self, programs: Sequence[str]) -> Iterator[Trial]:
        """Starting the tool takes longer than most checks, so one run compiles them all."""
        try:
            printed = self.tool.run([*self.flags, "--split-input-file"], _SPLIT.join(programs))
        except ToolFailure:
            printed = ""
        outputs = printed.split(_SPLIT)
        if not printed or len(outputs) != len(programs):
            return map(self.examine, programs)
        return map(self._checked, programs, outputs)

    def _checked(self, before: str, after: str) -> Trial:
        texts = Text(before, "before.mlir"), Text(after, "after.mlir")
        found: object = Comparison(*texts, self.settings)
        while isinstance(found, Job):
            if isinstance(found, FunctionCheck) and found.label.unchanged:
                return Trial(before, UNCHANGED)
            found = self._outcome(found)
        if isinstance(found, Problem):
            return self._unread(before, after, found)
        assert isinstance(found, Result)
        reason = found.reason or ""
        if reason.startswith(("internal error", "the worker")):
            return Trial(before, UNCHECKED, reason, after)
        return Trial(before, found.verdict, reason, after, found)

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _failed(self, before: str, failure: ToolFailure) -> Trial:
        """A pass may refuse a program, but it may not turn a valid one into an invalid one."""
        if failure.crashed:
            return Trial(before, CRASHED, _gist_of_crash(str(failure)))
        try:
            after = self.tool.run([*self.flags, "--verify-each=false"], before)
            self.tool.run([], before)
        except ToolFailure:
            return Trial(before, REFUSED, _first_error(failure))
        return _invalid(before, after, failure)

    def _unread(self, before: str, after: str, problem: Problem) -> Trial:
        """The fault is the tool's if it cannot read its own output either."""
        try:
            self.tool.run([], after)
        except ToolFailure as failure:
            return _invalid(before, after, failure)
        return Trial(before, UNCHECKED, problem.message, after)

    def _outcome(self, job: Job) -> object:
        worker = self._worker = self._worker or Worker.forked([], [])
        worker.start(job)
        while (outcome := worker.poll()) is None:
            worker.connection.poll(max(0, worker.deadline - time.monotonic()))
        if isinstance(outcome, Lost):
            self.stop()
            return job.lost(outcome.reason)
        return outcome[0]


def _invalid(before: str, after: str, failure: ToolFailure) -> Trial:
    message = _first_error(failure)
    result = Result(verdict=Verdict.INVALID, reason=message, function="f", line=1)
    return Trial(before, Verdict.INVALID, message, after, result)


def _first_error(failure: ToolFailure) -> str:
    error = re.search(r"error: (.*)", str(failure))
    return error[1] if error else str(failure)


def _gist_of_crash(message: str) -> str:
    """How the tool ended, and its failed assertion or the innermost MLIR function on its stack."""
    cause = re.search(r"Assertion .*|LLVM ERROR.*|UNREACHABLE.*|mlir::[\w:]+", message)
    return message.partition("\n")[0].rstrip(":") + (f": {cause[0]}" if cause else "")
