"""Running jobs on this machine's cores."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable
from multiprocessing.connection import wait
from typing import Any, TypeVar

from attrs import Factory, define

from mlir_prove.checker.batch.jobs import Call, Job, Ledger, Lost, Place
from mlir_prove.checker.batch.worker import Worker

T = TypeVar("T")

_TICK_SECONDS = 0.25


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def hard_limit(timeout: float) -> float:
    """When to kill a check that was told to take `timeout`; it needs a moment to wind up."""
    return timeout * 1.05 + 1


def run_jobs(jobs: Iterable[Job], workers: int = 1) -> list[list[Any]]:
    """The findings of each job."""
    ledger = Ledger(list(jobs))
    work_through(ledger, workers)
    return ledger.findings()


def run_each(calls: Iterable[Callable[[], T]], seconds: float, workers: int = 1) -> list[T | Lost]:
    """What each call returns within `seconds`. Calls may be closures; their values are pickled."""
    return [found for (found,) in run_jobs([Call(call, seconds) for call in calls], workers)]


@define(eq=False)
class _Seat:
    """`following` are the jobs that came from this worker, which has their input parsed."""

    worker: Worker | None = None
    running: tuple[Place, Job] | None = None
    following: deque[tuple[Place, Job]] = Factory(deque)


def work_through(ledger: Ledger, workers: int, tick: Callable[[], None] = lambda: None) -> None:
    """Calls `tick` now and then. If interrupted, the ledger holds what was found until then."""
    waiting: deque[tuple[Place, Job]] = deque(((n,), job) for n, job in enumerate(ledger.jobs))
    seats = [_Seat() for _ in range(workers)]
    try:
        while True:
            # Those with work of their own choose first, and then those with a process.
            for seat in sorted(seats, key=lambda seat: (not seat.following, not seat.worker)):
                if seat.running is None:
                    _employ(seat, seats, waiting, ledger)
            busy = [seat.worker for seat in seats if seat.running and seat.worker]
            if not busy:
                return
            left = min(worker.deadline for worker in busy) - time.monotonic()
            wait([worker.connection for worker in busy], max(0, min(left, _TICK_SECONDS)))
            for seat in seats:
                _collect(seat, ledger)
            tick()
    finally:
        for seat in seats:
            if seat.worker:
                seat.worker.stop()


def _employ(
    seat: _Seat, seats: list[_Seat], waiting: deque[tuple[Place, Job]], ledger: Ledger
) -> None:
    if queue := seat.following or waiting:
        seat.running = queue.popleft()
    elif longest := max((other.following for other in seats), key=len):
        seat.running = longest.pop()
    else:
        return
    if seat.worker is None:
        seat.worker = Worker.forked(ledger.jobs, [other.worker for other in seats if other.worker])
    place, job = seat.running
    seat.worker.start(place[0] if len(place) == 1 else job)


def _collect(seat: _Seat, ledger: Ledger) -> None:
    if not seat.running or not seat.worker or (outcome := seat.worker.poll()) is None:
        return
    (place, job), seat.running = seat.running, None
    if isinstance(outcome, Lost):
        seat.worker, outcome = None, [job.lost(outcome.reason)]
    seat.following.extendleft(reversed(ledger.record(place, outcome)))
