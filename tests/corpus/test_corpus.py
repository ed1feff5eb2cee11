"""The corpus: no verdict is weaker than its pin, every label holds, and every alarm is real."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from mlir_prove import Verdict
from tests.corpus.pins import checked
from tests.environment import ROOT
from tests.soak import IS_SOAKING

TRIAGED = {line.partition(":")[0] for line in (ROOT / "tests/triaged.txt").read_text().splitlines()}
SHARDS = {"rewrites": 4, "peer": 1, "soundness": 1, "miscompiles": 1, "disputed": 1}
SHARDS |= {"reported": 1, "upstream": 4, "lowered": 4, "tosa": 2} if IS_SOAKING else {}


def holds(label, result):
    verdict = Verdict(result["verdict"])
    leaves_inputs_out = set(result["assumptions"]) - {"source-poison", "speculation"}
    return {
        "right": not verdict.is_failure,
        "refuted": verdict == "refuted",
        "invalid": verdict == "invalid",
        "qualified": verdict != "proved" or leaves_inputs_out,
        "unlabelled": True,
    }[label]


@pytest.mark.parametrize(
    ("name", "shard"), [(name, f"{n + 1}/{of}") for name, of in SHARDS.items() for n in range(of)]
)
def test_verdicts_are_as_strong_as_their_pins(name, shard, tmp_path):
    done = checked(name, tmp_path, "--jobs=1", f"--shard={shard}")
    assert done.results
    assert [(r["before"], r["verdict"]) for r in done.results if not r["known"]] == []
    assert done.returncode == 0
    cases = defaultdict(list)
    for result in done.results:
        cases[Path(result["before"]).parent].append(result)
    for folder, results in cases.items():
        worst = min(results, key=lambda result: Verdict(result["verdict"]).strength)
        label = json.loads((tmp_path / folder / "case.json").read_text())["expect"]
        if name == "rewrites":
            label = "refuted" if folder.name in TRIAGED else "right"
        # Not all of `reported` has a meaning here.
        is_answered = name != "reported" or worst["verdict"] not in ("unsupported", "unknown")
        assert holds(label, worst) or not is_answered, (folder.name, worst["reason"])
