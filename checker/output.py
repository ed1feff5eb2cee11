"""Printing a report as the flags ask."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from mlir_prove.checker.reports import files
from mlir_prove.checker.results import Report

FORMATS = ("text", "json", "junit", "github")


def add_output_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--format", choices=FORMATS, default="text", help="of standard output")
    files.add_flags(group)


def emit(report: Report, arguments: Namespace, inputs: Sequence[Path] = ()) -> None:
    import_module(f"mlir_prove.checker.reports.{arguments.format}").write(report, sys.stdout)
    if arguments.format in ("json", "junit"):
        # These documents have no place for the closing lines.
        sys.stderr.writelines(f"{line}\n" for line in report.summary)
    files.write(report, arguments, inputs)
