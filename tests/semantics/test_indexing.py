"""Positions and indices, against NumPy."""

import itertools

import numpy as np

from mlir_prove.semantics.terms.node import integer
from mlir_prove.semantics.values.indexing import delinearize, linearize


def test_a_position_and_its_index_correspond_at_every_small_shape():
    for shape in itertools.product([1, 2, 3], repeat=3):
        extents = list(map(integer, shape))
        for position, expected in enumerate(np.ndindex(shape)):
            index = delinearize(integer(position), extents)
            assert tuple(i.value for i in index) == expected
            assert linearize(index, extents).value == position
