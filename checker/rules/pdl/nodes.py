"""The ops of a PDL pattern. Each has at most one result, so a node is also a handle."""

from attrs import Factory, define

from mlir_prove.ir.attributes import Attribute
from mlir_prove.ir.types import Type


@define(eq=False)
class Node:
    """`kind` is the op's name in the `pdl` dialect, and `offset` its place in the user's file.

    `name` is that of a pattern, of a matched or a new op, or of a native function. `label` is
    what the user calls the handle. `types` has the handles of an op's result types, or the one
    that an operand or an attribute must have. A `pdl.results` `gives_one` if its type is a value.
    """

    kind: str
    offset: int
    label: str = ""
    name: str | None = None
    values: "list[Node]" = Factory(list)
    attributes: "dict[str, Node]" = Factory(dict)
    types: "list[Node]" = Factory(list)
    constant: Attribute | None = None
    fixed_types: list[Type] | None = None
    index: int | None = None
    body: "list[Node]" = Factory(list)
    gives_one: bool = False

    @property
    def is_range(self) -> bool:
        return self.kind in ("operands", "results", "types") and not self.gives_one
