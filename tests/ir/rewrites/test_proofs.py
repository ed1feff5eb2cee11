"""Whatever a rewrite makes of a generated program is proved to refine it."""

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings

from mlir_prove.checker.modules import Text, plan, run_task
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Verdict
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.rewrites import apply
from mlir_prove.ir.syntax import parse, print_op
from tests.ir.rewrites.programs import PIPELINES


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_rewritten_programs_are_proved(pipeline):
    verdicts = []

    @settings(
        max_examples=15,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
    )
    @given(PIPELINES[pipeline]())
    def prove(text):
        before = after = parse(text, "generated.mlir")
        for spec in pipeline.split():
            after = apply(after, spec)
        assume(not same_ir(before, after))
        texts = Text(text, "before"), Text(print_op(after), "after")
        (result,) = [run_task(task, Options(timeout=120)) for task in plan(*texts, None)]
        verdicts.append(result.verdict)
        assert result.verdict in (Verdict.PROVED, Verdict.VACUOUS), (result, texts[1].text)

    prove()
    assert Verdict.PROVED in verdicts
