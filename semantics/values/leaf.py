"""What the values that have no parts share."""

from collections.abc import Sequence
from typing import Self


class Indivisible:
    """A value that is its own only leaf."""

    __slots__ = ()

    def leaves(self) -> Sequence[Self]:
        return (self,)

    def rebuilt(self, leaves: Sequence[object]) -> Self:
        (leaf,) = leaves
        assert isinstance(leaf, type(self))
        return leaf
