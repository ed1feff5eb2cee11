"""The addresses of a view in a concrete run."""

import pytest

from mlir_prove.semantics.errors import TooLarge
from mlir_prove.semantics.replay.buffers import positions
from mlir_prove.semantics.terms.node import integer
from mlir_prove.semantics.values.memrefs import Descriptor


def view(sizes, strides):
    return Descriptor(integer(5), tuple(map(integer, sizes)), tuple(map(integer, strides)))


def test_a_view_has_an_address_for_each_element():
    assert positions(view((2, 2), (1, -2)), 10).tolist() == [[15, 13], [16, 14]]
    assert positions(view((0, 3), (1, 1))).shape == (0, 3)


@pytest.mark.parametrize("sizes", [(2**20, 2**20), (0, 2**56), (2**56, 0)])
def test_a_vast_view_is_refused_even_if_it_is_empty(sizes):
    with pytest.raises(TooLarge):
        positions(view(sizes, (1, 1)))
