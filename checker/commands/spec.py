"""Check spec files against the verdicts that they expect."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from checker.flags import add_check_flags, options_of
from checker.output import add_output_flags, emit
from checker.results import Problem, Report
from checker.specs.checking import check_spec
from checker.specs.files import read_specs, spec_files
from ir.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="files or folders")
    add_check_flags(parser)
    add_output_flags(parser)


def run(arguments: Namespace) -> int:
    outcomes, errors = [], []
    for file in spec_files(arguments.paths):
        for spec in read_specs(file, options_of(arguments)):
            try:
                if isinstance(spec, InputError):
                    raise spec
                outcomes.append(check_spec(spec))
            except InputError as error:
                errors.append(Problem.of(error))
    surprises = [str(outcome) for outcome in outcomes if not outcome.is_as_expected]
    summary = (*surprises, f"{len(outcomes) - len(surprises)} of {len(outcomes)} as expected")
    emit(Report(tuple(o.result for o in outcomes), tuple(errors), summary), arguments)
    return 1 if surprises else 2 if errors else 0
