"""Check that each function of AFTER refines its namesake in BEFORE."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mlir_prove.checker.batch.checks import Comparison
from mlir_prove.checker.batch.suite import Suite, add_suite_flags
from mlir_prove.checker.modules import Text
from mlir_prove.checker.results import Problem
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.errors import InputError

_NAMES = ("before.mlir", "after.mlir")


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] BEFORE AFTER\n       %(prog)s [options] FOLDER..."
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="two files ('-' is standard input), or folders with before.mlir and after.mlir "
        "at any depth",
    )
    add_suite_flags(parser)


def run(arguments: Namespace) -> int:
    pairs, problems = _pairs(arguments.paths)
    suite = Suite(arguments)
    suite.protect([file for pair in pairs for file in pair])
    jobs = []
    for before, after in suite.share_of(pairs):
        try:
            texts = Text.read(before, abridged=True), Text.read(after, abridged=True)
            jobs.append(Comparison(*texts, suite.settings))
        except InputError as error:
            problems.append(Problem.of_file(error))
    findings = [found for group in suite.run(jobs) for found in group]
    return suite.finish([*problems, *findings], str(arguments.paths[0]))


def _pairs(paths: list[Path]) -> tuple[list[tuple[Path, Path]], list[Problem]]:
    folders = [path for path in paths if str(path) != "-" and path.is_dir()]
    if len(paths) == 2 and not folders:
        if [str(path) for path in paths] == ["-", "-"]:
            raise UsageError("only one of BEFORE and AFTER can be standard input")
        return [(paths[0], paths[1])], []
    if any(path not in folders and (str(path) == "-" or path.exists()) for path in paths):
        raise UsageError("give two files, BEFORE and AFTER, or only folders")
    problems: list[Problem] = []
    cases: dict[Path, Path] = {}
    for path in paths:
        known = len(problems)
        found = _cases_under(path, problems)
        if not found and len(problems) == known:
            problems.append(Problem(str(path), "no folder here holds before.mlir and after.mlir"))
        for case in found:
            cases.setdefault(case.resolve(), case)
    return [(case / _NAMES[0], case / _NAMES[1]) for case in sorted(cases.values())], problems


def _cases_under(root: Path, problems: list[Problem]) -> list[Path]:
    """A folder with just one of the two files counts, so that the other is reported missing."""

    def note(error: OSError) -> None:
        problems.append(Problem(error.filename, f"cannot read the folder: {error.strerror}"))

    tree = os.walk(root, onerror=note)
    return [Path(folder) for folder, _, files in tree if any(name in files for name in _NAMES)]
