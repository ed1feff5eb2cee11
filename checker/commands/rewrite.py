"""Apply built-in rewrites, check each, and print the new IR."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from pathlib import Path

from attrs import evolve

from mlir_prove.checker.batch.checks import load_engines
from mlir_prove.checker.batch.jobs import Lost
from mlir_prove.checker.batch.pool import hard_limit, run_each
from mlir_prove.checker.flags import (
    add_check_flags,
    add_require_flag,
    add_workers_flag,
    load_plugins,
    options_of,
)
from mlir_prove.checker.modules import Task, Text, labelled, plan, run_task
from mlir_prove.checker.options import Options
from mlir_prove.checker.output import require_outputs
from mlir_prove.checker.reports import text
from mlir_prove.checker.results import Problem, Report, Result, Verdict
from mlir_prove.ir import rewrites
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.syntax import print_op
from mlir_prove.ir.verifier import verify


def _known_rewrite(spec: str) -> str:
    try:
        rewrites.chosen(spec)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    return spec


def configure(parser: ArgumentParser) -> None:
    names = [
        name + "".join(f"[={option}]" for option in rewrite.options)
        for name, rewrite in rewrites.REWRITES.items()
    ]
    parser.add_argument("file", type=Path, metavar="FILE", help="'-' is standard input")
    parser.add_argument(
        "--apply",
        type=_known_rewrite,
        action="append",
        required=True,
        metavar="NAME[=OPTION]",
        help=f"a rewrite; repeat it to apply several in order: {', '.join(names)}",
    )
    add_require_flag(parser)
    add_check_flags(parser)
    add_workers_flag(parser)


def run(arguments: Namespace) -> int:
    """The IR goes to standard output, and only if every step passed. Verdicts go to the other."""
    options, report = options_of(arguments), Report(required=Verdict(arguments.require))
    try:
        require_outputs(arguments)
        load_plugins(options.plugins)
        current = Text.read(arguments.file)
        for spec in arguments.apply:
            module = current.parsed()
            verify(module)
            # What is checked is the very text that is printed.
            new = Text(print_op(rewrites.apply(module, spec)), f"<after {spec}>")
            found = _checked(current, new, options, arguments.workers)
            results = [
                evolve(result, pass_name=spec, ir_after=new.text)
                for result in found
                if isinstance(result, Result)
            ]
            errors = tuple(problem for problem in found if isinstance(problem, Problem))
            summary = report.summary if found else (*report.summary, f"{spec} changed nothing")
            report = evolve(
                report, results=(*report.results, *results), errors=errors, summary=summary
            )
            if report.exit_code():
                break
            current = new
    except InputError as error:
        report = evolve(report, errors=(Problem.of(error),))
    code = report.exit_code()
    if code and not report.errors:
        report = evolve(report, summary=(*report.summary, "no IR is printed, as a check failed"))
    text.write(report, sys.stderr)
    if not code:
        print(current.text.rstrip("\n"))
    return code


def _checked(before: Text, after: Text, options: Options, workers: int) -> list[Result | Problem]:
    """A verdict on each function that changed."""
    changed = [task for task in plan(before, after) if not task.is_unchanged]
    load_engines()
    calls = [partial(_verdict, task, options) for task in changed]
    return [
        labelled(Result(verdict=Verdict.UNKNOWN, reason=found.reason), task)
        if isinstance(found, Lost)
        else found
        for task, found in zip(
            changed, run_each(calls, hard_limit(options.timeout), workers), strict=True
        )
    ]


def _verdict(task: Task, options: Options) -> Result | Problem:
    try:
        return run_task(task, options)
    except InputError as error:
        return Problem.of(error)
