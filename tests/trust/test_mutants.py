"""No mutant of a proved pair is proved if concrete runs tell it from the source."""

import math
from collections import Counter
from itertools import islice
from random import Random

import pytest
from attrs import evolve

from checker.modules import run_task, tasks
from checker.options import Options
from checker.results import Verdict
from ir.attributes import IntegerAttr
from ir.shapes import shape_of
from ir.syntax import print_op
from ir.types import INDEX
from tests.trust.mutations import mutants
from tests.trust.sampling import SOAK, module_in, shuffled_files

WANTED, EACH, SIZE_CLASS = (3000, 24, 2000) if SOAK else (40, 4, 1500)
OPTIONS = Options(timeout=2 if SOAK else 20)
_MOST_ELEMENTS = 4096


def verdict(before, after, options=OPTIONS):
    results = [run_task(task, options) for task in tasks(before, after)]
    return min((result.verdict for result in results), key=lambda found: found.strength)


def runs_quickly(module):
    """Concrete runs are the judge here, so its tensors and its constant bounds must be small."""
    for op in module.walk():
        sizes = [math.prod(filter(None, shape_of(v.type))) for v in (*op.operands, *op.results)]
        number = op.attributes.get("value")
        if isinstance(number, IntegerAttr) and number.type == INDEX:
            sizes.append(number.value**2)
        if max(sizes, default=0) > _MOST_ELEMENTS:
            return False
    return True


def judged_mutants():
    """Each mutant of a proved pair, with its case, its kind and its verdict."""
    files = shuffled_files("rewrites/*/after.mlir")
    for path in sorted(files, key=lambda file: file.stat().st_size // SIZE_CLASS):
        before, after = module_in(path.with_name("before.mlir")), module_in(path)
        if not runs_quickly(after) or verdict(before, after) is not Verdict.PROVED:
            continue
        for kind, mutant in islice(mutants(after, Random(path.parent.name)), EACH):
            found = verdict(before, mutant)
            yield path.parent.name, kind, before, mutant, found
            # The other mutants of the case would most likely use up their time too.
            if found is Verdict.UNKNOWN:
                break


@pytest.mark.timeout(4 * 3600 if SOAK else 600)
def test_no_mutant_that_runs_differently_is_proved(tmp_path):
    tally, told_apart = Counter(), {Verdict.PROVED: [], Verdict.BOUNDED: []}
    for case, kind, before, mutant, found in islice(judged_mutants(), WANTED):
        if found in told_apart:
            concrete = verdict(before, mutant, evolve(OPTIONS, engine="numpy", seed=1))
            if concrete is Verdict.REFUTED:
                saved = tmp_path / f"{case}-{tally.total()}.mlir"
                saved.write_text(print_op(mutant))
                told_apart[found].append(saved)
        tally[kind, found] += 1
    for kind in sorted({kind for kind, _ in tally}):
        print(kind, {str(found): n for (of, found), n in tally.items() if of == kind})
    refuted = sum(n for (_, found), n in tally.items() if found is Verdict.REFUTED)
    print(f"{refuted} of {tally.total()} mutants refuted")
    # A run may lie outside the bound, so these are for a reader to judge.
    print("bounded, but told apart:", *told_apart[Verdict.BOUNDED])
    assert not told_apart[Verdict.PROVED]
    assert tally.total() == WANTED
    assert refuted > WANTED / 2
