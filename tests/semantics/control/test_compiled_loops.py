"""A nest that is run as generated code, against running its ops trip by trip."""

import numpy as np
import pytest

from mlir_prove import check
from mlir_prove.semantics.concrete import compiled
from mlir_prove.semantics.control import loops
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.replay.run import Broken
from mlir_prove.semantics.replay.valuation import Cells, Valuation
from mlir_prove.semantics.terms.input_keys import InputKey
from tests.benchmarks.programs import smear
from tests.semantics.concretely import outcome_of, program_of
from tests.semantics.control.loops import random_loop
from tests.semantics.control.test_summaries import concretely, random_inputs
from tests.semantics.notation import function
from tests.soak import seeded, unhurried


@pytest.fixture
def nests(monkeypatch):
    """Has no loop summarised, and lists the nests that are compiled instead."""

    def refuse(*_):
        raise Inexpressible("no summary")

    def run_nest(nest, budget):
        found.append(nest)
        return original(nest, budget)

    found, original = [], compiled.run_nest
    monkeypatch.setattr(loops, "_summarised", refuse)
    monkeypatch.setattr(compiled, "run_nest", run_nest)
    return found


@unhurried
@pytest.mark.parametrize("side", ["source", "target"])
def test_generated_code_gives_what_the_trips_give(side, nests):
    @seeded(40, 1000)
    def compare(random):
        text = random_loop(random)
        program = program_of(text)
        for _ in range(2):
            cells = random_inputs(random)
            expected = concretely(program, cells, side, summarises=False)
            assert concretely(program, cells, side, summarises=True) == expected, f"{text}\n{cells}"

    compare()
    assert len(nests) > 10


def recurrence(type, step):
    tensor = f"tensor<40x{type}>"
    return program_of(
        function(
            f"(%t: {tensor}) -> {tensor}",
            f"""%r = scf.for %i = 1_index to 40_index step 1_index iter_args(%u = %t) -> {tensor} {{
              %h = arith.subi %i, 1_index : index
              %a = tensor.extract %u[%h] : {tensor}
              %b = tensor.extract %u[%i] : {tensor}
              %c = {step} %a, %b : {type}
              %v = tensor.insert %c into %u[%i] : {tensor}
              scf.yield %v : {tensor}
            }}""",
        )
    )


STEPS = [
    *[(t, op) for t in ("f16", "f32", "f64") for op in ("arith.subf", "arith.divf", "arith.mulf")],
    ("f32", "arith.maximumf"),
    ("f32", "math.copysign"),
    *[(t, op) for t in ("i64", "i128") for op in ("arith.muli", "arith.minui", "arith.xori")],
]


@pytest.mark.parametrize(("type", "step"), STEPS)
def test_it_rounds_and_wraps_as_whole_arrays_do(type, step, nests):
    numbers = np.random.default_rng(0).standard_normal(40)
    if type[0] == "f":
        values = numbers.astype(f"float{type[1:]}")
    else:
        values = (numbers * 2**60).astype(np.int64) | 1
        values = values.astype(object) * (2**60 + 1) if type == "i128" else values
    results = []
    for summarises in (False, True):
        valuation = Valuation(cells={InputKey("%t"): Cells(values)})
        outcome = outcome_of(recurrence(type, step), valuation, summarises=summarises)
        (result,) = outcome.results
        results.append(outcome.run.whole(result.element.term, result).tolist())
    assert (results[0], len(nests)) == (results[1], 1)


def test_a_fault_names_its_op_and_trip(nests):
    values = np.array([1] * 7 + [0] * 33)
    valuation = Valuation(cells={InputKey("%t"): Cells(values)})
    with pytest.raises(Broken) as fault:
        outcome_of(recurrence("i8", "arith.divsi"), valuation, summarises=True)
    assert (fault.value.condition.op.name, fault.value.point) == ("arith.divsi", (6,))
    assert nests


def test_a_long_nest_with_no_closed_form_is_refuted():
    (result,) = check(smear(256), smear(256, is_interchanged=True))
    assert result.verdict == "refuted"
