"""Printing a report as the flags ask."""

import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module

from checker.reports import files
from checker.results import Report

FORMATS = ("text", "json")


def add_output_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--format", choices=FORMATS, default="text")
    files.add_flags(group)


def emit(report: Report, arguments: Namespace) -> None:
    import_module(f"checker.reports.{arguments.format}").write(report, sys.stdout)
    files.write(report, arguments)
