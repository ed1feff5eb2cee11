"""Valid programs that differ a little from a given one."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from attrs import evolve

from mlir_prove.checker.fuzz import edits
from mlir_prove.checker.fuzz.builder import Builder
from mlir_prove.checker.fuzz.respelling import RESPELLINGS
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.syntax import parse, print_type
from mlir_prove.ir.types import FloatType, IndexType, IntegerType, TensorType, VectorType

# Gives the function with one change, if it has a place for that.
Edit = Callable[[Operation, Random], Operation | None]

_ATTEMPTS = 12


def mutant(text: str, random: Random) -> str:
    """One to three changes. It is `text` itself if none of those that were tried is valid."""
    wanted = [random.random() < 0.6 for _ in range(random.choice([1, 1, 2, 2, 3]))]
    # An edit prints the payloads of named linalg ops, which a respelling could then contradict.
    changes = [_respelt] * wanted.count(True) + [_edited] * wanted.count(False)
    for change in changes:
        attempts = (change(text, random) for _ in range(_ATTEMPTS))
        text = next((new for new in attempts if new and new != text), text)
    return text


def _respelt(text: str, random: Random) -> str | None:
    changed = random.choice(RESPELLINGS)(text, random)
    return changed if changed != text and edits.valid_module(changed) else None


def _edited(text: str, random: Random) -> str | None:
    module = parse(text)
    function = random.choice(edits.functions_in(module))
    choices = _IN_BODY + _OF_SIGNATURE * edits.has_free_signature(function, module)
    changed = random.choice(choices)(function, random)
    return edits.printed_with(module, function, changed) if changed else None


def _places(parent: Operation, outer: Sequence[Value]) -> Iterator[tuple[Operation, list[Value]]]:
    """Each op, with values that it could use."""
    for block in (block for region in parent.regions for block in region.blocks):
        visible = [*outer, *block.arguments]
        for op in block.operations:
            yield op, visible
            if next(edits.steps_of(op), None):
                yield from _places(op, visible)
            visible = [*visible, *op.results]


def _other_operand(function: Operation, random: Random) -> Operation | None:
    op, visible = random.choice(list(_places(function, ())))
    if not op.operands:
        return None
    operands, place = list(op.operands), random.randrange(len(op.operands))
    old = operands[place]
    others = [value for value in visible if value.type == old.type and value is not old]
    if not others:
        return None
    operands[place] = random.choice(others)
    return edits.replaced(function, op, [evolve(op, operands=tuple(operands))], {})


def _moved(function: Operation, random: Random) -> Operation | None:
    """Moves an op within the function. One with no results may be copied instead."""
    steps = list(edits.steps_of(function))
    if not steps:
        return None
    op = random.choice(steps)
    rest = function
    if op.results or op.regions or random.random() < 0.5:
        rest = edits.replaced(function, op, (), {})
    places = [at for at, visible in _places(rest, ()) if set(op.operands) <= set(visible)]
    if not places:
        return None
    place = random.choice(places)
    return edits.replaced(rest, place, [op, evolve(place)], {})


def _dropped(function: Operation, random: Random) -> Operation | None:
    effects = [op for op in edits.steps_of(function) if not op.results]
    return edits.replaced(function, random.choice(effects), (), {}) if effects else None


def _constant_as_argument(function: Operation, random: Random) -> Operation | None:
    constants = [op for op in edits.steps_of(function) if has_trait(op.name, "ConstantLike")]
    return edits.as_arguments(function, random.choice(constants)) if constants else None


def _argument_as_constant(function: Operation, random: Random) -> Operation | None:
    if not (arguments := function.body.arguments):
        return None
    old = random.choice(arguments)
    is_shaped = isinstance(old.type, TensorType | VectorType)
    element = old.type.element if isinstance(old.type, TensorType | VectorType) else old.type
    if not isinstance(element, IntegerType | IndexType | FloatType):
        return None
    if isinstance(element, FloatType) and element.name not in ("f16", "bf16", "f32", "f64"):
        return None
    literal = Builder(random, (), ()).literal(element)
    value = f"dense<{literal}>" if is_shaped else literal
    try:
        (constant,) = parse(f"%c = arith.constant {value} : {print_type(old.type)}").children
    except InputError:
        return None
    rest = edits.replaced(function, None, (), {old: constant.results[0]}).body.operations
    return edits.with_body(function, [v for v in arguments if v is not old], [constant, *rest])


def _further_result(function: Operation, random: Random) -> Operation | None:
    """A value that is returned has one more use, and is seen."""
    *steps, last = function.body.operations
    values = [value for op in steps for value in op.results if value not in last.operands]
    if not values or last.name != "func.return":
        return None
    return edits.returning(function, steps, [*last.operands, random.choice(values)])


_IN_BODY: list[Edit] = [_other_operand, _other_operand, _other_operand, _moved, _moved, _dropped]
_OF_SIGNATURE: list[Edit] = [_constant_as_argument, _argument_as_constant, _further_result]
