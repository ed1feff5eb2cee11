"""The flags that the checking commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from checker.options import ASSUMPTIONS, CHECKS, ENGINES, Options


def _seconds(text: str) -> float:
    if not 0 < float(text) < 10**6:
        raise ArgumentTypeError("must be a positive number of seconds")
    return float(text)


def add_check_flags(parser: ArgumentParser) -> None:
    """The flags that become `Options`."""
    add = parser.add_argument_group("checking").add_argument
    add("--timeout", type=_seconds, default=10, metavar="SECONDS", help="for each function (10)")
    add("--engine", choices=ENGINES, default="auto", help="only prove, or only test")
    add("--seed", type=int, default=0, metavar="N", help="for the inputs of tests")
    add("--assume", choices=ASSUMPTIONS, action="append", default=[], help="leave out such inputs")
    add("--check", choices=CHECKS, action="append", default=[], help="also require this")
    add("--strict-float", action="store_true", help="allow no reordering of float reductions")
    add("--dump-smt", type=Path, metavar="FOLDER", help="save the SMT-LIB of each proof step")
    add("--plugin", type=Path, action="append", default=[], metavar="FILE", help="meanings of ops")


def options_of(arguments: Namespace) -> Options:
    return Options(
        timeout=arguments.timeout,
        engine=arguments.engine,
        seed=arguments.seed,
        assume=arguments.assume,
        check=arguments.check,
        strict_float=arguments.strict_float,
        dump_smt=arguments.dump_smt,
        plugins=tuple(arguments.plugin),
    )
