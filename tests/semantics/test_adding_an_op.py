"""One function is all that an op with a declarative syntax needs."""

import pytest

from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.verifier import verify
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.values import choose
from tests.semantics.concretely import program_of
from tests.semantics.notation import function
from tests.semantics.verdicts import check_all

SIGNATURE = "(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<4xi32>"
INTERLEAVE = "%r = vector.interleave %a, %b : vector<2xi32> -> vector<4xi32>"
SOURCE = function(SIGNATURE, INTERLEAVE)


def shuffled(order):
    return function(SIGNATURE, f"%r = vector.shuffle %a, %b {order} : vector<2xi32>, vector<2xi32>")


@pytest.fixture
def defined(monkeypatch):
    # Dialects register as they load, so they must do that before the tables are copied.
    monkeypatch.setattr(registry, "_meanings", registry.all_meanings())
    monkeypatch.setattr(registry, "_unbound", {})

    @registry.meaning("vector.interleave")
    def interleave(run, lhs, rhs):
        def lane(index):
            half = [*index[:-1], index[-1] // 2]
            return choose((index[-1] % 2).eq(0), lhs[half], rhs[half])

        return run.tabulate([*lhs.shape[:-1], lhs.shape[-1] * 2], lane)


def test_it_is_unsupported_until_it_has_a_meaning():
    with pytest.raises(Unsupported, match=r"op 'vector\.interleave'"):
        program_of(SOURCE)


def test_it_is_read_verified_and_printed(defined):
    module = parse(SOURCE)
    verify(module)
    assert INTERLEAVE in print_op(module)
    assert same_ir(module, parse(print_op(module, generic=True)))
    with pytest.raises(InvalidIR, match=r"vector\.interleave"):
        verify(parse(SOURCE.replace("vector<4xi32>", "vector<6xi32>")))


def test_a_rewrite_is_proved_and_a_near_miss_is_refuted(defined):
    results = check_all([(SOURCE, shuffled([0, 2, 1, 3])), (SOURCE, shuffled([2, 0, 3, 1]))])
    assert [result.verdict for result in results] == ["proved", "refuted"]
