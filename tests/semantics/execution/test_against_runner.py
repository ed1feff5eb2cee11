"""Each op gives what `mlir-runner` gives, bit for bit, on programs that are defined."""

import re

import pytest

from mlir_prove.checker.fuzz.makers import MAKERS
from mlir_prove.checker.fuzz.steps.named_linalg import REMOVED
from mlir_prove.ir.dma import STARTS, WAITS
from mlir_prove.semantics.interpreter.registry import all_meanings
from tests.checker.proof.real_passes import rewritten
from tests.environment import tool
from tests.judge.runner import RUNNER
from tests.semantics.execution.comparison import Sample, defined_sample, run_all
from tests.soak import seeded, unhurried

NOT_COMPARED = {
    **dict.fromkeys(
        [*REMOVED, "vector.extractelement", "vector.insertelement"],
        "release 22 has removed it",
    ),
    **dict.fromkeys(
        ["math.isinf", "math.isnormal", "tensor.bitcast", "tensor.gather", *STARTS, *WAITS],
        "release 22 cannot lower it for a CPU",
    ),
    "complex.bitcast": "no pass of release 22 lowers it",
    "llvm.unreachable": "no defined run reaches it",
    "math.clampf": "its only lowering is wrong, as test_mlir_bugs.py shows",
    "memref.construct_strided_metadata": "no release has it",
    "tosa.apply_scale": "it is not in the specification, and so not in the reference model",
    "vector.print": "it has no result, and every comparison prints with it",
    **dict.fromkeys(
        ["vector.vscale", "vector.scalable.extract", "vector.scalable.insert", "llvm.intr.vscale"],
        "it needs a machine with scalable vectors",
    ),
}

# The LLVM lowering computes `exp(x) - 1` and `log(1 + x)`, which lose all of a small x.
BY_LIBM = ["math.expm1", "math.log1p"]
BATCH = 100
LOWERED = ["alloc", "alloca", "copy", "load", "store", "subview", "transpose", "view"]
TO_LLVM = ["--convert-linalg-to-loops", "--expand-strided-metadata", "--lower-affine"]
TO_LLVM += ["--finalize-memref-to-llvm", "--convert-arith-to-llvm"]
# The lowering leaves one where it returns a view that has the descriptor of its source.
UNSUPPORTED_CAST = re.compile(r"unrealized_conversion_cast %\w+ : memref<.*> to memref<")
# TOSA has a judge of its own, in test_against_reference_model.py.
DIALECTS = sorted({name.partition(".")[0] for name in MAKERS} - {"tosa"})


def test_every_op_is_compared_or_has_a_reason():
    built_in = {
        name
        for name, meaning in all_meanings().items()
        if meaning.definition.__module__.startswith("mlir_prove.semantics.")
    }
    assert built_in == MAKERS.keys() ^ NOT_COMPARED.keys()


def assert_agree(names, skipped=(), rounds=2):
    tool(RUNNER)
    samples = []

    @seeded(rounds, 10)
    def generate(random):
        samples.extend((name, defined_sample(name, random)) for name in names)

    generate()
    failures = []
    for start in range(0, len(samples), BATCH):
        batch = samples[start : start + BATCH]
        outcomes = run_all([sample for _, sample in batch], skipped)
        for (name, sample), outcome in zip(batch, outcomes, strict=True):
            assert name in sample.ops
            if difference := sample.disagreement(outcome):
                failures.append(f"{name}: {difference}\n{sample.text}{sample.input}")
    print(f"{len(samples)} programs, {sum(s.defined_elements for _, s in samples)} elements")
    assert not failures, "\n\n".join(failures)


@unhurried
@pytest.mark.parametrize("dialect", DIALECTS)
def test_ops_agree_with_the_runner(dialect):
    names = [name for name in MAKERS if name.startswith(f"{dialect}.") and name not in BY_LIBM]
    # Most of LLVM's ops share their meaning with one that is compared as well.
    assert_agree(names, rounds=1 if dialect == "llvm" else 2)


def test_lowered_memref_programs_agree_with_the_runner():
    """The signature is kept, so casts stand between memrefs and their descriptors."""
    tool(RUNNER)

    @seeded(1, 10)
    def compare(random):
        samples = [defined_sample(f"memref.{name}", random) for name in LOWERED]
        texts = rewritten(
            "// -----\n".join(s.text for s in samples), "--split-input-file", *TO_LLVM
        )
        # The lowering promises it of every address, which is wrong for a negative stride.
        texts = re.sub(r"(\||, )nuw", "", texts)
        lowered = [
            Sample("\n".join(text.strip().splitlines()[1:-1]), sample.input)
            for sample, text in zip(samples, texts.split("// -----"), strict=True)
            if not UNSUPPORTED_CAST.search(text)
        ]
        assert len(lowered) > len(samples) / 2
        for sample, outcome in zip(lowered, run_all(lowered), strict=True):
            assert sample.defined_elements
            assert sample.disagreement(outcome) is None, sample.text

    compare()


def test_functions_near_zero_agree_with_libm():
    assert_agree(BY_LIBM, skipped=["--convert-math-to-llvm"])
