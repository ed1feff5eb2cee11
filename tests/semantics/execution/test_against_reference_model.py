"""Each TOSA op gives what Arm's reference model gives, and breaks a `REQUIRE` where that does."""

import pytest

from mlir_prove.checker.fuzz.makers import MAKERS
from tests.semantics.execution.reference_model import generic_forms, sample_with
from tests.soak import seeded, unhurried

NAMES = sorted(name for name in MAKERS if name.startswith("tosa."))
GROUPS = sorted({MAKERS[name].__module__.rpartition(".")[2] for name in NAMES})
_ATTEMPTS = 50


def is_unchecked(sample):
    """The specification has these conditions, and the reference model does not check them."""
    is_inexact = sample.fault == "an integer overflows" and "INEXACT_ROUND" in sample.text
    return is_inexact or sample.fault in ("the bias overflows", "a NaN is cast to an integer")


def up_to_a_defined_one(name, random):
    for _ in range(_ATTEMPTS):
        sample = sample_with(name, random)
        if not is_unchecked(sample):
            yield sample
        if sample.fault is None:
            return
    raise AssertionError(f"no program with {name} is defined")


@unhurried
@pytest.mark.parametrize("group", GROUPS)
def test_ops_agree_with_the_reference_model(group, tmp_path):
    names, samples = [name for name in NAMES if MAKERS[name].__module__.endswith(group)], []

    @seeded(2, 40)
    def generate(random):
        samples.extend(sample for name in names for sample in up_to_a_defined_one(name, random))

    generate()
    failures = []
    for sample, generic in zip(samples, generic_forms(samples), strict=True):
        if difference := sample.disagreement(sample.by_reference_model(generic, tmp_path)):
            failures.append(f"{difference}\n{sample.text}{list(sample.inputs)}")
    print(f"{len(samples)} programs, {sum(bool(s.fault) for s in samples)} with a fault")
    assert not failures, "\n\n".join(failures)
