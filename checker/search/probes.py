"""A few elements of a tensor that is too costly to compute whole."""

import numpy as np

from mlir_prove.semantics.concrete.cost import trips_in
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.replay.run import ConcreteRun
from mlir_prove.semantics.terms.node import INT, integer
from mlir_prove.semantics.values import Tensor

_MOST = 48
_FEWEST = 5
_ON_AN_EDGE = 0.15
_TRIPS_IN_ALL = 2**19


def spots_in(tensor: Tensor) -> Array:
    """Indices, one to a row: the first, the last, and others that often lie on an edge."""
    last = np.array([extent.value - 1 for extent in tensor.shape])
    count = min(max(_TRIPS_IN_ALL // trips_in(tensor.element.term), _FEWEST), _MOST)
    random = np.random.default_rng(0)
    inside = random.integers(last + 1, size=(count, len(last)))
    chance = random.random(inside.shape)
    spots = np.where(chance < _ON_AN_EDGE, 0, np.where(chance > 1 - _ON_AN_EDGE, last, inside))
    return np.vstack([0 * last, last, spots[2:]])


def probed(run: ConcreteRun, tensor: Tensor, spots: Array) -> Tensor:
    """The elements at `spots`, as a tensor of rank 1."""
    with run.over([integer(len(spots))]) as at:
        index = [run.read_of(column, INT, at) for column in spots.T]
        return Tensor((integer(len(spots)),), at, tensor[index])
