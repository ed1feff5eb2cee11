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
from mlir_prove.checker.batch.lifeline import Lifeline
from mlir_prove.checker.process import ENDINGS, reserve_standard_streams
from mlir_prove.checker.storage import losses

# What a job has until it asks for a time of its own.
_FIRST_SECONDS = 120.0
# The watchdog counts processor time. The clock only ends a job that waits, or is all but starved.
_SLOWEST = 10

_STOPPED = "the watchdog stopped the check"


class Worker:
    """The parent's handle on the process."""

    def __init__(self, pid: int, connection: "Connection[Any, Any]", lifeline: Lifeline) -> None:
        self.connection = connection
        self.deadline = 0.0
        self._pid, self._lifeline = pid, lifeline
        self._shared: object = None
        # In a group of its own, it is out of reach of Ctrl-C and can be killed with its children.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.setpgid(pid, pid)
        lifeline.tie(pid)

    @staticmethod
    def forked(inherited: Sequence[Job], siblings: Iterable["Worker"]) -> "Worker":
        """`inherited` jobs can be started by number, and so need not be picklable."""
        reserve_standard_streams()
        (ours, theirs), lifeline = Pipe(), Lifeline()
        # An interrupt must not unwind the child into its parent's code.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
        try:
            if not (pid := os.fork()):
                # It learns that its parent is gone only if nobody else holds the parent's ends.
                ours.close()
                lifeline.cut()
                for sibling in siblings:
                    sibling.connection.close()
                    sibling._lifeline.cut()
                _serve(theirs, inherited)
            theirs.close()
            return Worker(pid, ours, lifeline)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    @staticmethod
    def spawned(folder: str) -> "Worker":
        """For a parent with threads, which must not fork. Works in `folder` if it exists here."""
        (ours, theirs), lifeline = Pipe(), Lifeline()
        argv = [sys.executable, "-m", __name__, folder]
        ends = [
            (os.POSIX_SPAWN_DUP2, theirs.fileno(), 0),
            (os.POSIX_SPAWN_DUP2, lifeline.theirs, 3),
        ]
        pid = os.posix_spawn(sys.executable, argv, os.environ, file_actions=ends, setpgroup=0)
        theirs.close()
        return Worker(pid, ours, lifeline)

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
                message: float | tuple[str, ...] | list[object] | Lost = self.connection.recv()
                if isinstance(message, tuple):
                    losses.extend({*message}.difference(losses))
                    continue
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
        self._lifeline.cut()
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
            if losses:
                connection.send(tuple(losses))
            connection.send(outcome)
    except MemoryError:
        connection.send(Lost("the check ran out of memory"))
    except Exception as error:
        # The process ends too, since the error may have left shared tables half changed.
        connection.send(Lost(f"internal error: {type(error).__name__}: {error}"[:500]))
    finally:
        os._exit(1)


def _detach() -> None:
    os.setpgid(0, 0)
    for number in (signal.SIGALRM, signal.SIGPROF, *ENDINGS):
        # Ignoring a signal drops one that was meant for the parent's group, and is still pending.
        signal.signal(number, signal.SIG_IGN)
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDINGS)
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
