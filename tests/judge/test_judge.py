"""How the judge makes mutants, and what it does with a finding."""

import ast
import re
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from mlir_prove.ir.syntax import parse, print_op
from tests.environment import tool
from tests.judge import llvm_changes
from tests.judge.campaign import Campaign, Family, family
from tests.judge.inputs import edge_inputs
from tests.judge.mutants import CHANGES, Mutant, mutants
from tests.judge.runner import RUNNER, in_llvm
from tests.judge.trees import Edit, edited

pytestmark = pytest.mark.usefixtures("runner")


@pytest.fixture
def runner():
    tool(RUNNER)


def test_the_judge_shares_nothing_with_the_prover():
    imported = set()
    for file in Path(__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    own = {name for name in imported if re.match(r"mlir_prove(?!\.ir\b)", name)}
    assert own == {"mlir_prove.checker.fuzz.generate", "mlir_prove.checker.fuzz.makers"}


def test_a_seed_fixes_the_mutants_and_every_change_is_made():
    families = [family(seed) for seed in range(45)]
    texts = [[print_op(m.module) for m in found.mutants] for found in (families[0], family(0))]
    assert texts[0] == texts[1]
    made = {c.split()[0] for found in families for m in found.mutants for c in m.changes}
    assert made == {change.__name__ for change in CHANGES}


def test_every_change_to_lowered_code_has_a_place():
    text = """func.func @f(%m: memref<?xi8, strided<[?], offset: ?>>, %i: index, %y: i8) -> i1 {
      %b = memref.alloc() : memref<i8>
      %x = memref.load %m[%i] : memref<?xi8, strided<[?], offset: ?>>
      memref.store %x, %b[] : memref<i8>
      memref.dealloc %b : memref<i8>
      %r = arith.cmpi slt, %x, %y : i8
      return %r : i1
    }"""
    module = parse(in_llvm(text, []))
    for change in llvm_changes.CHANGES:
        assert mutants(module, Random(0), 1, {change: 1}), change.__name__


class Credulous:
    def results(self, pairs):
        return [{"verdict": "proved", "assumptions": [], "limits": []} for _ in pairs]


def test_a_finding_is_shrunk_and_saved(tmp_path):
    source = parse("""func.func @f(%x: i8) -> (i8, i8) {
      %square = arith.muli %x, %x : i8
      vector.print %square : i8
      %double = arith.addi %x, %x : i8
      return %square, %double : i8, i8
    }""")
    (addition,) = [op for op in source.walk() if op.name == "arith.addi"]
    target = edited(source, Edit({addition: [evolve(addition, name="arith.subi")]}))
    inputs = edge_inputs(source, (), Random(0), 5)
    campaign = Campaign(Credulous(), tmp_path)
    campaign.judge(
        Family(0, source, [Mutant(target, ("sibling",))], inputs), Credulous().results([0])
    )
    (folder,) = campaign.findings
    texts = [(folder / f"{side}.mlir").read_text() for side in ("before", "after")]
    assert [re.findall(r"(?:arith|vector)\.\w+", text) for text in texts] == [
        ["arith.addi"],
        ["arith.subi"],
    ]
    assert (folder / "why.txt").read_text().startswith("wrong proof")


@pytest.mark.parametrize(
    "said",
    [
        {"verdict": "unknown", "reason": "internal error: KeyError: 3"},
        {"verdict": "proved", "notes": ["internal error in predicting destinations: KeyError: 3"]},
        {"verdict": "invalid", "reason": "an operand has the wrong type"},
    ],
)
def test_a_checker_that_breaks_down_on_valid_ir_is_a_finding(tmp_path, said):
    source = parse("func.func @f(%x: i8) -> i8 { return %x : i8 }")
    found = Family(0, source, [Mutant(source, ())], edge_inputs(source, (), Random(0), 1))
    campaign = Campaign(Credulous(), tmp_path)
    campaign.judge(found, [{"assumptions": [], "limits": []} | said])
    (folder,) = campaign.findings
    assert (folder / "why.txt").read_text().startswith("breakdown")
