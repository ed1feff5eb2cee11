"""What `check`, `opt` and `lit` share: their flags, and the way from jobs to an exit code."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from attrs import evolve

from mlir_prove.checker.batch.runner import INTERRUPTION, Runner, add_scale_flags
from mlir_prove.checker.flags import add_check_flags, add_require_flag
from mlir_prove.checker.output import add_output_flags, emit
from mlir_prove.checker.process import INTERRUPTED as INTERRUPTED
from mlir_prove.checker.results import Problem, Report, Result, Skip
from mlir_prove.checker.storage import require_apart
from mlir_prove.checker.usage import UsageError


def add_suite_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--function", metavar="NAME", help="check only this function")
    add_check_flags(parser)
    add_output_flags(parser)
    group = parser.add_argument_group("passing and failing")
    add_require_flag(group)
    add = group.add_argument
    add("--baseline", type=Path, metavar="FILE", help="fail only on what is new or weaker")
    add("--update-baseline", action="store_true", help="record this run in the baseline")
    add_scale_flags(parser)


class Suite(Runner):
    """One run of a command, judged by `--require` and the baseline."""

    def __init__(self, arguments: Namespace) -> None:
        super().__init__(arguments)
        self._inputs: list[Path] = []
        self.protect([*arguments.plugin, *filter(None, [arguments.baseline])])
        self._baseline = None
        if arguments.baseline:
            from mlir_prove.checker.baseline import Baseline

            self._baseline = Baseline(arguments.baseline, may_be_new=arguments.update_baseline)
        elif arguments.update_baseline:
            raise UsageError("--update-baseline needs --baseline FILE")

    def protect(self, inputs: Sequence[Path], outputs: Iterable[Path] = ()) -> None:
        """Notes files that are read. Neither a report nor any of `outputs` may replace one."""
        self._inputs += inputs
        require_apart([self._arguments.html, *outputs], self._inputs)

    def divide(self, files: Iterable[str]) -> None:
        """Notes files of which other shards may check other parts."""
        if self._baseline and self.is_sharded:
            self._baseline.divide(files, self._arguments.shard, bool(self._arguments.function))

    def finish(
        self,
        findings: Iterable[object],
        subject: str,
        summary: Iterable[str] = (),
        *,
        passes: Iterable[tuple[int, str]] = (),
        may_be_empty: bool = False,
    ) -> int:
        """Prints the report and returns the exit code. `subject` names the input as a whole."""
        findings, arguments = list(findings), self._arguments
        results = tuple(found for found in findings if isinstance(found, Result))
        errors = tuple(found for found in findings if isinstance(found, Problem))
        skipped = tuple(found for found in findings if isinstance(found, Skip))
        report = Report(results, errors, tuple(summary), arguments.require, skipped, tuple(passes))
        complaint = None
        if self.is_interrupted:
            complaint = INTERRUPTION
        elif not results and not errors and not self.is_sharded and not may_be_empty:
            name = f" @{arguments.function.lstrip('@')}" if arguments.function else ""
            complaint = f"there is no function{name} to check"
        if self._baseline:
            if arguments.update_baseline and not complaint:
                self._baseline.update(report, partly=self.is_sharded or bool(arguments.function))
            report = self._baseline.applied_to(report)
        if complaint:
            report = evolve(report, errors=(*report.errors, Problem(subject, complaint)))
        emit(report, arguments, self._inputs)
        return INTERRUPTED if self.is_interrupted else report.exit_code()
