"""Integer terms against plain Python, in both readings, and their simplifications against Z3."""

import numpy as np

from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.terms import arrays, folding
from mlir_prove.semantics.terms.comparisons import inhabited
from mlir_prove.semantics.terms.integers import signed_width
from mlir_prove.semantics.terms.node import INT, integer, walk
from mlir_prove.semantics.terms.substitution import substitute
from tests.semantics.terms.expressions import Expressions
from tests.semantics.terms.readings import ask, assert_z3_reads, by_numpy, raw_distinct
from tests.soak import seeded

NARROW = [1, 2, 3, 4]
WIDTHS = [NARROW, [1, 8, 32], [63, 64, 65], [7, 64, 128]]


def expressions_and_points(random, widths, depth, count):
    made = Expressions(random, widths)
    made.truth(depth)
    made.number(depth)
    return made, [point for _ in range(count) if (point := made.point())]


@seeded(400, 20_000)
def test_numpy_and_substitution_give_the_plain_value_within_the_bounds(random):
    made, points = expressions_and_points(random, random.choice(WIDTHS), 3, 24)
    if not points:
        return
    columns = {leaf: folding.as_integers(leaf, [p[leaf] for p in points]) for leaf in points[0]}
    first = {leaf: integer(value) for leaf, value in points[0].items()}
    for term, _, value in made.built:
        expected = [value(point) for point in points]
        assert np.broadcast_to(by_numpy(term, columns), len(points)).tolist() == expected, term
        assert term.sort != INT or term.lo <= min(expected) <= max(expected) <= term.hi, term
    for term, _, value in made.built[-3:]:
        alone = {leaf: column[:1].reshape(()) for leaf, column in columns.items()}
        assert by_numpy(term, alone) == substitute(term, first).value == value(points[0]), term


@seeded(60, 2000)
def test_z3_gives_the_plain_value(random):
    made, points = expressions_and_points(random, random.choice(WIDTHS), 2, 6)
    for point in points[:1]:
        term, _, value = random.choice(made.built[-4:])
        inputs = {leaf: integer(number) for leaf, number in point.items()}
        expected = arrays.constant(value(point), term.sort)
        for theory in ("linear", "nonlinear"):
            assert_z3_reads(term, inputs, expected, Precision(theory))
        assert assert_z3_reads(term, inputs, expected, Precision("bits"))


@seeded(40, 1500)
def test_z3_proves_each_simplification(random):
    made, _ = expressions_and_points(random, NARROW, 2, 0)
    for term, raw, _ in made.built:
        # Wider circuits are slow to prove, and take no other path through the constructors.
        if term is not raw and max(map(signed_width, walk([term, raw]))) <= 16:
            question = [inhabited(*made.variables), raw_distinct(term, raw)]
            assert ask(question, Precision("bits")).status == "unsat", f"{raw} is not {term}"


@seeded(20, 500)
def test_a_table_reads_its_nearest_element(random):
    values = np.array([[random.randint(-9, 9) for _ in range(3)] for _ in range(2)])
    table = arrays.table(arrays.Computed(values), INT, -9, 9)
    index = {arrays.read(arrays.unknown(name, INT, -2, 4)): random.randint(-2, 4) for name in "ij"}
    expected = values[tuple(np.clip(list(index.values()), 0, [1, 2]))]
    term, inputs = arrays.read(table, list(index)), {i: integer(n) for i, n in index.items()}
    assert by_numpy(term, {i: np.asarray(n) for i, n in index.items()}) == expected
    assert substitute(term, inputs).value == expected
    for theory in ("linear", "nonlinear", "bits"):
        assert assert_z3_reads(term, inputs, integer(int(expected)), Precision(theory))
