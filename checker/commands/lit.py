"""Check what the opt tools do in the RUN lines of lit tests."""

import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from mlir_prove.checker.batch.suite import Suite, add_suite_flags
from mlir_prove.checker.drivers.blame import guilty_passes, ranked_obstacles
from mlir_prove.checker.drivers.custom_form import with_guilty_ir
from mlir_prove.checker.drivers.tool import DEFAULT_TOOL, find_tool
from mlir_prove.checker.drivers.trace import Trace
from mlir_prove.checker.flags import add_tool_timeout_flag
from mlir_prove.checker.reports.counts import tally
from mlir_prove.checker.results import Result

_WITHOUT_CONFIGURATION = """\
the lit configuration of {} failed, so its tests are read without it
  {}
  If it needs a build, name the folder of the build that holds lit.site.cfg.py."""


def _tool(text: str) -> tuple[str, str | None]:
    name, equals, binary = text.partition("=")
    if not name or (equals and not binary):
        raise ArgumentTypeError("must be NAME=BIN, or NAME for a tool that the suite or PATH has")
    return name, binary or None


def _substitution(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise ArgumentTypeError("must be NAME=VALUE, such as %flags=--cse")
    return name, value


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] PATH..."
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="tests, or folders of tests")
    add(
        "--tool",
        type=_tool,
        action="append",
        metavar="NAME=BIN",
        help="run BIN where a RUN line says NAME, which may be a pattern (mlir-opt)",
    )
    add(
        "--substitute",
        type=_substitution,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a substitution that comes before the suite's",
    )
    add("--feature", action="append", default=[], metavar="NAME", help="for REQUIRES and %%if")
    add("--no-config", action="store_true", help="do not run the suite's lit configuration")
    add_tool_timeout_flag(parser)
    add_suite_flags(parser)


def run(arguments: Namespace) -> int:
    # `--help` loads every command, and need not wait for lit.
    from mlir_prove.checker.drivers.discovery import discover, plain_tests
    from mlir_prove.checker.drivers.survey import Request, Survey

    paths, seconds = arguments.paths, arguments.tool_timeout
    named = arguments.tool or [(DEFAULT_TOOL, None)]
    binaries = {name: find_tool(binary, seconds) if binary else None for name, binary in named}
    suite = Suite(arguments)
    tests, failures = (plain_tests(paths), []) if arguments.no_config else discover(paths, seconds)
    request = Request(binaries, seconds, arguments.substitute, arguments.feature, suite.settings)
    with tempfile.TemporaryDirectory(prefix="mlir-prove-") as scratch:
        survey = Survey(request, Path(scratch))
        for test in suite.share_of(tests):
            survey.add(test)
        traces = survey.traces
        suite.protect([*[test.path for test in tests], *_files_read(traces)])
        suite.divide(survey.shared_inputs)
        findings = with_guilty_ir(suite, traces, suite.run(traces))
    summary = [
        *_changes(findings),
        *[_WITHOUT_CONFIGURATION.format(failure.folder, failure.cause) for failure in failures],
        *survey.lines(),
        *guilty_passes(findings),
        *ranked_obstacles(findings),
    ]
    findings = [*survey.problems, *findings, *survey.skips]
    return suite.finish(findings, str(paths[0]), summary, may_be_empty=survey.is_all_excused)


def _files_read(traces: Sequence[Trace]) -> set[Path]:
    stages = {stage for trace in traces for stage in (*trace.setup, *trace.stages)}
    named = [(stage.tool.folder or Path()) / path for stage in stages for path in stage.paths()]
    tools = [Path(stage.tool.path) for stage in stages]
    return {*[Path(trace.chunk.name) for trace in traces], *named, *tools}


def _changes(findings: list[object]) -> list[str]:
    results = [found for found in findings if isinstance(found, Result)]
    counts = tally(result for result in results if not result.unchanged)
    return [f"changed by a pass: {counts or 'none'}"] if results else []
