"""Printing a report as the flags ask."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from mlir_prove.checker.reports import files
from mlir_prove.checker.results import Report
from mlir_prove.checker.storage import require_apart, require_writable
from mlir_prove.checker.usage import UsageError

FORMATS = ("text", "json", "junit", "github")

# Such a file is somebody's input, even if this run does not read it.
_INPUT_SUFFIXES = (".mlir", ".rule", ".pdll", ".py", ".cfg")


def add_output_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--format", choices=FORMATS, default="text", help="of standard output")
    files.add_flags(group)


def require_outputs(
    arguments: Namespace, inputs: Sequence[Path] = (), more: Sequence[Path] = ()
) -> None:
    """Raises `UsageError` for an output that cannot be written, or would replace something.

    `more` are files that the command writes besides those of its flags.
    """
    given = vars(arguments)
    page, baseline = given.get("html"), given.get("baseline")
    for flag in ("reproducer", "dump_smt", "save_stages", "out"):
        if given.get(flag):
            require_writable(given[flag], is_folder=True)
    if baseline and given.get("update_baseline"):
        require_writable(baseline.resolve().parent, is_folder=True)
    written = [*filter(None, [page]), *more]
    require_apart(written, [*inputs, *given.get("paths", ()), *filter(None, [baseline])])
    require_apart([page], [page] if page and page.suffix.lower() in _INPUT_SUFFIXES else [])
    taken = {os.path.realpath(baseline)} if baseline else set()
    for file in written:
        require_writable(file)
        if (real := os.path.realpath(file)) in taken and not real.startswith("/dev/"):
            raise UsageError(f"{file} is named for two outputs")
        taken.add(real)


def emit(report: Report, arguments: Namespace, inputs: Sequence[Path] = ()) -> None:
    import_module(f"mlir_prove.checker.reports.{arguments.format}").write(report, sys.stdout)
    sys.stdout.flush()
    if arguments.format in ("json", "junit"):
        # These documents have no place for the closing lines.
        sys.stderr.writelines(f"{line}\n" for line in report.summary)
    files.write(report, arguments, inputs)
