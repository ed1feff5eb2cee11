"""Every function of the corpus refines itself."""

from collections import Counter

import pytest
from attrs import evolve

from mlir_prove.checker.modules import run_task, tasks
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Verdict
from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.operation import Operation, Region, Value
from mlir_prove.ir.types import INDEX
from mlir_prove.ir.verifier import verify
from tests.soak import IS_SOAKING
from tests.trust.sampling import module_in, shuffled_files

# Nothing excuses a target from the second, not even that the source does the same.
EXCUSES = ("no input was found on which the source is defined", "a poison memref is accessed")
OPTIONS = Options(timeout=10 if IS_SOAKING else 30)


def disguised(op):
    """An unused constant in each function keeps it from being known as unchanged."""
    if op.name == "builtin.module":
        body = evolve(op.body, operations=tuple(map(disguised, op.body.operations)))
        return evolve(op, regions=(Region((body,)),))
    if op.name != "func.func" or not op.regions or not op.regions[0].blocks:
        return op
    entry, *others = op.regions[0].blocks
    unused = Operation(
        "arith.constant", (), (Value("%unused", INDEX),), {"value": IntegerAttr(0, INDEX)}
    )
    entry = evolve(entry, operations=(unused, *entry.operations))
    return evolve(op, regions=(Region((entry, *others)),))


def results_against_itself(path):
    try:
        verify(module := module_in(path))
    except InputError:
        # Only the output of a miscompilation may be invalid.
        assert path.parts[-3] == "miscompiles" and path.name == "after.mlir"
        return
    for task in tasks(module, disguised(module)):
        result = run_task(task, OPTIONS)
        assert result.verdict is Verdict.UNSUPPORTED or not task.is_unchanged
        yield result


@pytest.mark.timeout(4 * 3600 if IS_SOAKING else 600)
def test_corpus_functions_refine_themselves():
    if IS_SOAKING:
        sets = ("rewrites", "peer", "miscompiles", "disputed")
        files = [file for name in sets for file in shuffled_files(f"{name}/*/*.mlir")]
    else:
        files = shuffled_files("rewrites/*/*.mlir", 2000)[:40]
    results = [result for path in files for result in results_against_itself(path)]
    tally = Counter(str(result.verdict) for result in results)
    print(f"{len(results)} functions: {dict(tally)}")
    unproved = [r for r in results if r.verdict not in ("proved", "vacuous")]
    assert not [r for r in unproved if r.verdict.is_failure]
    assert not [(r.before, r.reason) for r in unproved if not any(e in r.reason for e in EXCUSES)]
    assert tally["proved"]
