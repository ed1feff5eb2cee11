"""The corpus: every label holds, and no real rewrite raises an alarm."""

import json

import pytest

from mlir_prove.checker import check
from tests.environment import ROOT, corpus

SHARDS = 4
TRIAGED = {line.partition(":")[0] for line in (ROOT / "tests/triaged.txt").read_text().splitlines()}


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
def test_real_rewrites_are_proved_and_each_alarm_is_a_real_bug(shard):
    verdicts = {
        folder.name: worst(folder, timeout=60 if folder.name in TRIAGED else 10)
        for folder, _ in cases("rewrites")[shard::SHARDS]
    }
    alarms = {name for name, verdict in verdicts.items() if verdict.is_failure}
    assert alarms == TRIAGED & verdicts.keys()
    defined = [verdict for verdict in verdicts.values() if verdict != "vacuous"]
    assert defined.count("proved") >= 0.95 * len(defined)


@pytest.mark.parametrize("shard", range(SHARDS))
def test_pairs_that_a_release_got_wrong(shard):
    for folder, label in cases("soundness")[shard::SHARDS]:
        (result,) = check(folder / "before.mlir", folder / "after.mlir", timeout=60)
        leaves_inputs_out = set(result.assumptions) - {"source-poison", "speculation"}
        assert {
            "refuted": result.verdict == "refuted",
            "right": result.verdict in ("proved", "tested"),
            "qualified": result.verdict != "proved" or leaves_inputs_out,
        }[label], (folder.name, result)
