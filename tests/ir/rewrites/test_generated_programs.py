"""Whatever a rewrite makes of a generated program is valid, here and for MLIR."""

import re
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings

from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.rewrites import apply
from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.verifier import verify
from tests.environment import tool
from tests.ir.rewrites.programs import PIPELINES


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_rewritten_programs_are_valid(pipeline):
    changed = []

    @settings(
        max_examples=60,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    @given(PIPELINES[pipeline]())
    def rewrite(text):
        before = after = parse(text, "generated.mlir")
        verify(before)
        for spec in pipeline.split():
            after = apply(after, spec)
            verify(after)
        if not same_ir(before, after):
            changed.append(print_op(after))

    rewrite()
    assert changed
    # MLIR lacks the proposed op, which otherwise follows the rules of `reinterpret_cast`.
    text = re.sub(
        r"construct_strided_metadata base: (\S+), (.*) -> ",
        r"reinterpret_cast \1 to \2 to ",
        "\n// -----\n".join(changed),
    )
    command = [tool("mlir-opt-22"), "--split-input-file"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
