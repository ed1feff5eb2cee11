"""Keys of inputs are records, whose text is what stored witnesses hold."""

import pytest

from mlir_prove.semantics.terms.input_keys import InputKey, stored_key

NUMBERS = {
    "vscale": InputKey("vscale"),
    "last call": InputKey("last call"),
    "%a.size0": InputKey("%a", "size", 0),
    "%a.b.stride12": InputKey("%a.b", "stride", 12),
    "%a.offset": InputKey("%a", "offset"),
    "address of %m.base": InputKey("%m.base", "address"),
    "@g result 0.size1 #2": InputKey("@g result 0", "size", 1, at=(2,)),
    "@g result 0.origin #0": InputKey("@g result 0", "origin", at=(0,)),
}
OTHERS = {
    "heap of %m.memory.poison": InputKey("%m", "memory", facet="poison", in_heap=True),
    "address of heap of %m": InputKey("%m", "address", in_heap=True),
    "choice of order 0": InputKey("order 0", "choice"),
    "%x.nan": InputKey("%x", facet="nan"),
}


@pytest.mark.parametrize(("text", "key"), (NUMBERS | OTHERS).items())
def test_a_key_is_spelt_as_witnesses_have_it(text, key):
    assert str(key) == text


@pytest.mark.parametrize(("text", "key"), NUMBERS.items())
def test_a_stored_number_gets_its_key_back(text, key):
    assert stored_key(text) == key
