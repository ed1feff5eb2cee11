"""A verdict depends on the budget of work alone, and grows with it."""

import os
import subprocess
import sys
import time

import pytest

from mlir_prove import Verdict, check
from mlir_prove.checker.modules import Text, plan, run_task
from mlir_prove.checker.options import Options
from mlir_prove.semantics.budget import METER, SECOND
from tests.checker.suites import WRONG, function
from tests.environment import ROOT

PAIRS = ROOT / "tests/trust/wrong_rewrites"
WORK = """
import sys
from pathlib import Path
from tests.checker.schedule.test_budget import work_of
for name in sys.argv[1:]:
    texts = [Path(name, f"{side}.mlir").read_text() for side in ("before", "after")]
    print(name, *work_of(*texts, 1))
"""


def binary(type, *lines):
    body = "\n".join(lines)
    return f"func.func @f(%a: {type}, %b: {type}) -> {type} {{\n{body}\nreturn %r : {type}\n}}"


# True, and out of reach of any budget here.
REMAINDER = (
    binary("i64", "%r = arith.remui %a, %b : i64"),
    binary(
        "i64",
        "%q = arith.divui %a, %b : i64",
        "%p = arith.muli %q, %b : i64",
        "%n = arith.xori %p, %a : i64",
        "%m = arith.andi %n, %p : i64",
        "%k = arith.andi %n, %a : i64",
        "%r = arith.subi %k, %m : i64",
    ),
)
# True, and needs bit-vectors.
SUM = (
    binary("i16", "%r = arith.addi %a, %b : i16"),
    binary(
        "i16",
        "%x = arith.ori %a, %b : i16",
        "%y = arith.andi %a, %b : i16",
        "%r = arith.addi %x, %y : i16",
    ),
)
# Its two sides differ as functions that are unknown, so more work cannot help.
EVEN = (
    binary("f32", "%r = math.cos %a : f32"),
    binary("f32", "%n = arith.negf %a : f32", "%r = math.cos %n : f32"),
)


def work_of(before, after, seconds):
    start = METER.spent
    tasks = plan(Text(before, "before"), Text(after, "after"))
    verdicts = [run_task(task, Options(timeout=seconds)).verdict for task in tasks]
    return verdicts, METER.spent - start


def test_work_is_the_same_in_any_process_and_after_any_other_check():
    folders = [str(folder) for folder in sorted(PAIRS.glob("*/*"))[::14]]
    outputs = [
        subprocess.check_output(
            [sys.executable, "-c", WORK, *order],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": seed},
            text=True,
        ).splitlines()
        for seed, order in (("1", folders), ("2", folders[::-1]))
    ]
    assert len(outputs[0]) == len(folders) and outputs[0] == outputs[1][::-1]


def test_the_clock_has_no_say(monkeypatch):
    expected = work_of(function(), WRONG, 10)
    monkeypatch.setattr(time, "monotonic", iter(range(0, 10**12, 10**3)).__next__)
    assert work_of(function(), WRONG, 10) == expected
    assert expected[0] == ["refuted"]


@pytest.mark.parametrize(
    ("pair", "last"), [(SUM, "proved"), (REMAINDER, "tested"), ((function(), WRONG), "refuted")]
)
def test_more_budget_never_weakens_a_verdict(pair, last):
    verdicts = [check(*pair, timeout=0.0002 * 2**n)[0].verdict for n in range(15)]
    strengths = [len(Verdict) if v == "refuted" else v.strength for v in verdicts]
    assert strengths == sorted(strengths)
    assert (verdicts[0], verdicts[-1]) == ("unknown", last)


def test_a_check_keeps_to_its_budget_and_says_that_it_ran_out():
    assert 0.9 * SECOND <= work_of(*REMAINDER, 1)[1] <= 1.1 * SECOND
    assert "--timeout" in check(*REMAINDER, timeout=1)[0].reason


def test_a_check_with_nothing_left_to_try_does_not_blame_the_budget():
    (result,) = check(*EVEN, timeout=600)
    assert result.verdict == "tested"
    assert result.reason == "not proved: it could not be shown that the two sides agree on result 0"
