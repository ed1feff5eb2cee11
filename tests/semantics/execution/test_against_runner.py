"""Each op gives what `mlir-runner` gives, bit for bit, on programs that are defined."""

import pytest

from semantics.registry import all_meanings
from tests.semantics.execution import scalar_ops
from tests.semantics.execution.builder import MAKERS
from tests.semantics.execution.comparison import MODULES, defined_sample, ops_of
from tests.semantics.execution.linalg_ops import REMOVED
from tests.semantics.execution.runner import run_all
from tests.semantics.soak import seeded, unhurried

NOT_COMPARED = {
    **dict.fromkeys(
        [*REMOVED, "vector.extractelement", "vector.insertelement"],
        "release 22 has removed it",
    ),
    **dict.fromkeys(
        ["math.isinf", "math.isnormal", "tensor.bitcast", "tensor.gather"],
        "release 22 cannot lower it for a CPU",
    ),
    "math.clampf": "its only lowering is wrong, as test_mlir_bugs.py shows",
    "memref.construct_strided_metadata": "no release has it",
    "vector.print": "it has no result, and every comparison prints with it",
    "vector.vscale": "it needs a machine with scalable vectors",
}

# The LLVM lowering computes `exp(x) - 1` and `log(1 + x)`, which lose all of a small x.
BY_LIBM = ["math.expm1", "math.log1p"]
BATCH = 100


def test_every_op_is_compared_or_has_a_reason():
    built_in = {
        name
        for name, meaning in all_meanings().items()
        if meaning.definition.__module__.startswith("semantics.")
    }
    assert built_in == MAKERS.keys() ^ NOT_COMPARED.keys()


def assert_agree(names, module, skipped=()):
    samples = []

    @seeded(2, 10)
    def generate(random):
        samples.extend(defined_sample(name, module, random) for name in names)

    generate()
    failures = []
    for start in range(0, len(samples), BATCH):
        batch = samples[start : start + BATCH]
        for sample, printed in zip(batch, run_all([s.built for s in batch], skipped), strict=True):
            assert sample.name in {op.name for op in sample.program.operations}
            if difference := sample.disagreement(printed):
                failures.append(f"{sample.name}: {difference}\n{sample.text}")
    print(f"{len(samples)} programs, {sum(s.defined_elements for s in samples)} elements")
    assert not failures, "\n\n".join(failures)


@unhurried
@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__.split(".")[-1])
def test_ops_agree_with_the_runner(module):
    assert_agree([name for name in ops_of(module) if name not in BY_LIBM], module)


def test_functions_near_zero_agree_with_libm():
    assert_agree(BY_LIBM, scalar_ops, skipped=["--convert-math-to-llvm"])
