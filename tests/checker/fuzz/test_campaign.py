import os
import time

import pytest

from mlir_prove.checker.batch.jobs import Call, Lost
from mlir_prove.checker.drivers.tool import Tool
from mlir_prove.checker.fuzz.campaign import Campaign
from mlir_prove.checker.fuzz.generate import FAMILIES, program
from mlir_prove.checker.fuzz.plan import Plan
from mlir_prove.checker.fuzz.progress import Progress
from mlir_prove.checker.fuzz.trial import CRASHED, Trial
from mlir_prove.checker.fuzz.turns import take_turns


class InterruptedWhileShrinking:
    def compiled(self, programs, passes):
        if programs != [program("0/0")]:
            raise KeyboardInterrupt
        yield from ()
        return [Trial(programs[0], passes, CRASHED, "it crashed")]

    def checked(self, trial):
        yield from ()
        return trial


def test_an_interrupt_loses_no_finding():
    kept, plan = [], Plan(Tool("opt"), 0, FAMILIES, ("--pass",))
    campaign = Campaign(plan, InterruptedWhileShrinking(), time.monotonic() + 200, kept.append)
    with pytest.raises(KeyboardInterrupt):
        campaign.run(1, 1, lambda: None)
    assert [group.example.before for group in kept] == [program("0/0")]
    assert campaign.progress.outcomes == {CRASHED: 1}


def test_programs_that_were_under_way_come_first_when_a_campaign_goes_on():
    progress = Progress()
    first, second = progress.batches(13)
    for number in first[:8] + second[:1]:
        progress.count(number, "proved")
    assert list(progress.batches(22)) == [[8, 9], [11, 12], [*range(13, 20)], [20, 21]]


def test_tasks_share_the_workers_and_outlive_one_that_dies():
    found = []

    def task(function):
        found.extend((yield Call(function, 60)))
        found.extend((yield Call(os.getpid, 60)))

    take_turns(map(task, [os.getpid, os.getpid, Tool]), 2)
    (lost,) = [item for item in found if isinstance(item, Lost)]
    assert "TypeError" in lost.reason
    assert len(found) == 6 and len(set(found) - {lost}) == 3
