"""Finding places in a module, and making changed copies of it."""

from typing import NamedTuple

from attrs import evolve

from mlir_prove.ir.attributes import TypeAttr
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.syntax import parse, print_type
from mlir_prove.ir.types import FunctionType


class Site(NamedTuple):
    """An op, the values that it may use, and the site of the op that holds it."""

    op: Operation
    block: Block
    visible: tuple
    outer: "Site | None"

    @property
    def earlier(self):
        return self.block.operations[: self.block.operations.index(self.op)]

    @property
    def later(self):
        return self.block.operations[self.block.operations.index(self.op) + 1 :]

    def values(self, type):
        return [value for value in self.visible if value.type == type]


class Edit(NamedTuple):
    """The ops that take the place of others, and the values that do."""

    ops: dict
    values: dict | None = None


def sites(module):
    for function in module.body.operations:
        yield from _sites(function, (), None)


def _sites(parent, visible, outer):
    # The payload of a named linalg op is implied by its name.
    if parent.name.startswith("linalg.") and parent.name[7:] not in ("generic", "map", "reduce"):
        return
    for block in (block for region in parent.regions for block in region.blocks):
        seen = (*visible, *block.arguments)
        for op in block.operations:
            yield (site := Site(op, block, seen, outer))
            yield from _sites(op, seen, site)
            seen += op.results


def edited(op, edit):
    values = edit.values or {}

    def block(old):
        ops = [new for inner in old.operations for new in edit.ops.get(inner, [inner])]
        return Block(old.arguments, tuple(edited(inner, edit) for inner in ops))

    return evolve(
        op,
        operands=tuple(values.get(value, value) for value in op.operands),
        regions=tuple(Region(tuple(map(block, region.blocks))) for region in op.regions),
    )


def copied(op, values):
    """A copy that defines new values, which are added to `values`."""

    def renewed(old):
        values.update({value: Value(value.name, value.type) for value in old})
        return tuple(values[value] for value in old)

    def block(old):
        return Block(renewed(old.arguments), tuple(copied(o, values) for o in old.operations))

    operands = tuple(values.get(value, value) for value in op.operands)
    regions = tuple(Region(tuple(map(block, region.blocks))) for region in op.regions)
    return evolve(op, operands=operands, regions=regions, results=renewed(op.results))


def written(text, **values):
    """The ops of `text`, in which `%x` is the value given as `x` and `!x` is its type."""
    aliases = "".join(f"!{name} = {print_type(value.type)}\n" for name, value in values.items())
    arguments = ", ".join(f"%{name}: !{name}" for name in values)
    (function,) = parse(f"{aliases}func.func @f({arguments}) {{ {text}\nreturn }}").body.operations
    given = dict(zip(function.body.arguments, values.values(), strict=True))
    return edited(function, Edit({}, given)).body.operations[:-1]


def used_by(*ops):
    return {value for op in ops for inner in op.walk() for value in inner.operands}


def with_attribute(op, name, value):
    return evolve(op, attributes={**op.attributes, name: value})


def with_operand(op, place, value):
    return evolve(op, operands=replaced(op.operands, place, value))


def replaced(items, place, item):
    return (*items[:place], item, *items[place + 1 :])


def function_of(module):
    return next(op for op in module.body.operations if op.string("sym_name") == "f")


def callee_of(op):
    return op.attributes["callee"].path[0] if "callee" in op.attributes else None


def names_in(*modules):
    return {op.name for module in modules for op in module.walk()}


def without_results(module, places):
    function = function_of(module)
    *steps, last = function.body.operations
    kept = tuple(value for place, value in enumerate(last.operands) if place not in places)
    inputs = tuple(value.type for value in function.body.arguments)
    type = TypeAttr(FunctionType(inputs, tuple(value.type for value in kept)))
    body = Block(function.body.arguments, (*steps, evolve(last, operands=kept)))
    attributes = {**function.attributes, "function_type": type}
    new = evolve(function, attributes=attributes, regions=(Region((body,)),))
    return edited(module, Edit({function: [new]}))
