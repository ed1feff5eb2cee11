"""Running jobs on a Dask cluster."""

import os
import threading
from collections.abc import Callable, Sequence
from typing import Any

from mlir_prove.checker.batch.jobs import Job, Ledger, Lost, Place
from mlir_prove.checker.batch.worker import Worker
from mlir_prove.checker.usage import UsageError

_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 120

_thread = threading.local()


def work_through(ledger: Ledger, address: str, tick: Callable[[], None]) -> None:
    """Dask hands the job of a worker that dies to another one."""
    try:
        import distributed
    except ImportError:
        raise UsageError("--scheduler needs Dask: pip install 'mlir-prove[cluster]'") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot use the scheduler at {address}: {error}") from None
    running: dict[Any, tuple[Place, Job]] = {}
    completed = dask.as_completed(loop=client.loop)

    def submit(place: Place, job: Job) -> None:
        future = client.submit(_run, job, os.getcwd(), client.id, pure=False, priority=len(place))
        running[future] = place, job
        completed.add(future)

    with client:
        for number, job in enumerate(ledger.jobs):
            submit((number,), job)
        for future in completed:
            place, job = running.pop(future)
            try:
                outcome = future.result()
            except Exception as error:
                outcome = [job.lost(f"the cluster lost the job: {type(error).__name__}: {error}")]
            for following in ledger.record(place, outcome):
                submit(*following)
            tick()


def _run(job: Job, folder: str, client: str) -> Sequence[object]:
    """A Dask thread cannot be killed, so each has a process that does its work."""
    worker: Worker | None = getattr(_thread, "worker", None)
    # Another run may have other plugins.
    if worker is not None and _thread.client != client:
        worker.stop()
    if worker is None or worker.connection.closed:
        worker = _thread.worker = Worker.spawned(folder)
        _thread.client = client
    worker.start(job)
    while (outcome := worker.poll()) is None:
        worker.connection.poll(0.25)
    return [job.lost(outcome.reason)] if isinstance(outcome, Lost) else outcome
