"""How a dialect states what its ops must look like."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from attrs import frozen

from mlir_prove.ir.attributes import Attribute
from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.ir.shapes import compatible, shape_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import MemRefType, Shape, TensorType, Type
from mlir_prove.ir.verifier.kinds import Kind, scalar_of

Check = Callable[[Operation], None]


@frozen
class Rule:
    """The outline of an op. As a decorator it adds a check, which may rely on that outline.

    An op with two groups of operands that vary in number has `operandSegmentSizes`. An attribute
    whose name ends in `?` is optional. `regions` and `successors` are `None` where any number
    will do. With `ends_in`, each region is empty or one block that ends in that op.
    """

    operands: Sequence[Kind]
    results: Sequence[Kind]
    attributes: Mapping[str, type[Attribute]]
    regions: int | None
    ends_in: str | None
    successors: int | None
    is_terminator: bool
    parents: Collection[str] | None
    checks: list[Check]

    def __call__(self, check: Check) -> Check:
        self.checks.append(check)
        return check


RULES: dict[str, Rule] = {}


def rule(
    names: str | Iterable[str],
    operands: Sequence[Kind] = (),
    results: Sequence[Kind] = (),
    attributes: Mapping[str, type[Attribute]] | None = None,
    *,
    regions: int | None = 0,
    ends_in: str | None = None,
    successors: int | None = 0,
    is_terminator: bool = False,
    parents: Collection[str] | None = None,
) -> Rule:
    made = Rule(
        operands,
        results,
        attributes or {},
        regions,
        ends_in,
        successors,
        is_terminator,
        parents,
        [],
    )
    RULES.update(dict.fromkeys([names] if isinstance(names, str) else names, made))
    return made


def ops(dialect: str, names: str) -> list[str]:
    return [f"{dialect}.{name}" for name in names.split()]


def require(op: Operation, condition: object, message: str) -> None:
    if not condition:
        raise op.invalid(message)


def types_of(values: Iterable[Value]) -> tuple[Type, ...]:
    return tuple(value.type for value in values)


def same_type(op: Operation, what: str, actual: Type, expected: Type) -> None:
    if actual != expected:
        raise op.invalid(f"needs {what} to be {print_type(expected)}, not {print_type(actual)}")


def same_types(op: Operation, what: str, values: Iterable[Value], expected: Sequence[Type]) -> None:
    actual = types_of(values)
    if actual != tuple(expected):
        wanted, found = (", ".join(map(print_type, types)) for types in (expected, actual))
        raise op.invalid(f"needs {what} to be ({wanted}), not ({found})")


def same_element(op: Operation, *values: Value) -> None:
    for value in values[1:]:
        what = f"the element type of {value.name}"
        same_type(op, what, scalar_of(value.type), scalar_of(values[0].type))


def same_count(op: Operation, what: str, actual: int, expected: int) -> None:
    if actual != expected:
        raise op.invalid(f"needs the number of {what} to be {expected}, not {actual}")


def same_shape(op: Operation, value: Value, expected: Shape) -> None:
    if shape_of(value.type) != expected:
        raise wrong_shape(op, value, expected)


def fitting_shape(op: Operation, value: Value, expected: Shape) -> None:
    if not compatible(shape_of(value.type), expected):
        raise wrong_shape(op, value, expected)


def fitting_shapes(op: Operation, *values: Value) -> None:
    """Unranked types and dynamic sizes fit anything."""
    ranked = [value for value in values if not is_unranked(value.type)]
    for number, value in enumerate(ranked):
        for earlier in ranked[:number]:
            fitting_shape(op, value, shape_of(earlier.type))


def is_unranked(type_: Type) -> bool:
    return isinstance(type_, TensorType | MemRefType) and type_.shape is None


def wrong_shape(op: Operation, value: Value, expected: Shape) -> Exception:
    found = print_type(value.type)
    return op.invalid(f"needs {value.name} to have the shape {spelt(expected)}, but it is {found}")


def spelt(sizes: Shape) -> str:
    return "[" + ", ".join("?" if size is None else str(size) for size in sizes) + "]"


def known(op: Operation, name: str, dynamic: tuple[Value, ...]) -> Shape:
    """A `static_*` array, with `None` where one of `dynamic` gives the value."""
    return tuple(entry if isinstance(entry, int) else None for entry in op.mixed(name, dynamic))


def block_of(op: Operation, region: int, arguments: Sequence[Type] = ()) -> Block:
    """The entry block of a region, which must be there and take `arguments`."""
    blocks = op.regions[region].blocks
    require(op, blocks, f"needs a block in region {region}")
    same_types(op, "its block's arguments", blocks[0].arguments, arguments)
    return blocks[0]


def yields(block: Block, expected: Sequence[Type]) -> None:
    end = block.operations[-1]
    same_types(end, "its operands", end.operands, expected)
