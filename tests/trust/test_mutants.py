"""Compiled code contradicts no verdict on a mutant of a generated program."""

import pytest

from tests.environment import ROOT, tool
from tests.judge.campaign import Campaign
from tests.judge.runner import RUNNER
from tests.judge.verdicts import Checker
from tests.soak import IS_SOAKING, SEED

# For each kind, the programs of a quick run and the shards of a long one.
SAMPLES = {
    "structured": (5, 24),
    "branches": (7, 5),
    "llvm": (1, 5),
    "ops": (2, 11),
    "tosa": (2, 5),
}
SHARDS = [
    (kind, n) for kind, (_, long) in SAMPLES.items() for n in range(long if IS_SOAKING else 1)
]
MUTANTS_IN_A_SHARD = 1000


@pytest.mark.timeout(3600 if IS_SOAKING else 300)
@pytest.mark.parametrize(("kind", "shard"), SHARDS)
def test_no_run_contradicts_a_verdict(tmp_path, kind, shard):
    tool(RUNNER)
    first = (100 * SEED + shard) * MUTANTS_IN_A_SHARD
    seeds = range(first, first + (MUTANTS_IN_A_SHARD if IS_SOAKING else SAMPLES[kind][0]))
    # The few mutants that a short limit leaves undecided would take most of the time.
    campaign = Campaign(Checker(ROOT, 1), tmp_path, kind=kind)
    is_full = any(campaign.tally.total() >= MUTANTS_IN_A_SHARD for _ in campaign.run(seeds))
    print(campaign.summary())
    assert is_full or not IS_SOAKING
    assert not campaign.findings, "".join(file.read_text() for file in sorted(tmp_path.glob("*/*")))
    assert not any(outcome.startswith("unknown condition") for _, outcome in campaign.tally)
    assert campaign.tally["proved", "upheld"] > campaign.tally.total() / 20
    assert campaign.tally["refuted", "confirmed"] > campaign.tally.total() / 20
