"""Wrong rewrites that reviews got proved, each named for its cause. They are model-labelled."""

from pathlib import Path

import pytest

from mlir_prove import check, spec

PAIRS = Path(__file__).with_name("wrong_rewrites")
PATTERNS = Path(__file__).with_name("wrong_patterns")


def folders(kind):
    found = sorted((PAIRS / kind).iterdir())
    return pytest.mark.parametrize("folder", found, ids=[folder.name for folder in found])


def worst(folder, **options):
    results = check(folder / "before.mlir", folder / "after.mlir", **options)
    return min(results, key=lambda result: (result.verdict.strength, -len(result.assumptions)))


@folders("refuted")
def test_it_is_refuted(folder):
    assert worst(folder, timeout=60).verdict == "refuted"


@folders("unproved")
def test_no_proof_covers_the_inputs_on_which_it_is_wrong(folder):
    """No replay can show these, or the fault lies beyond a limit or an assumption."""
    result = worst(folder, engine="smt")
    assert "internal error" not in (result.reason or "")
    assert result.verdict != "vacuous"
    assert result.verdict != "proved" or set(result.assumptions) - {"source-poison", "speculation"}


@pytest.mark.parametrize("file", sorted(PATTERNS.iterdir()), ids=lambda file: file.stem)
def test_a_pattern_gets_the_verdict_that_its_comment_expects(file):
    (result,) = spec(file)
    assert f"// EXPECT: {result.verdict.value}\n" in file.read_text()
