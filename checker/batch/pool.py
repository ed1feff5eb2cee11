"""Running jobs on this machine's cores."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from multiprocessing.connection import wait
from typing import Any, TypeVar

from attrs import Factory, define

from mlir_prove.checker.batch.jobs import Call, Job, Ledger, Lost, Place
from mlir_prove.checker.batch.worker import Worker
from mlir_prove.ir.syntax.blobs import inherited_blobs

T = TypeVar("T")

_TICK_SECONDS = 0.25


def hard_limit(timeout: float) -> float:
    """When to stop a check with that budget. Counted work is only roughly processor time."""
    return timeout * 3 + 5


def run_jobs(jobs: Iterable[Job], workers: int = 1) -> list[list[Any]]:
    """The findings of each job."""
    ledger = Ledger(list(jobs))
    work_through(ledger, workers)
    return ledger.findings()


def run_each(calls: Iterable[Callable[[], T]], seconds: float, workers: int = 1) -> list[T | Lost]:
    """What each call returns within `seconds`. Calls may be closures; their values are pickled."""
    return [found for (found,) in run_jobs([Call(call, seconds) for call in calls], workers)]


@define(eq=False)
class _Core:
    """`following` are the jobs that came from this worker, which has their input parsed."""

    worker: Worker | None = None
    running: tuple[Place, Job] | None = None
    following: deque[tuple[Place, Job]] = Factory(deque)


@inherited_blobs()
def work_through(ledger: Ledger, workers: int, tick: Callable[[], None] = lambda: None) -> None:
    """Calls `tick` now and then. If interrupted, the ledger holds what was found until then."""
    waiting: deque[tuple[Place, Job]] = deque(((n,), job) for n, job in enumerate(ledger.jobs))
    cores = [_Core() for _ in range(workers)]
    try:
        while True:
            # Those with work of their own choose first, and then those with a process.
            for core in sorted(cores, key=lambda core: (not core.following, not core.worker)):
                if core.running is None:
                    _start_next_job(core, cores, waiting, ledger)
            busy = [core.worker for core in cores if core.running and core.worker]
            if not busy:
                return
            left = min(worker.deadline for worker in busy) - time.monotonic()
            wait([worker.connection for worker in busy], max(0, min(left, _TICK_SECONDS)))
            for core in cores:
                _collect(core, ledger)
            tick()
    finally:
        for core in cores:
            if core.worker:
                core.worker.stop()


def _start_next_job(
    core: _Core, cores: list[_Core], waiting: deque[tuple[Place, Job]], ledger: Ledger
) -> None:
    if queue := core.following or waiting:
        core.running = queue.popleft()
    elif longest := max((other.following for other in cores), key=len):
        core.running = longest.pop()
    else:
        return
    if core.worker is None:
        core.worker = Worker.forked(ledger.jobs, [other.worker for other in cores if other.worker])
    place, job = core.running
    core.worker.start(place[0] if len(place) == 1 else job)


def _collect(core: _Core, ledger: Ledger) -> None:
    if not core.running or not core.worker or (outcome := core.worker.poll()) is None:
        return
    (place, job), core.running = core.running, None
    if isinstance(outcome, Lost):
        core.worker, outcome = None, [job.lost(outcome.reason)]
    core.following.extendleft(reversed(ledger.record(place, job.restored(outcome))))
