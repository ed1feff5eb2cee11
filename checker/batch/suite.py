"""What `check`, `opt` and `lit` share: their flags, and the way from jobs to an exit code."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve

from checker.batch import pool
from checker.batch.checks import Settings
from checker.batch.jobs import Job, Ledger
from checker.batch.progress import progress
from checker.flags import add_check_flags, add_workers_flag, options_of, positive_integer
from checker.output import add_output_flags, emit
from checker.results import Problem, Report, Result, Verdict
from checker.usage import UsageError
from semantics import plugins

T = TypeVar("T")

INTERRUPTED = 130


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ArgumentTypeError("must be I/N with I from 1 to N, such as 2/4")
    return int(match[1]), int(match[2])


def add_suite_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--function", metavar="NAME", help="check only this function")
    add_check_flags(parser)
    add_output_flags(parser)
    add = parser.add_argument_group("passing and failing").add_argument
    levels = ("proved", "bounded", "tested")
    add("--require", choices=levels, default="tested", help="the weakest verdict that passes")
    add("--baseline", type=Path, metavar="FILE", help="fail only on what is new or weaker")
    add("--update-baseline", action="store_true", help="record this run in the baseline")
    group = parser.add_argument_group("scale")
    add_workers_flag(group)
    add = group.add_argument
    add("--memory", type=positive_integer, default=4096, metavar="MIB", help="per worker (4096)")
    add("--cache", type=Path, metavar="FOLDER", help="keep verdicts for later runs")
    add("--shard", type=_shard, default=(1, 1), metavar="I/N", help="check the Ith of N parts")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


class Suite:
    """One run of a command. Faults in the flags show at once, before any time is spent."""

    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._interrupted = False
        self._is_sharded = arguments.shard[1] > 1
        options = options_of(arguments)
        for plugin in options.plugins:
            plugins.load_file(plugin)
        if options.dump_smt:
            options.dump_smt.mkdir(parents=True, exist_ok=True)
        cache = None
        # A verdict from the cache would leave no scripts to dump.
        if arguments.cache and not options.dump_smt:
            from checker.batch.cache import Cache

            cache = Cache.at(arguments.cache, options)
        self.settings = Settings(options, arguments.function, arguments.memory << 20, cache)
        self._baseline = None
        if arguments.baseline:
            from checker.baseline import Baseline

            self._baseline = Baseline(arguments.baseline, may_be_new=arguments.update_baseline)
        elif arguments.update_baseline:
            raise UsageError("--update-baseline needs --baseline FILE")

    def share_of(self, inputs: Sequence[T]) -> Sequence[T]:
        index, count = self._arguments.shard
        return inputs[index - 1 :: count]

    def run(self, jobs: Sequence[Job]) -> list[list[Any]]:
        """The findings of each job, as far as they go if the user interrupts."""
        ledger, arguments = Ledger(jobs), self._arguments
        try:
            with progress(ledger) as tick:
                if arguments.scheduler:
                    from checker.batch import cluster

                    cluster.work_through(ledger, arguments.scheduler, tick)
                else:
                    if len(jobs) > 1 and not self.settings.cache:
                        # Loaded once here, the engines are shared by all workers.
                        import_module("checker.functions")
                    pool.work_through(ledger, arguments.workers, tick)
        except KeyboardInterrupt:
            self._interrupted = True
        return ledger.findings()

    def finish(self, findings: Iterable[object], subject: str, summary: Iterable[str] = ()) -> int:
        """Prints the report and returns the exit code. `subject` names the input as a whole."""
        findings, arguments = list(findings), self._arguments
        results = tuple(found for found in findings if isinstance(found, Result))
        errors = tuple(found for found in findings if isinstance(found, Problem))
        report = Report(results, errors, tuple(summary), Verdict(arguments.require))
        complaint = None
        if self._interrupted:
            complaint = "interrupted before everything was checked"
        elif not results and not errors and not self._is_sharded:
            name = f" @{arguments.function.lstrip('@')}" if arguments.function else ""
            complaint = f"there is no function{name} to check"
        if self._baseline:
            if arguments.update_baseline and not complaint:
                self._baseline.update(report, partly=self._is_sharded or bool(arguments.function))
            report = self._baseline.applied_to(report)
        if complaint:
            report = evolve(report, errors=(*report.errors, Problem(subject, complaint)))
        emit(report, arguments)
        return INTERRUPTED if self._interrupted else report.exit_code()
