"""Compiled code contradicts no verdict on a mutant of a generated program."""

import pytest

from tests.environment import ROOT, tool
from tests.judge.campaign import Campaign
from tests.judge.runner import RUNNER
from tests.judge.verdicts import Checker
from tests.semantics.soak import IS_SOAKING, SEED

# How many programs, and how many of them it takes to uphold a proof and confirm a refutation.
SAMPLES = {None: (7, 1), "branches": (7, 3), "llvm": (1, 1)}


@pytest.mark.timeout(4 * 3600 if IS_SOAKING else 300)
@pytest.mark.parametrize("lowers", SAMPLES, ids=lambda lowers: lowers or "structured")
def test_no_run_contradicts_a_verdict(tmp_path, lowers):
    tool(RUNNER)
    programs, each = SAMPLES[lowers]
    programs = 520 if IS_SOAKING else programs
    # The few mutants that a short limit leaves undecided would take most of the time.
    campaign, seeds = (
        Campaign(Checker(ROOT, 1), tmp_path, lowers=lowers),
        range(SEED * programs, (SEED + 1) * programs),
    )
    assert list(campaign.run(seeds)) == list(seeds)
    print(campaign.summary())
    assert not campaign.findings, "".join(file.read_text() for file in sorted(tmp_path.glob("*/*")))
    assert not any(outcome.startswith("unknown condition") for _, outcome in campaign.tally)
    assert campaign.tally["proved", "upheld"] > programs / each
    assert campaign.tally["refuted", "confirmed"] > programs / each
