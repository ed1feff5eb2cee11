"""Trying programs until the time is up, and keeping one small example of each fault."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from attrs import define, field, frozen

from mlir_prove.checker.batch.jobs import Allow, Job, Lost
from mlir_prove.checker.fuzz.edits import has_generic_form, printed, valid_module
from mlir_prove.checker.fuzz.pipelines import shorter
from mlir_prove.checker.fuzz.plan import BATCH, Passes, Plan
from mlir_prove.checker.fuzz.progress import Progress
from mlir_prove.checker.fuzz.shrink import smaller
from mlir_prove.checker.fuzz.signatures import Signature, signature
from mlir_prove.checker.fuzz.trial import REFUSED, Examiner, Trial
from mlir_prove.checker.fuzz.turns import Task, take_turns
from mlir_prove.checker.results import Verdict

# Outcomes of a campaign that no trial has.
KNOWN, UNREAD = "known", "unread"


@define
class Group:
    """Findings that look alike. `number` is that of the program that `example` was shrunk from."""

    signature: Signature
    example: Trial
    number: int
    count: int = 1


@frozen
class _Drawing(Job):
    plan: Plan
    numbers: Sequence[int]

    def run(self, allow: Allow) -> Sequence[object]:
        return [self.plan.batch(self.numbers)]

    def lost(self, reason: str) -> Lost:
        return Lost(reason)

    @property
    def shared(self) -> Plan:
        return self.plan


@define
class Campaign:
    """`end` is a reading of `time.monotonic`. `keep` is given each group when it is first found."""

    plan: Plan
    examiner: Examiner
    end: float
    keep: Callable[[Group], None]
    known: Sequence[Signature] = ()
    progress: Progress = field(factory=Progress)
    groups: list[Group] = field(factory=list)
    last_refusal: str = ""

    def run(self, limit: int | None, workers: int, between: Callable[[], None]) -> None:
        """Tries the programs below `limit`, and calls `between` ahead of each batch."""

        def tasks() -> Iterator[Task[None]]:
            for numbers in self.progress.batches(limit):
                between()
                yield self._batch(numbers)
                if self._is_late:
                    return

        take_turns(tasks(), workers)

    @property
    def _is_late(self) -> bool:
        return time.monotonic() >= self.end

    def _batch(self, numbers: Sequence[int]) -> Task[None]:
        (batch,) = yield _Drawing(self.plan, numbers)
        if batch is None or isinstance(batch, Lost):
            self.last_refusal = batch.reason if batch else "no test that was drawn could be read"
            for number in numbers:
                self.progress.count(number, UNREAD)
            return
        trials = yield from self.examiner.compiled(*batch)
        for number, compiled in zip(numbers, trials, strict=True):
            trial = yield from self.examiner.checked(compiled)
            if trial.outcome == REFUSED:
                self.last_refusal = trial.message
            if trial.is_finding:
                yield from self._shrink_and_record(trial, number)
            else:
                self.progress.count(number, trial.outcome)
            if self._is_late:
                return

    def _shrink_and_record(self, trial: Trial, number: int) -> Task[None]:
        try:
            while self._is_new(trial) and (small := (yield from self._simpler(trial))):
                trial = small
            if self._is_new(trial) and has_generic_form(trial.before):
                trial = (yield from self._in_custom_form(trial)) or trial
        finally:
            # A finding is kept even if the user interrupts its shrinking.
            self._record(trial, number)

    def _is_new(self, trial: Trial) -> bool:
        key, seen = signature(trial), [*self.known, *[group.signature for group in self.groups]]
        return not any(other.covers(key) for other in seen)

    def _record(self, trial: Trial, number: int) -> None:
        key = signature(trial)
        is_known = any(other.covers(key) for other in self.known)
        self.progress.count(number, KNOWN if is_known else trial.outcome)
        if is_known:
            return
        if group := next((group for group in self.groups if group.signature.covers(key)), None):
            group.count += 1
        else:
            self.groups.append(Group(key, trial, number))
            self.keep(self.groups[-1])

    def _simpler(self, trial: Trial) -> Task[Trial | None]:
        """With fewer passes or options, with its first pass done, or with fewer ops."""
        pipeline, tool = trial.passes.pipeline, self.plan.tool
        for fewer in shorter(pipeline):
            if found := (yield from self._alike(trial, [trial.before], Passes.drawn(fewer, tool))):
                return found
        if len(pipeline) > 1:
            first, rest = Passes.drawn(pipeline[:1], tool), Passes.drawn(pipeline[1:], tool)
            (begun,) = yield from self.examiner.compiled([trial.before], first)
            module = valid_module(begun.after) if begun.after else None
            if module and (
                found := (yield from self._alike(trial, [printed(module.children)], rest))
            ):
                return found
        candidates = smaller(trial.before)
        while not self._is_late and (batch := list(islice(candidates, BATCH))):
            if found := (yield from self._alike(trial, batch, trial.passes)):
                return found
        return None

    def _in_custom_form(self, trial: Trial) -> Task[Trial | None]:
        (reprinted,) = yield from self.examiner.compiled([trial.before], Passes(()))
        if not reprinted.after:
            return None
        return (yield from self._alike(trial, [reprinted.after], trial.passes))

    def _alike(self, trial: Trial, programs: Sequence[str], passes: Passes) -> Task[Trial | None]:
        """The first that fails as `trial` does."""
        for compiled in (yield from self.examiner.compiled(programs, passes)):
            if self._is_late:
                break
            candidate = yield from self.examiner.checked(compiled)
            is_alike = candidate.outcome == trial.outcome and (
                trial.outcome == Verdict.REFUTED or signature(candidate) == signature(trial)
            )
            if is_alike:
                return candidate
        return None
