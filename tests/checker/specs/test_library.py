"""Every spec that ships gets the verdict that it expects.

A rule for every rank is checked directly up to rank 2, and the argument for every rank does the
rest. With MLIR_PROVE_SOAK=1, it is checked just as `spec` does.
"""

import subprocess

import pytest
from attrs import evolve

from mlir_prove.checker.options import Options
from mlir_prove.checker.specs.checking import check_spec
from mlir_prove.checker.specs.files import is_spec_file, read_specs
from mlir_prove.checker.specs.generic import RuleSpec
from mlir_prove.ir.syntax import print_op
from tests.environment import ROOT, tool
from tests.soak import IS_SOAKING

FILES = sorted(filter(is_spec_file, (ROOT / "specs").rglob("*")))


def shortened(spec):
    if IS_SOAKING or not (isinstance(spec, RuleSpec) and spec.rule.is_open):
        return spec
    lowest = spec.rule.ranks[0]
    return evolve(spec, rule=evolve(spec.rule, ranks=range(lowest, max(lowest, 2) + 1)))


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT / "specs")))
def test_file_gets_its_verdicts(path):
    outcomes = [check_spec(shortened(spec)) for spec in read_specs(path, Options(timeout=60))]
    assert [str(outcome) for outcome in outcomes if not outcome.is_as_expected] == []
    for result in [outcome.result for outcome in outcomes if path.suffix == ".rule"]:
        is_for_every_rank = result.verdict == "proved" and "at every rank" in result.notes[0]
        assert result.verdict == "refuted" or is_for_every_rank or "couples axes" in result.reason


def rule_specs():
    return [
        spec for path in FILES if path.suffix == ".rule" for spec in read_specs(path, Options())
    ]


def test_each_rule_has_a_refuted_near_miss():
    names = {"proved": set(), "refuted": set()}
    for spec in rule_specs():
        names[spec.directives.expected].add((spec.position.source.name, spec.name.split(".")[0]))
    assert names["proved"] == names["refuted"]
    assert len(names["proved"]) >= 40


def test_mlir_opt_accepts_the_rules_at_their_lowest_and_highest_ranks():
    ends = [spec.cases[end] for spec in rule_specs() for end in (0, -1)]
    text = "\n// -----\n".join(print_op(instance.rewrite().module) for instance in ends)
    command = [tool("mlir-opt-22"), "--split-input-file"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
