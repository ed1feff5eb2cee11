"""A counterexample as plain data, ready to print. `docs/json.md` describes each field."""

from typing import Any, Generic, TypeVar

from attrs import field, frozen

from mlir_prove.ir.operation import Operation

T = TypeVar("T")


@frozen
class Sides(Generic[T]):
    before: T | None = None
    after: T | None = None

    def present(self) -> list[tuple[str, T]]:
        both = (("before", self.before), ("after", self.after))
        return [(side, value) for side, value in both if value is not None]


@frozen
class Location:
    """An op, the text of its line, and what there is to say about it."""

    file: str
    line: int
    column: int
    source_line: str
    op: str
    message: str

    @staticmethod
    def of(op: Operation, message: str) -> "Location":
        at = op.position
        return Location(at.source.name, at.line, at.column, at.line_text, op.name, message)


@frozen
class Row:
    """Neighbours along the last axis, from `index` on. `marked` lists positions in `cells`."""

    index: tuple[int, ...]
    cells: tuple[str, ...]
    marked: tuple[int, ...] = ()


@frozen
class Grid:
    """A value, or a window on it that leaves `hidden` elements out."""

    shape: tuple[int, ...]
    rows: tuple[Row, ...]
    hidden: int = 0


@frozen
class View:
    """A memref. Element `i` is at `base + offset + sum(i[k] * strides[k])` in `buffer`.

    `covers` lists the addresses that it reaches, if they are few, and `address` is that of the
    differing element.
    """

    name: str
    buffer: str
    base: int
    offset: int
    sizes: tuple[int, ...]
    strides: tuple[int, ...]
    covers: tuple[int, ...] = ()
    address: int | None = None


@frozen
class Buffer:
    """An allocation of `size` elements. `cells` has the first of them, as they are on entry."""

    name: str
    size: int
    cells: tuple[str, ...]


@frozen
class Input:
    name: str
    type: str
    value: Grid
    view: View | None = None


@frozen
class Reproducer:
    """A module with a `@main`. `caveats` say why running it may show no difference."""

    module: str
    caveats: tuple[str, ...] = ()


@frozen
class Counterexample:
    """`subject` is what differs, first at `index`, and in `differing` elements in all."""

    kind: str
    reason: str
    inputs: tuple[Input, ...] = ()
    buffers: tuple[Buffer, ...] = ()
    needs_aliasing: bool = False
    subject: str | None = None
    index: tuple[int, ...] | None = None
    differing: int = 0
    values: Sides[Grid] = Sides()
    elements: Sides[str] = Sides()
    origins: Sides[str] = Sides()
    views: Sides[View] = Sides()
    locations: tuple[Location, ...] = ()
    notes: tuple[str, ...] = ()
    witness: dict[str, Any] | None = field(default=None, hash=False, repr=False)
    code: Sides[str] = field(default=Sides(), repr=False)
    reproducer: Reproducer | None = field(default=None, repr=False)

    @property
    def element_name(self) -> str:
        subject = self.subject or ""
        return f"{subject} at {list(self.index)}" if self.index else subject
