"""How a dialect states what its ops must look like, beyond their schemas."""

from collections.abc import Callable, Iterable, Sequence

from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.operation import UNREAD, Block, Operation, Value, types_of
from mlir_prove.ir.schema import OpSchema, known_schema, schema_of
from mlir_prove.ir.schema.constraints import Constraint, constraint
from mlir_prove.ir.shapes import compatible, is_unranked, scalar_of, shape_of
from mlir_prove.ir.syntax.attribute_printer import print_type, print_types
from mlir_prove.ir.types import Shape, Type


class Checked(Operation):
    """An op with the means to state its rules. Each raises `InvalidIR` if it is broken."""

    __slots__ = ()

    @staticmethod
    def of(op: Operation) -> "Checked":
        parts = op.operands, op.results, op.attributes, op.regions, op.successors
        return Checked(op.name, *parts, op.position, op.properties)

    @property
    def source(self) -> Value:
        return self.operands[0]

    @property
    def result(self) -> Value:
        return self.results[0]

    def admitted(self, wanted: Constraint | str, values: Iterable[Value]) -> None:
        wanted = constraint(wanted) if isinstance(wanted, str) else wanted
        for value in values:
            if not wanted.admits(value.type):
                found = print_type(value.type)
                raise self.invalid(f"needs {value.name} to be {wanted.description}, not {found}")

    def same_type(self, what: str, actual: Type, expected: Type) -> None:
        if actual != expected:
            wanted, found = print_type(expected), print_type(actual)
            raise self.invalid(f"needs {what} to be {wanted}, not {found}")

    def same_types(self, what: str, values: Iterable[Value], expected: Sequence[Type]) -> None:
        if (actual := types_of(values)) != tuple(expected):
            wanted, found = print_types(expected), print_types(actual)
            raise self.invalid(f"needs {what} to be ({wanted}), not ({found})")

    def gives(self, expected: Sequence[Type]) -> None:
        self.same_types("its results", self.results, expected)

    def same_element(self, *values: Value) -> None:
        for value in values[1:]:
            what = f"the element type of {value.name}"
            self.same_type(what, scalar_of(value.type), scalar_of(values[0].type))

    def same_shape(self, value: Value, expected: Shape) -> None:
        if shape_of(value.type) != expected:
            raise self.wrong_shape(value, expected)

    def fitting_shape(self, value: Value, expected: Shape) -> None:
        if not compatible(shape_of(value.type), expected):
            raise self.wrong_shape(value, expected)

    def fitting_shapes(self, *values: Value) -> None:
        """Unranked types and dynamic sizes fit anything."""
        ranked = [value for value in values if not is_unranked(value.type)]
        for number, value in enumerate(ranked):
            for earlier in ranked[:number]:
                self.fitting_shape(value, shape_of(earlier.type))

    def wrong_shape(self, value: Value, expected: Shape) -> InvalidIR:
        wanted, found = spelt(expected), print_type(value.type)
        return self.invalid(f"needs {value.name} to have the shape {wanted}, but it is {found}")

    def known(self, name: str, dynamic: Sequence[Value]) -> Shape:
        """A `static_*` array, with `None` where one of `dynamic` gives the value."""
        return tuple(e if isinstance(e, int) else None for e in self.mixed(name, tuple(dynamic)))

    def block(self, region: int, arguments: Sequence[Type] = ()) -> Block:
        """The entry block of a region, which must be there and take `arguments`."""
        blocks = self.regions[region].blocks
        self.require(blocks, f"needs a block in region {region}")
        self.same_types("its block's arguments", blocks[0].arguments, arguments)
        return blocks[0]

    def maps(self, region: int, arguments: Sequence[Type], yielded: Sequence[Type]) -> None:
        yields(self.block(region, arguments), yielded)


Check = Callable[[Checked], None]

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


def spelt(sizes: Shape) -> str:
    return "[" + ", ".join("?" if size is None else str(size) for size in sizes) + "]"


def yields(block: Block, expected: Sequence[Type]) -> None:
    end = Checked.of(block.operations[-1])
    end.same_types("its operands", end.operands, expected)
