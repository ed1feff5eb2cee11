"""Units of work, and the record of what they found."""

import io
import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from attrs import frozen

# Gives the running job so many seconds of processor time from now.
Allow = Callable[[float], None]
# The number of a first job, then those of its descendants. Findings are reported in this order.
Place = tuple[int, ...]


class Job(ABC):
    @abstractmethod
    def run(self, allow: Allow) -> Sequence[object]:
        """Findings and further jobs, all picklable."""

    @abstractmethod
    def lost(self, reason: str) -> object:
        """The finding that stands for this job if it hangs, crashes or raises."""

    @property
    def shared(self) -> object:
        """A large part that many jobs hold. A worker is sent it once for all those in a row."""
        return None

    def restored(self, outcome: Sequence[object]) -> Sequence[object]:
        """`outcome`, with what was not worth sending back since the job itself has it."""
        return outcome


def packed(job: Job) -> bytes:
    """The job without its shared part."""
    pickler = _Pickler(stream := io.BytesIO())
    pickler.shared = job.shared
    pickler.dump(job)
    return stream.getvalue()


def unpacked(data: bytes, shared: object) -> Job:
    unpickler = _Unpickler(io.BytesIO(data))
    unpickler.shared = shared
    job: Job = unpickler.load()
    return job


class _Pickler(pickle.Pickler):
    shared: object

    def persistent_id(self, part: object) -> str | None:
        return "shared" if part is self.shared and part is not None else None


class _Unpickler(pickle.Unpickler):
    shared: object

    def persistent_load(self, _: object) -> object:
        return self.shared


class RunsJobs(Protocol):
    is_interrupted: bool

    def run(self, jobs: Sequence[Job]) -> list[list[Any]]:
        """The findings of each job."""


@frozen
class Lost:
    reason: str


@frozen
class Call(Job):
    """Finds what `function` returns, or `Lost`."""

    function: Callable[[], object]
    seconds: float

    def run(self, allow: Allow) -> Sequence[object]:
        allow(self.seconds)
        return [self.function()]

    def lost(self, reason: str) -> Lost:
        return Lost(reason)


class Ledger:
    """Keeps findings in an order that does not depend on when they arrive."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self.jobs = jobs
        self.finished = 0
        self._open = [1] * len(jobs)
        self._findings: dict[Place, object] = {}

    def record(self, place: Place, outcome: Sequence[object]) -> list[tuple[Place, Job]]:
        """Returns the jobs that follow from the one at `place`."""
        placed = [((*place, number), item) for number, item in enumerate(outcome)]
        following = [(at, item) for at, item in placed if isinstance(item, Job)]
        self._findings.update((at, item) for at, item in placed if not isinstance(item, Job))
        self._open[place[0]] += len(following) - 1
        self.finished += not self._open[place[0]]
        return following

    def findings(self) -> list[list[Any]]:
        """For each first job, all that it and its descendants have found."""
        groups: list[list[Any]] = [[] for _ in self.jobs]
        for place in sorted(self._findings):
            groups[place[0]].append(self._findings[place])
        return groups
