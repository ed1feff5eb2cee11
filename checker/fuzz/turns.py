"""Running tasks side by side, each of which hands its jobs to a worker of its own."""

import time
from collections.abc import Generator, Iterator, Sequence
from multiprocessing.connection import wait
from typing import Any, TypeVar

from attrs import define

from mlir_prove.checker.batch.jobs import Job, Lost
from mlir_prove.checker.batch.worker import Worker

T = TypeVar("T")
# It yields each job that it needs, and is sent that job's outcome.
Task = Generator[Job, Sequence[Any], T]


@define(eq=False)
class _Core:
    task: Task[None] | None = None
    job: Job | None = None
    worker: Worker | None = None


def take_turns(tasks: Iterator[Task[None]], workers: int) -> None:
    """Until there are no more tasks. If it is interrupted, those that are under way are closed."""
    cores = [_Core() for _ in range(workers)]
    try:
        for core in cores:
            _advance(core, None, tasks, cores)
        while busy := {core: core.worker for core in cores if core.job and core.worker}:
            left = min(worker.deadline for worker in busy.values()) - time.monotonic()
            wait([worker.connection for worker in busy.values()], max(0, left))
            for core, worker in busy.items():
                outcome = worker.poll()
                if isinstance(outcome, Lost) and core.job:
                    core.worker, outcome = None, [core.job.lost(outcome.reason)]
                if outcome is not None:
                    _advance(core, outcome, tasks, cores)
    finally:
        for core in cores:
            if core.worker:
                core.worker.stop()
        for core in cores:
            if core.task:
                core.task.close()


def _advance(
    core: _Core, outcome: Any, tasks: Iterator[Task[None]], cores: Sequence[_Core]
) -> None:
    """Starts the core's next job, if there is one."""
    core.job = None
    while core.job is None:
        if (task := core.task or next(tasks, None)) is None:
            return
        core.task = task
        try:
            core.job = task.send(outcome)
        except StopIteration:
            core.task, outcome = None, None
    if core.worker is None:
        core.worker = Worker.forked([], [other.worker for other in cores if other.worker])
    core.worker.start(core.job)
