"""What tells one input from another."""

import re
from typing import Literal, cast

from attrs import evolve, frozen

Part = Literal[
    # The value itself; of a buffer, its elements by index.
    "contents",
    # The elements of a buffer's allocation, by address.
    "memory",
    # The fields of a descriptor. The first two have an axis.
    "size",
    "stride",
    "offset",
    # Where a buffer starts in its allocation, how large that is, and which one it is.
    "base",
    "capacity",
    "allocation",
    "address",
    # How many bytes before that its allocated pointer lies.
    "padding",
    # Which buffer the result of an external function is a view of.
    "origin",
    # How an implementation settles what MLIR leaves open.
    "choice",
]

# Of each element: its value, whether it is poison, or its bits if it is a NaN.
Facet = Literal["value", "poison", "nan"]

# Starts the name of the layout of a tensor's buffer. A proof has one for each shape.
TENSOR_BUFFER = "buffer "

_STORED_NUMBER = (
    r"(?P<name>.*?)"
    r"(\.(?P<part>(size|stride)(?=\d)|(offset|base|capacity|allocation|origin|padding)(?!\d))(?P<axis>\d*))?"
    r"(?P<at>( #-?\d+)*)"
)


@frozen(repr=False, cache_hash=True)
class InputKey:
    """One `part` of what is called `name`: an argument, a global, a result of a call, or the like.

    `in_heap` stands for all the buffers that may alias `name`, where a proof keeps them together.
    `at` tells apart the results of calls in a concrete run; a term has it as an index instead.
    """

    name: str
    part: Part = "contents"
    axis: int | None = None
    facet: Facet = "value"
    in_heap: bool = False
    at: tuple[int, ...] = ()

    @property
    def without_poison(self) -> "InputKey":
        """The key of the values, if this is that of their poison."""
        return evolve(self, facet="value") if self.facet == "poison" else self

    def __str__(self) -> str:
        """As reports and stored witnesses spell it, such as `%a.size0`."""
        text = f"heap of {self.name}" if self.in_heap else self.name
        if self.part in ("address", "choice"):
            text = f"{self.part} of {text}"
        elif self.part != "contents":
            text += f".{self.part}{'' if self.axis is None else self.axis}"
        if self.facet != "value":
            text += f".{self.facet}"
        return "".join([text, *[f" #{ordinal}" for ordinal in self.at]])

    def __repr__(self) -> str:
        # The order of a term's operands follows from this.
        return repr(str(self))


def stored_key(text: str) -> InputKey:
    """The key of one of the `numbers` of a stored witness."""
    if text.startswith("address of "):
        return InputKey(text.removeprefix("address of "), "address")
    found = re.fullmatch(_STORED_NUMBER, text, re.DOTALL)
    assert found is not None
    part, axis = cast(Part, found["part"] or "contents"), found["axis"]
    at = tuple(map(int, found["at"].split(" #")[1:]))
    return InputKey(found["name"], part, int(axis) if axis else None, at=at)
