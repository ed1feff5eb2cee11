"""The specs of MLIR's wrong-code bugs hold its real output, and real runs show each bug.

A few are tried by default, and all with MLIR_PROVE_SOAK=1.
"""

import platform

import pytest

from tests.environment import tool
from tests.judge.runner import RUNNER
from tests.semantics.execution.bug_runs import POISON, RUNS, UNFUSED
from tests.semantics.execution.bug_specs import (
    FAULT,
    SPECS,
    Execution,
    after,
    first_difference,
    is_same,
)
from tests.soak import IS_SOAKING

_QUICK = ["licm-hoists-remainder-by-zero", "tosa-resize-extrapolates-at-the-edge"]


@pytest.mark.parametrize("name", SPECS if IS_SOAKING else _QUICK)
def test_the_target_is_what_mlir_opt_gives(name):
    spec = SPECS[name]
    assert after(spec.source, spec.flags) == spec.target


@pytest.mark.parametrize("name", RUNS if IS_SOAKING else _QUICK)
def test_a_run_shows_the_bug(name, tmp_path):
    tool(RUNNER)
    spec, run = SPECS[name], RUNS[name]
    if platform.machine() != "x86_64" and (run.codegen == UNFUSED or run.wrong == FAULT):
        pytest.skip("other processors always fuse, and divide by zero without a trap")
    execution = Execution(spec, run.arguments)
    ours, how = execution.by_our_semantics(), (run.first, run.codegen, run.has_constants)
    if spec.is_tosa:
        assert first_difference(ours, execution.by_reference_model(tmp_path)) is None
    elif run.runs_source:
        assert first_difference(ours, execution.by_runner(spec.source, *how)) is None

    difference = first_difference(ours, execution.by_runner(spec.target, *how))
    if run.wrong == FAULT:
        assert (ours[0], difference) == (run.right, FAULT)
    else:
        right, wrong = difference
        assert is_same(run.right, right)
        assert run.wrong == POISON or is_same(run.wrong, wrong)
