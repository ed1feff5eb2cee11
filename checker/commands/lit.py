"""Check what the opt tools do in the RUN lines of lit tests."""

import os
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from mlir_prove.checker.batch.suite import Suite, add_suite_flags
from mlir_prove.checker.drivers.blame import first_guilty_only, guilty_passes, ranked_obstacles
from mlir_prove.checker.drivers.chunks import chunks_of, expects_error
from mlir_prove.checker.drivers.tool import DEFAULT_TOOL, find_tool
from mlir_prove.checker.drivers.trace import Trace
from mlir_prove.checker.flags import add_tool_timeout_flag
from mlir_prove.checker.modules import Text
from mlir_prove.checker.reports.text import counted, tally
from mlir_prove.checker.results import Problem, Result
from mlir_prove.ir.errors import InputError

if TYPE_CHECKING:
    from mlir_prove.checker.drivers.lit import Recipe

_LISTED_PLACES = 3


def _tool(text: str) -> tuple[str, str]:
    name, equals, binary = text.partition("=")
    if not name or (equals and not binary):
        raise ArgumentTypeError("must be NAME=BIN, or NAME for a tool on PATH")
    return name, binary or name


def _substitution(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise ArgumentTypeError("must be NAME=VALUE, such as %flags=--cse")
    return name, value


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] PATH..."
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="tests, or folders of .mlir tests")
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
        help="a substitution from your lit configuration",
    )
    add_tool_timeout_flag(parser)
    add_suite_flags(parser)


def run(arguments: Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="mlir-prove-") as scratch:
        survey = _Survey(arguments, Path(scratch))
        suite = survey.suite
        for test in suite.share_of(_tests(arguments.paths)):
            survey.add(test)
        findings = [f for group in suite.run(survey.traces) for f in first_guilty_only(group)]
    summary = [
        *_changes(findings),
        *survey.lines(),
        *guilty_passes(findings),
        *ranked_obstacles(findings),
    ]
    return suite.finish([*survey.problems, *findings], str(arguments.paths[0]), summary)


def _tests(paths: list[Path]) -> list[Path]:
    """As in lit, folders named `Inputs` hold no tests."""
    tests: dict[Path, Path] = {}
    for path in paths:
        inside = [f for f in path.rglob("*.mlir") if "Inputs" not in f.relative_to(path).parts]
        for test in inside if path.is_dir() else [path]:
            tests.setdefault(test.resolve(), test)
    return sorted(test for test in tests.values() if not test.is_dir())


def _changes(findings: list[object]) -> list[str]:
    results = [found for found in findings if isinstance(found, Result)]
    counts = tally(result for result in results if not result.unchanged)
    return [f"changed by a pass: {counts or 'none'}"] if results else []


class _Survey:
    """Turns tests into traces, and keeps count of all that is left out."""

    def __init__(self, arguments: Namespace, scratch: Path) -> None:
        named = arguments.tool or [(DEFAULT_TOOL, DEFAULT_TOOL)]
        self._tools = {name: find_tool(binary, arguments.tool_timeout) for name, binary in named}
        # A name that starts another must not take its place.
        self._substitutions = sorted(arguments.substitute, key=lambda pair: -len(pair[0]))
        self._scratch = scratch
        self._counts: Counter[str] = Counter()
        self._skipped: dict[str, list[str]] = defaultdict(list)
        self.suite = Suite(arguments)
        self.traces: list[Trace] = []
        self.problems: list[Problem] = []

    def add(self, path: Path) -> None:
        from mlir_prove.checker.drivers.lit import accounts
        from mlir_prove.checker.drivers.run_lines import run_lines

        self._counts["files"] += 1
        try:
            test = Text.read(path)
            lines = run_lines(test, self._substitutions, self._scratch)
        except InputError as error:
            self.problems.append(Problem(str(path), error.message))
            return
        except ValueError as error:
            self.problems.append(Problem(str(path), f"cannot read the RUN lines: {error}"))
            return
        for account in accounts(lines, self._tools, self._scratch):
            self._counts["run" if account.recipes else "skipped"] += 1
            if account.skipped:
                self._skipped[account.skipped].append(f"{path}:{account.line}")
            for recipe in account.recipes:
                try:
                    self.traces += self._traces(recipe, test)
                except InputError as error:
                    message = f"{recipe.file}: {error.message}"
                    self.problems.append(Problem(str(path), message, account.line))

    def _traces(self, recipe: "Recipe", test: Text) -> Iterator[Trace]:
        is_test = Path(recipe.file) == Path(test.name).absolute()
        file = test if is_test else Text.read(Path(os.path.relpath(recipe.file)))
        setup, stages = recipe.stages[: recipe.checked], recipe.stages[recipe.checked :]
        for chunk in chunks_of(file, recipe.stages[0]):
            if expects_error(chunk):
                self._counts["expect errors"] += 1
            else:
                yield Trace(chunk, stages, self.suite.settings, setup)

    def lines(self) -> Iterator[str]:
        counts = self._counts
        run, skipped, files = counts["run"], counts["skipped"], counted(counts["files"], "file")
        yield f"RUN lines: {run + skipped} in {files}, {run} run, {skipped} skipped"
        for reason, places in sorted(self._skipped.items(), key=lambda item: -len(item[1])):
            more = ", ..." if len(places) > _LISTED_PLACES else ""
            yield f"{len(places):6}  {reason}: {', '.join(places[:_LISTED_PLACES])}{more}"
        if counts["expect errors"]:
            yield f"chunks left out because they expect an error: {counts['expect errors']}"
