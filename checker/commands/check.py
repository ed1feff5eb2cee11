"""Check that each function of AFTER refines its namesake in BEFORE."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from checker.flags import add_check_flags, options_of
from checker.modules import Text, check_texts
from checker.output import add_output_flags, emit
from checker.results import Problem, Report, Result
from ir.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--function", metavar="NAME")
    add_check_flags(parser)
    add_output_flags(parser)


def run(arguments: Namespace) -> int:
    paths = arguments.paths
    pairs = [paths]
    if paths[0].is_dir():
        found = [file for folder in paths for file in sorted(folder.rglob("before.mlir"))]
        pairs = [(file, file.with_name("after.mlir")) for file in found]
    results: list[Result] = []
    errors = []
    for before, after in pairs:
        try:
            texts = Text.read(before), Text.read(after)
            results += check_texts(*texts, options_of(arguments), arguments.function)
        except InputError as error:
            errors.append(Problem.of(error))
    report = Report(tuple(results), tuple(errors))
    emit(report, arguments)
    return report.exit_code()
