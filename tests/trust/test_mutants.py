"""Compiled code contradicts no verdict on a mutant of a generated program."""

import pytest

from tests.environment import ROOT, tool
from tests.judge.campaign import Campaign
from tests.judge.runner import RUNNER
from tests.judge.verdicts import Checker
from tests.semantics.soak import IS_SOAKING, SEED

PROGRAMS = 520 if IS_SOAKING else 7


@pytest.mark.timeout(4 * 3600 if IS_SOAKING else 300)
@pytest.mark.parametrize("lowers", [False, True], ids=["structured", "branches"])
def test_no_run_contradicts_a_verdict(tmp_path, lowers):
    tool(RUNNER)
    # The few mutants that a short limit leaves undecided would take most of the time.
    campaign, seeds = (
        Campaign(Checker(ROOT, 1), tmp_path, lowers=lowers),
        range(SEED * PROGRAMS, (SEED + 1) * PROGRAMS),
    )
    assert list(campaign.run(seeds)) == list(seeds)
    print(campaign.summary())
    assert not campaign.findings, "".join(file.read_text() for file in sorted(tmp_path.glob("*/*")))
    assert not any(outcome.startswith("unknown condition") for _, outcome in campaign.tally)
    assert campaign.tally["proved", "upheld"] > PROGRAMS / (1 + 2 * lowers)
    assert campaign.tally["refuted", "confirmed"] > PROGRAMS / (1 + 2 * lowers)
