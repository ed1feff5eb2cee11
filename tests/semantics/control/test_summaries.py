"""The summary of a loop, for all trip counts at once, against running it trip by trip."""

import numpy as np
import pytest

from mlir_prove.checker.outcome import execute
from mlir_prove.checker.pair import readings
from mlir_prove.checker.search.comparison import arrays_of
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.replay.run import Broken
from mlir_prove.semantics.replay.valuation import Cells, Valuation
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import integer
from tests.semantics.concretely import knowledge, outcome_of, program_of
from tests.semantics.control.loops import LENGTH, random_loop
from tests.semantics.control.rotations import random_rotation
from tests.semantics.control.unrolling import Point
from tests.soak import seeded, unhurried


def random_inputs(random):
    def numbers(shape, lo, hi):
        values = np.array([random.randint(lo, hi) for _ in np.ndindex(shape)]).reshape(shape)
        poison = np.array([random.random() < 0.03 for _ in np.ndindex(shape)]).reshape(shape)
        return Cells(values, poison)

    cells = {"%n": numbers((), -1, LENGTH), "%k": numbers((), 0, 3), "%c": numbers((), -1, 0)}
    largest = random.choice([2, 127])
    shapes = {"%x": (), "%t": (LENGTH,), "%u": (LENGTH,)}
    return cells | {name: numbers(shape, -largest, largest) for name, shape in shapes.items()}


def point_of(cells):
    def reader(array):
        return lambda *index: array[tuple(i % LENGTH for i in index)]

    known = {name: reader(given.values) for name, given in cells.items()}
    return Point(known | {f"{name}.poison": reader(given.poison) for name, given in cells.items()})


def concretely(program, cells, side, summarises):
    """The elements, with `None` for poison; `None` if the run is undefined."""
    try:
        outcome = outcome_of(
            program,
            Valuation(cells={InputKey(name): given for name, given in cells.items()}),
            side=side,
            summarises=summarises,
        )
    except Broken:
        return None
    values, poison = arrays_of(outcome, outcome.results[0])
    return [None if bad else int(value) for value, bad in zip(values, poison, strict=True)]


def symbolically(outcome, cells):
    point, run, (result,) = point_of(cells), outcome.run, outcome.results
    binding = [c for c in run.conditions if c.severity != "soft" or run.side == "source"]
    if not all(point.holds_everywhere(condition.claim) for condition in binding):
        return None
    places = [point.given(result.indices, [integer(i)]) for i in range(result.shape[0].value)]
    element = result.element
    return [
        None if at.value(element.poison).value else at.value(element.term).value for at in places
    ]


@unhurried
@pytest.mark.parametrize("side", ["source", "target"])
@pytest.mark.parametrize("writer", [random_loop, random_rotation])
def test_a_summary_gives_what_the_trips_give(side, writer):
    defined_runs = []

    @seeded(25, 250)
    def compare(random):
        text = writer(random)
        program = program_of(text)
        try:
            summary = execute(
                Run(program, side, Modelling(), knowledge()), readings(program, program)[0]
            )
        except Inexpressible:
            return
        for _ in range(4):
            cells = random_inputs(random)
            expected = concretely(program, cells, side, summarises=False)
            assert symbolically(summary, cells) == expected, f"{text}\n{cells}"
            defined_runs.append(expected is not None)
        assert concretely(program, cells, side, summarises=True) == expected, f"{text}\n{cells}"

    compare()
    print(f"{len(defined_runs)} runs, {sum(defined_runs)} defined")
    assert sum(defined_runs) > len(defined_runs) / 3 > 20
