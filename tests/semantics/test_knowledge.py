"""What a run knows, and what it notes of itself."""

from mlir_prove.checker import check
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.node import INT, TRUE, integer, variable
from tests.semantics.concretely import knowledge, outcome_of, program_of


def test_a_fact_of_one_trip_holds_of_all_once_the_trip_has_ended_well():
    known, table = knowledge(), arrays.unknown("table", INT, -9, 9)
    trip = variable("trip", integer(4))
    first = arrays.read(table, [integer(0)]) > 0
    with known.one_trip(trip):
        known.add(arrays.read(table, [trip]) > 0)
        assert not known.shows(first, TRUE)
    assert known.shows(first, TRUE)


def test_the_iterations_of_a_plain_copy_are_seen_to_be_independent():
    program = program_of("""func.func @f() {
      %a = memref.alloca() : memref<2xi8>
      %b = memref.alloca() : memref<2xi8>
      linalg.copy ins(%a : memref<2xi8>) outs(%b : memref<2xi8>)
      return
    }""")
    assert "dependent iterations" not in outcome_of(program).run.notes


def test_a_proof_names_the_products_that_it_takes_not_to_overflow():
    frame = """func.func @f(%a: index, %b: index) -> index {{
      %r = {}
      return %r : index
    }}"""
    product = "affine.apply affine_map<()[a, b] -> (a * b)>()[%a, %b]"
    (result,) = check(frame.format("arith.muli %a, %b : index"), frame.format(product), timeout=2)
    assert result.verdict == "proved" and "moderate-affine-products" in result.assumptions
