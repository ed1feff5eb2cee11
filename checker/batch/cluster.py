"""Running jobs on a Dask cluster."""

import os
import pickle
import threading
from collections.abc import Callable, Sequence
from typing import Any

from mlir_prove.checker.batch.jobs import Job, Ledger, Lost, Place, packed, unpacked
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
    shared: object = None
    sent = None
    completed = dask.as_completed(loop=client.loop)

    def submit(place: Place, job: Job) -> None:
        nonlocal shared, sent
        if job.shared is not shared:
            # As the result of a task it outlives a worker that dies, which scattered data does not.
            shared, sent = (
                job.shared,
                client.submit(pickle.loads, pickle.dumps(job.shared), pure=False),
            )
        given = packed(job), sent, os.getcwd(), client.id
        future = client.submit(_run, *given, pure=False, priority=len(place))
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
            for following in ledger.record(place, job.restored(outcome)):
                submit(*following)
            tick()


def _run(data: bytes, shared: object, folder: str, client: str) -> Sequence[object]:
    """A Dask thread cannot be killed, so each has a process that does its work."""
    job = unpacked(data, shared)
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
