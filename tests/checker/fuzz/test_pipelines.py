from random import Random

import pytest

from mlir_prove.checker.drivers.tool import Tool
from mlir_prove.checker.fuzz.generate import ALL_FAMILIES
from mlir_prove.checker.fuzz.pipelines import Pass, flags_of, names_in, passes_of, with_options
from mlir_prove.checker.fuzz.plan import Plan
from mlir_prove.checker.fuzz.suited import ROUTES, VALUES
from mlir_prove.checker.usage import UsageError
from tests.environment import tool


@pytest.fixture
def opt():
    return Tool(tool("mlir-opt-22"))


def test_release_22_has_each_pass_and_option_of_the_tables(opt):
    assert ROUTES.keys() == set(ALL_FAMILIES)
    names = set(" ".join(ROUTES.values()).replace(",", " ").split())
    assert VALUES.keys() <= names <= passes_of(opt).keys()
    for name, options in VALUES.items():
        assert {option.partition("=")[0] for option in options.split()} <= set(passes_of(opt)[name])


def test_options_come_from_the_tool_and_the_table_but_lossy_ones_never(opt):
    def drawn(flag):
        passes = [with_options(Pass.of(flag), opt, Random(seed)) for seed in range(40)]
        return {option for each in passes for option in each.drawn}

    assert {"maximal=true", "mode=sibling", "compute-tolerance=4"} <= drawn("--affine-loop-fusion")
    assert drawn("--affine-loop-tile=tile-size=8") == {"separate=true", "separate=false"}
    assert not any("reassociate" in option for option in drawn("--convert-vector-to-llvm"))


def test_a_pass_on_functions_is_nested(opt):
    flags = flags_of((Pass("inline"), Pass("affine-loop-unroll", ("unroll-factor=2",))), opt)
    nested = "func.func(affine-loop-unroll{unroll-factor=2})"
    assert flags == (f"--pass-pipeline=builtin.module(inline,{nested})",)
    assert names_in(flags) == names_in(["--inline", "-affine-loop-unroll=unroll-factor=3"])


def test_a_number_fixes_its_program_and_its_passes(opt):
    plan = Plan(opt, 3, ("affine", "vector"), draws=True)
    programs, passes = plan.batch(range(20, 30))
    assert plan.batch([27]) == ([programs[7]], passes)


def test_only_a_pass_that_the_tool_lists_can_be_drawn(opt):
    with pytest.raises(UsageError, match="cannot draw 'no-such-pass'"):
        Plan(opt, 0, ("arith",), ("--no-such-pass",), draws=True).batch([0])
