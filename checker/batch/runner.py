"""The flags that say where jobs run, and running them so."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from mlir_prove.checker.batch import pool
from mlir_prove.checker.batch.checks import Settings, load_engines
from mlir_prove.checker.batch.jobs import Job, Ledger
from mlir_prove.checker.batch.progress import progress
from mlir_prove.checker.flags import add_workers_flag, load_plugins, options_of, positive_integer
from mlir_prove.checker.output import require_outputs

T = TypeVar("T")

INTERRUPTION = "interrupted before everything was checked"


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ArgumentTypeError("must be I/N with I from 1 to N, such as 2/4")
    return int(match[1]), int(match[2])


def add_scale_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("scale")
    add_workers_flag(group)
    add = group.add_argument
    add("--memory", type=positive_integer, default=4096, metavar="MIB", help="per worker (4096)")
    add("--cache", type=Path, metavar="FOLDER", help="keep verdicts for later runs")
    add("--shard", type=_shard, default=(1, 1), metavar="I/N", help="check the Ith of N parts")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


class Runner:
    """Faults in the flags show at once, before any time is spent.

    `more_plugins` are those that the inputs load by themselves.
    """

    def __init__(self, arguments: Namespace, more_plugins: Sequence[Path] = ()) -> None:
        self._arguments = arguments
        self.is_interrupted = False
        self.is_sharded: bool = arguments.shard[1] > 1
        options = options_of(arguments)
        require_outputs(arguments, [*options.plugins, *more_plugins])
        load_plugins(options.plugins)
        if options.dump_smt:
            options.dump_smt.mkdir(parents=True, exist_ok=True)
        cache = None
        # A verdict from the cache would leave no scripts to dump.
        if arguments.cache and not options.dump_smt:
            from mlir_prove.checker.batch.cache import Cache

            cache = Cache.at(arguments.cache, options, arguments.memory, more_plugins)
        self.settings = Settings(options, arguments.function, arguments.memory << 20, cache)

    def share_of(self, inputs: Sequence[T]) -> Sequence[T]:
        index, count = self._arguments.shard
        return inputs[index - 1 :: count]

    def run(self, jobs: Sequence[Job]) -> list[list[Any]]:
        """The findings of each job, as far as they go if the user interrupts."""
        ledger, arguments = Ledger(jobs), self._arguments
        try:
            with progress(ledger) as tick:
                if arguments.scheduler:
                    from mlir_prove.checker.batch import cluster

                    cluster.work_through(ledger, arguments.scheduler, tick)
                else:
                    if len(jobs) > 1 and not self.settings.cache:
                        load_engines()
                    pool.work_through(ledger, arguments.workers, tick)
        except KeyboardInterrupt:
            self.is_interrupted = True
        return ledger.findings()
