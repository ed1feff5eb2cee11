"""Every real miscompilation gets a full report, and a reproducer that shows it."""

import json
import pickle

import pytest

from mlir_prove.checker import check
from mlir_prove.checker.reports import reproducers
from mlir_prove.checker.results import Report
from tests.checker.reports.running import command, run_reproducer
from tests.environment import CORPUS, corpus

# The cases whose reproducers need not print a difference, and why.
NO_SYMPTOM = {
    "affine-sum-mistaken-for-mod": "release 22 has the bug in its parser",
    "bufferize-slice-update-leaks-across-iterations": "release 22 bufferizes BEFORE as wrongly",
    "pack-splat-drops-runtime-padding": "release 22 applies the fold as it lowers",
    "reinterpret-cast-fold-ignores-offset-reset": "release 22 applies the fold as it lowers",
    "loop-hoisting-shares-buffer-in-parallel": "a race does not show in one thread",
}

NOT_LOWERED = {
    "alias-fold-expand-shape-2d-vector-load": "a 2-D vector.load has no lowering",
    "alias-fold-rank-reducing-subview-wrong-dim": "release 22 expands the subview to invalid IR",
    "expand-of-collapse-ignores-output-shape": "two dynamic sizes in a group crash release 22",
}

REFUTED = [
    file.parent.name
    for file in sorted(CORPUS.glob("miscompiles/*/case.json"))
    if json.loads(file.read_text())["expect"] == "refuted"
]


def test_the_cases_are_found():
    corpus()
    assert len(REFUTED) >= 37
    assert NO_SYMPTOM.keys() | NOT_LOWERED.keys() <= {*REFUTED}


@pytest.mark.parametrize("name", REFUTED)
def test_report_and_reproducer(name, tmp_path, capsys):
    before, after = [corpus() / "miscompiles" / name / f"{s}.mlir" for s in ("before", "after")]
    result = next(r for r in check(before, after, timeout=120) if r.verdict == "refuted")
    found = result.counterexample
    assert pickle.loads(pickle.dumps(found)) == found
    assert not [note for note in found.notes if "internal error" in note]
    assert found.locations or found.origins.present()
    for given in found.inputs:
        assert "?x" not in given.type or max(given.value.shape) <= 3
        assert "poison" not in [cell for row in given.value.rows for cell in row.cells]

    reproducers.save(Report((result,)), tmp_path)
    (witness,), (module,) = tmp_path.glob("*.json"), tmp_path.glob("*.mlir")
    assert command("run", before, "--inputs", witness) == 0
    expected = capsys.readouterr().out
    is_undefined = found.kind == "undefined-behaviour"
    assert command("run", after, "--inputs", witness) == is_undefined
    assert capsys.readouterr().out != expected

    old, new, process = run_reproducer(module)
    if name in NOT_LOWERED:
        assert process.returncode and "cannot lower" in module.read_text()
        return
    assert old, process.stderr
    if name in NO_SYMPTOM:
        assert ("need not have a symptom" if is_undefined else "same bug") in module.read_text()
        return
    assert old != new
    assert is_undefined or process.returncode == 0, process.stderr
    if found.kind in ("value", "memory") and found.elements.present():
        for printed, element in ((old, found.elements.before), (new, found.elements.after)):
            values = [line.split(",")[0] for line in printed.splitlines()]
            assert element.removesuffix(".0") in values
