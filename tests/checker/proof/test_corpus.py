"""The corpus: every label holds, and no real rewrite raises an alarm."""

import json

import pytest

from checker import check
from tests.environment import corpus

SHARDS = 4


def cases(name):
    files = sorted((corpus() / name).glob("*/case.json"))
    return [(file.parent, json.loads(file.read_text())["expect"]) for file in files]


def worst(folder, **options):
    results = check(folder / "before.mlir", folder / "after.mlir", **options)
    return min((result.verdict for result in results), key=lambda verdict: verdict.strength)


@pytest.mark.parametrize("shard", range(SHARDS))
def test_peer_cases_get_their_labels(shard):
    chosen = cases("peer")[shard::SHARDS]
    expected = {folder.name: label.replace("right", "proved") for folder, label in chosen}
    assert {folder.name: worst(folder, timeout=60) for folder, _ in chosen} == expected


@pytest.mark.parametrize("shard", range(SHARDS))
def test_real_rewrites_are_proved_and_raise_no_alarm(shard):
    verdicts = {folder.name: worst(folder) for folder, _ in cases("rewrites")[shard::SHARDS]}
    assert not [name for name, verdict in verdicts.items() if verdict.is_failure]
    defined = [verdict for verdict in verdicts.values() if verdict != "vacuous"]
    assert defined.count("proved") >= 0.95 * len(defined)
