"""Running the checks of a call from Python."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from mlir_prove.checker.api.results import report_of
from mlir_prove.checker.batch.checks import (
    Comparison,
    FunctionCheck,
    Settings,
    forget_modules,
    load_engines,
)
from mlir_prove.checker.batch.jobs import Allow, Job
from mlir_prove.checker.batch.pool import run_jobs
from mlir_prove.checker.flags import load_plugins
from mlir_prove.checker.modules import Text
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Problem, Report
from mlir_prove.checker.storage import require_apart
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.limits import long_integers


class OneWorker:
    """Runs jobs one at a time, in a process that ends with them."""

    is_interrupted = False

    def run(self, jobs: Sequence[Job]) -> list[list[Any]]:
        # Loaded here, the engines are ready for the worker of every later call.
        load_engines()
        return run_jobs(jobs)


@frozen
class _PluginTrial(Job):
    """Finds what is wrong with the plugins, without loading them in the caller's process."""

    options: Options

    def run(self, allow: Allow) -> Sequence[object]:
        try:
            load_plugins(self.options.plugins)
        except InputError as error:
            return [Problem.of(error)]
        return []

    def lost(self, reason: str) -> Problem:
        return Problem(str(self.options.plugins[0]), f"the plugins failed to load: {reason}")


def plugin_problems(options: Options) -> list[Problem]:
    return OneWorker().run([_PluginTrial(options)])[0] if options.plugins else []


def check(before: Text, after: Text, options: Options, function: str | None) -> Report:
    comparison = Comparison(before, after, Settings(options, function))
    without_plugins = evolve(comparison, settings=Settings(evolve(options, plugins=()), function))
    try:
        with long_integers():
            checks = [FunctionCheck(comparison, label) for label in without_plugins.labels()]
        return report_of(found for (found,) in OneWorker().run(checks))
    finally:
        forget_modules()


def opt(
    file: Text,
    flags: Sequence[str],
    tool: str | None,
    seconds: float,
    options: Options,
    function: str | None,
) -> Report:
    from mlir_prove.checker.drivers import pipeline

    try:
        invocation = pipeline.invocation_of(tool, seconds, flags)
        inputs = [Path(file.name), *options.plugins, *invocation.paths()]
        require_apart(pipeline.files_written_by(invocation), inputs)
    except UsageError as error:
        raise ValueError(str(error)) from None
    if problems := plugin_problems(options):
        return report_of(problems)
    settings = Settings(options, function)
    traces = [trace for _, trace in pipeline.traces_of(file, invocation, settings)]
    checked = pipeline.check_traces(OneWorker(), traces)
    report = report_of(checked.findings)
    if cause := pipeline.write_files(invocation, file, checked.findings):
        return evolve(report, errors=(Problem(file.name, cause, is_compiler_failure=True),))
    if not report.results and not report.errors:
        name = f" @{function.lstrip('@')}" if function else ""
        return report_of([Problem(file.name, f"there is no function{name} to check")])
    return evolve(report, summary=tuple(checked.summary), passes=checked.passes)
