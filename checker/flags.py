"""The flags that the checking commands share."""

import contextlib
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Iterable
from pathlib import Path

from mlir_prove.checker.options import ASSUMPTIONS, CHECKS, ENGINES, Options
from mlir_prove.checker.plugins import use_plugins
from mlir_prove.checker.results import REQUIREMENTS, Verdict


def seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < 10**6:
            return float(text)
    raise ArgumentTypeError("must be a positive number of seconds, below a million")


def positive_integer(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**31:
        raise ArgumentTypeError("must be a positive integer")
    return int(text)


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError("must be an integer, 0 or more")
    return int(text)


def _requirement(text: str) -> Verdict:
    if text not in REQUIREMENTS:
        raise ArgumentTypeError(f"must be one of {', '.join(REQUIREMENTS)}")
    return REQUIREMENTS[text]


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def add_workers_flag(group: _ActionsContainer) -> None:
    group.add_argument(
        "-j",
        "--jobs",
        dest="workers",
        type=positive_integer,
        default=all_cores(),
        metavar="N",
        help="how many checks run at once (all cores)",
    )


def add_require_flag(group: _ActionsContainer, default: Verdict | None = Verdict.TESTED) -> None:
    usual = default or "what is expected"
    group.add_argument(
        "--require",
        type=_requirement,
        default=default,
        metavar=f"{{{','.join(REQUIREMENTS)}}}",
        help=f"the weakest verdict that passes ({usual}); with none, only wrong code fails",
    )


def add_plugin_flag(group: _ActionsContainer) -> None:
    group.add_argument(
        "--plugin",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="meanings of ops, in MLIR or Python",
    )


def load_plugins(files: Iterable[Path]) -> None:
    use_plugins(files)


def add_tool_timeout_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--tool-timeout",
        type=seconds,
        default=60,
        metavar="SECONDS",
        help="for each run of the compiler (60)",
    )


def add_check_flags(parser: ArgumentParser) -> None:
    """The flags that become `Options`."""
    group = parser.add_argument_group("checking")
    add = group.add_argument
    add("--timeout", type=seconds, default=10, metavar="SECONDS", help="for each function (10)")
    add("--engine", choices=ENGINES, default="auto", help="only prove, or only test")
    add("--seed", type=_seed, default=0, metavar="N", help="for the inputs of tests")
    add("--assume", choices=ASSUMPTIONS, action="append", default=[], help="leave out such inputs")
    add("--check", choices=CHECKS, action="append", default=[], help="also require this")
    add("--strict-float", action="store_true", help="allow no reordering of float reductions")
    add("--dump-smt", type=Path, metavar="FOLDER", help="save the SMT-LIB of each proof step")
    add_plugin_flag(group)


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
