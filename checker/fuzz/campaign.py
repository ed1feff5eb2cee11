"""Trying programs until the time is up, and keeping one small example of each fault."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from attrs import define, field

from mlir_prove.checker.fuzz.shrink import smaller
from mlir_prove.checker.fuzz.trial import REFUSED, Examiner, Trial
from mlir_prove.checker.results import Verdict

_INCIDENTAL_OPS = {"func.func", "func.return", "arith.constant", "tensor.empty"}
_BATCH = 10

Signature = tuple[str, str]


@define
class Group:
    """Findings that look alike. `number` is that of the program that `example` was shrunk from."""

    signature: Signature
    example: Trial
    number: int
    count: int = 1


def signature(trial: Trial) -> Signature:
    """The ops of a miscompiled program, and otherwise the message without its particulars."""
    if trial.outcome != Verdict.REFUTED:
        return trial.outcome, re.sub(r"(tensor|memref)<.*|-?\d+|%\w+", "", trial.message)
    ops = set(re.findall(r"(?<![\w#!%.])[a-z]+\.[a-z_]+", trial.before)) - _INCIDENTAL_OPS
    return trial.outcome, " ".join(sorted(op for op in ops if not op.endswith(".yield")))


@define
class Campaign:
    """`end` is a reading of `time.monotonic`."""

    examiner: Examiner
    end: float
    outcomes: Counter[str] = field(factory=Counter)
    groups: dict[Signature, Group] = field(factory=dict)
    last_refusal: Trial | None = None

    def run(self, programs: Iterable[str]) -> Iterator[Group]:
        """Gives each group when it is first found."""
        for number, trial in enumerate(self._trials(programs)):
            self.outcomes[trial.outcome] += 1
            if trial.outcome == REFUSED:
                self.last_refusal = trial
            if trial.is_finding:
                yield from self._shrink_and_record(trial, number)
            if time.monotonic() >= self.end:
                return

    def _trials(self, programs: Iterable[str]) -> Iterator[Trial]:
        remaining = iter(programs)
        while batch := list(islice(remaining, _BATCH)):
            yield from self.examiner.examine_all(batch)

    def _shrink_and_record(self, trial: Trial, number: int) -> Iterator[Group]:
        try:
            while signature(trial) not in self.groups and (small := self._smaller(trial)):
                trial = small
        finally:
            # A finding is kept even if the user interrupts its shrinking.
            if group := self._record(trial, number):
                yield group

    def _smaller(self, trial: Trial) -> Trial | None:
        for candidate in self._trials(smaller(trial.before)):
            if time.monotonic() >= self.end:
                break
            if _is_same_fault(candidate, trial):
                return candidate
        return None

    def _record(self, trial: Trial, number: int) -> Group | None:
        key = signature(trial)
        if key in self.groups:
            self.groups[key].count += 1
            return None
        self.groups[key] = Group(key, trial, number)
        return self.groups[key]


def _is_same_fault(candidate: Trial, trial: Trial) -> bool:
    if trial.outcome == Verdict.REFUTED:
        return candidate.outcome == Verdict.REFUTED
    return signature(candidate) == signature(trial)
