"""How a dialect states what its ops must look like, beyond their schemas."""

from collections.abc import Callable, Iterable, Sequence

from mlir_prove.ir.operation import UNREAD, Block, Operation, Value
from mlir_prove.ir.schema import OpSchema, known_schema, schema_of
from mlir_prove.ir.schema.constraints import Constraint, constraint
from mlir_prove.ir.shapes import compatible, is_unranked, scalar_of, shape_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import Shape, Type

Check = Callable[[Operation], None]

CHECKS: dict[str, list[Check]] = {}


def checks_of(dialect: str) -> Callable[[str], Callable[[Check], Check]]:
    """A decorator that takes op names, separated by spaces. A check may rely on the schema."""

    def checks(names: str) -> Callable[[Check], Check]:
        def register(check: Check) -> Check:
            for name in names.split():
                CHECKS.setdefault(known_schema(f"{dialect}.{name}").name, []).append(check)
            return check

        return register

    return checks


def schema_if_read(op: Operation) -> OpSchema | None:
    return None if UNREAD in op.attributes else schema_of(op.name)


def admitted(op: Operation, wanted: Constraint | str, values: Iterable[Value]) -> None:
    wanted = constraint(wanted) if isinstance(wanted, str) else wanted
    for value in values:
        if not wanted.admits(value.type):
            found = print_type(value.type)
            raise op.invalid(f"needs {value.name} to be {wanted.description}, not {found}")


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
