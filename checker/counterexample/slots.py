"""The places in an op that hold an index, such as a bound, a step or an offset."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from mlir_prove.ir.affine import AffineMap, Binary, Constant
from mlir_prove.ir.attributes import DYNAMIC, Attribute, DenseArray, IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait, schema_of, snake_case
from mlir_prove.ir.types import INDEX, IntegerType

BOUNDS = ("lower bound", "upper bound", "step")
_WORDS = {
    **{name.replace(" ", "_"): name for name in BOUNDS},
    **{f"{name}s": name for name in ("offset", "size", "stride")},
    **{"indices": "index", "low": "low padding", "high": "high padding"},
}


class Slot(NamedTuple):
    """Entry `at` of the operands of `op`, or of its `attribute`. `axis` counts within its kind."""

    op: Operation
    kind: str
    axis: int | None
    attribute: str | None
    at: int

    @property
    def name(self) -> str:
        return self.kind if self.axis is None else f"{self.kind} of axis {self.axis}"

    @property
    def given(self) -> Value | int | None:
        """`None` for an affine expression."""
        match self.op.attributes.get(self.attribute or ""):
            case DenseArray(values=values):
                return values[self.at]
            case IntegerAttr(value=value) | AffineMap(results=(Constant(value),)):
                return value
            case AffineMap():
                return None
        return self.op.operands[self.at]

    def holding(self, new: Value | int) -> list[Operation]:
        """The ops that replace `op`. An attribute can hold only a number."""
        if isinstance(given := self.given, Value):
            value = new if isinstance(new, Value) else Value("%number", given.type)
            operands = (*self.op.operands[: self.at], value, *self.op.operands[self.at + 1 :])
            made = [] if isinstance(new, Value) else [_constant(value, new)]
            return [*made, evolve(self.op, operands=operands)]
        assert isinstance(new, int)
        match old := self.op.attributes[self.attribute or ""]:
            case DenseArray(values=values):
                return self._with(
                    evolve(old, values=(*values[: self.at], new, *values[self.at + 1 :]))
                )
            case AffineMap():
                return self._with(evolve(old, results=(Constant(new),)))
        return self._with(IntegerAttr(new, INDEX))

    def shifted(self, amount: int) -> list[Operation]:
        if isinstance(given := self.given, int):
            return self.holding(given + amount)
        if given is None:
            old = self.op.attribute(self.attribute or "", AffineMap)
            results = tuple([Binary("+", result, Constant(amount)) for result in old.results])
            return self._with(evolve(old, results=results))
        number, total = Value("%number", given.type), Value("%total", given.type)
        addition = Operation("arith.addi", (given, number), (total,))
        return [_constant(number, amount), addition, *self.holding(total)]

    def _with(self, attribute: Attribute) -> list[Operation]:
        return [evolve(self.op, attributes={**self.op.attributes, self.attribute or "": attribute})]


def _constant(value: Value, number: int) -> Operation:
    return Operation("arith.constant", (), (value,), {"value": IntegerAttr(number, value.type)})


def _is_number(value: Value) -> bool:
    return value.type == INDEX or isinstance(value.type, IntegerType)


def slots_of(op: Operation) -> Iterator[Slot]:
    """A static size is left out, since it is in the type too."""
    if (schema := schema_of(op.name)) is None:
        return
    statics = {snake_case(name).removeprefix("static_"): name for name in op.attributes}
    first = 0
    for group, values in schema.operands_of(op).items():
        key = snake_case(group).removeprefix("dynamic_")
        static = op.attributes.get(statics.get(key, ""))
        entries = static.values if isinstance(static, DenseArray) else (DYNAMIC,) * len(values)
        operands, kind = iter(range(first, first + len(values))), _WORDS.get(key)
        first += len(values)
        for number, entry in enumerate(entries):
            axis = number if len(entries) > 1 else None
            if entry != DYNAMIC:
                if kind in (*BOUNDS, "offset", "stride"):
                    yield Slot(op, kind, axis, statics[key], number)
            elif (at := next(operands, None)) is not None and kind and _is_number(op.operands[at]):
                yield Slot(op, kind, axis, None, at)
    for name, attribute in op.attributes.items() if has_trait(op.name, "LoopLike") else ():
        kind = _WORDS.get(snake_case(name).removesuffix("_map"))
        if kind and isinstance(attribute, AffineMap | IntegerAttr):
            yield Slot(op, kind, None, name, 0)
