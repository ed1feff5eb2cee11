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
    frame = """!t = tensor<?xi8>
    func.func @f(%t: !t, %n: index, %a: index, %b: index) -> tensor<1xi8> {{
      {}
      return %r : tensor<1xi8>
    }}"""
    twice = """%s = tensor.extract_slice %t[0] [%n] [%a] : !t to !t
      %r = tensor.extract_slice %s[0] [1] [%b] : !t to tensor<1xi8>"""
    once = """%p = affine.apply affine_map<()[a, b] -> (a * b)>()[%a, %b]
      %r = tensor.extract_slice %t[0] [1] [%p] : !t to tensor<1xi8>"""
    (result,) = check(frame.format(twice), frame.format(once), timeout=60)
    assert result.verdict == "proved" and "moderate-affine-products" in result.assumptions
