"""A process that runs jobs, and that can be killed when one overruns."""

import contextlib
import gc
import os
import signal
import sys
import time
from collections.abc import Iterable, Sequence
from multiprocessing.connection import Connection, Pipe
from typing import Any, NoReturn

from mlir_prove.checker.batch.jobs import Job, Lost, packed, unpacked

# What a job has until it asks for a time of its own.
_FIRST_SECONDS = 120.0
# The watchdog counts processor time. The clock only ends a job that waits, or is all but starved.
_SLOWEST = 10

_STOPPED = "the watchdog stopped the check"


class Worker:
    """The parent's handle on the process."""

    def __init__(self, pid: int, connection: "Connection[Any, Any]") -> None:
        self.connection = connection
        self.deadline = 0.0
        self._pid = pid
        self._shared: object = None

    @staticmethod
    def forked(inherited: Sequence[Job], siblings: Iterable["Worker"]) -> "Worker":
        """`inherited` jobs can be started by number, and so need not be picklable."""
        ours, theirs = Pipe()
        if not (pid := os.fork()):
            # A worker learns that its parent is gone only if nobody else holds the parent's end.
            for connection in (ours, *[sibling.connection for sibling in siblings]):
                connection.close()
            _serve(theirs, inherited)
        theirs.close()
        return Worker(pid, ours)

    @staticmethod
    def spawned(folder: str) -> "Worker":
        """For a parent with threads, which must not fork. Works in `folder` if it exists here."""
        ours, theirs = Pipe()
        argv = [sys.executable, "-m", __name__, folder]
        as_input = [(os.POSIX_SPAWN_DUP2, theirs.fileno(), 0)]
        pid = os.posix_spawn(sys.executable, argv, os.environ, file_actions=as_input)
        theirs.close()
        return Worker(pid, ours)

    def start(self, job: Job | int) -> None:
        self.deadline = time.monotonic() + _FIRST_SECONDS * _SLOWEST
        message: object = job
        if isinstance(job, Job) and job.shared is not None:
            is_new, self._shared = job.shared is not self._shared, job.shared
            message = packed(job), job.shared if is_new else None
        # If the process has died, `poll` says so.
        with contextlib.suppress(ConnectionError):
            self.connection.send(message)

    def poll(self) -> list[object] | Lost | None:
        """The job's outcome, or `None` while it runs. After `Lost` the process is gone."""
        try:
            while self.connection.poll():
                message: float | list[object] | Lost = self.connection.recv()
                if isinstance(message, Lost):
                    self.stop()
                if isinstance(message, list | Lost):
                    return message
                self.deadline = time.monotonic() + message * _SLOWEST
        except (EOFError, OSError):
            if (code := self.stop()) == -signal.SIGPROF:
                return Lost(f"{_STOPPED}, which took too much processor time")
            return Lost(f"the worker {how_it_ended(code)}")
        if time.monotonic() < self.deadline:
            return None
        self.stop()
        return Lost(f"{_STOPPED}, which hung or got too little of the processor")

    def stop(self) -> int:
        """Kills the process and any compiler that it runs, and returns its exit code."""
        if self.connection.closed:
            return 0
        self.connection.close()
        for kill in (os.kill, os.killpg):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                kill(self._pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])


def how_it_ended(code: int) -> str:
    if code < 0:
        return f"crashed ({signal.strsignal(-code)})"
    return f"failed with exit code {code}"


def _serve(connection: "Connection[Any, Any]", inherited: Sequence[Job]) -> NoReturn:
    def allow(seconds: float) -> None:
        connection.send(float(seconds))
        signal.setitimer(signal.ITIMER_PROF, min(seconds, 10**7))
        # Ends a hung worker whose parent was killed.
        signal.alarm(int(min(seconds, 10**7)) * _SLOWEST + 20)

    try:
        _detach()
        shared = None
        while True:
            job = connection.recv()
            if isinstance(job, tuple):
                job = unpacked(job[0], shared := job[1] or shared)
            signal.setitimer(signal.ITIMER_PROF, _FIRST_SECONDS)
            outcome = list((inherited[job] if isinstance(job, int) else job).run(allow))
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.alarm(0)
            connection.send(outcome)
    except MemoryError:
        connection.send(Lost("the check ran out of memory"))
    except Exception as error:
        # The process ends too, since the error may have left shared tables half changed.
        connection.send(Lost(f"internal error: {type(error).__name__}: {error}"[:500]))
    finally:
        os._exit(1)


def _detach() -> None:
    # In a group of its own, it is out of reach of Ctrl-C and can be killed with its children.
    os.setpgid(0, 0)
    for number in (signal.SIGALRM, signal.SIGPROF, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    # Standard output belongs to the report, whatever a plugin prints.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.set_int_max_str_digits(0)
    # Collecting inherited objects would copy every page that holds one.
    gc.freeze()


if __name__ == "__main__":
    with contextlib.suppress(OSError):
        os.chdir(sys.argv[1])
    _serve(Connection(0), ())
