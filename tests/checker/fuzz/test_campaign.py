import pytest

from mlir_prove.checker.fuzz.campaign import Campaign
from mlir_prove.checker.fuzz.generate import program
from mlir_prove.checker.fuzz.trial import CRASHED, Trial


class InterruptedWhileShrinking:
    def examine_all(self, programs):
        if programs != [program("0")]:
            raise KeyboardInterrupt
        return [Trial(programs[0], CRASHED, "it crashed")]


def test_an_interrupt_loses_no_finding():
    groups = Campaign(InterruptedWhileShrinking(), float("inf")).run([program("0")])
    assert next(groups).example.before == program("0")
    with pytest.raises(KeyboardInterrupt):
        next(groups)
