"""Smaller versions of a generated program."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from attrs import evolve

from mlir_prove.ir.attributes import TypeAttr
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.types import FunctionType


def smaller(text: str) -> Iterator[str]:
    """Programs with fewer ops or results than `text`, the boldest cuts first."""
    (function,) = parse(text, "<generated>").body.operations
    seen = {text, print_op(function) + "\n"}
    candidates: Iterator[Operation] = map(_tidied, _candidates(function))
    if len(list(_tidied(function).walk())) < len(list(function.walk())):
        # If the fault goes with the unused ops, it is among them that the cuts must be made.
        candidates = chain([_tidied(function)], _candidates(function))
    for candidate in candidates:
        printed = print_op(_without_unused_arguments(candidate)) + "\n"
        if printed not in seen:
            seen.add(printed)
            yield printed


def _candidates(function: Operation) -> Iterator[Operation]:
    *steps, last = function.body.operations
    if len(last.operands) > 1:
        yield from (_returning(function, steps, [value]) for value in last.operands)
    for number, op in enumerate(steps[:-1]):
        yield _returning(function, steps[: number + 1], op.results)
    if last.operands:
        yield _returning(function, steps, last.operands[:-1])
    for op in _steps(function):
        for put, values in _stand_ins(op):
            yield _replaced(function, op, put, values)
        arguments = [Value("%in", result.type) for result in op.results]
        without = _replaced(function, op, (), dict(zip(op.results, arguments, strict=True)))
        yield _with_body(without, [*function.body.arguments, *arguments], without.body.operations)


def _steps(parent: Operation) -> Iterator[Operation]:
    """Every op but the terminators, outer ones first."""
    inner = [op for r in parent.regions for block in r.blocks for op in block.operations[:-1]]
    # The payload of a named linalg op is implied by its name.
    if parent.name.startswith("linalg.") and parent.name[7:] not in ("generic", "map", "reduce"):
        return
    yield from inner
    for op in inner:
        yield from _steps(op)


def _stand_ins(op: Operation) -> Iterator[tuple[Sequence[Operation], dict[Value, Value]]]:
    """What could take the place of `op`: one run of its body, or an operand."""
    if op.name in ("scf.for", "scf.if"):
        for region in op.regions:
            (block,) = region.blocks
            values = dict(zip(block.arguments, (op.operands[0], *op.operands[3:]), strict=False))
            *body, last = block.operations
            yielded = [values.get(value, value) for value in last.operands]
            yield body, values | dict(zip(op.results, yielded, strict=True))
    elif len(op.results) == 1:
        (result,) = op.results
        yield from (((), {result: value}) for value in op.operands if value.type == result.type)


def _replaced(
    root: Operation, old: Operation, put: Sequence[Operation], values: Mapping[Value, Value]
) -> Operation:
    def block(original: Block) -> Block:
        ops = [new for op in original.operations for new in (put if op is old else [op])]
        return evolve(original, operations=tuple(_replaced(op, old, put, values) for op in ops))

    return evolve(
        root,
        operands=tuple(values.get(value, value) for value in root.operands),
        regions=tuple(Region(tuple(map(block, region.blocks))) for region in root.regions),
    )


def _returning(
    function: Operation, steps: Sequence[Operation], values: Sequence[Value]
) -> Operation:
    last = Operation("func.return", tuple(values))
    return _with_body(function, function.body.arguments, [*steps, last])


def _with_body(
    function: Operation, arguments: Sequence[Value], operations: Sequence[Operation]
) -> Operation:
    results = tuple(value.type for value in operations[-1].operands)
    type_ = TypeAttr(FunctionType(tuple(value.type for value in arguments), results))
    return evolve(
        function,
        attributes={**function.attributes, "function_type": type_},
        regions=(Region((Block(tuple(arguments), tuple(operations)),)),),
    )


def _tidied(function: Operation) -> Operation:
    """Drops the ops that nothing needs."""
    while True:
        used = {value for op in function.walk() for value in op.operands}
        dead = next((op for op in _steps(function) if _is_dead(op, used)), None)
        if dead is None:
            return function
        function = _replaced(function, dead, (), {})


def _without_unused_arguments(function: Operation) -> Operation:
    used = {value for op in function.walk() for value in op.operands}
    arguments = [value for value in function.body.arguments if value in used]
    return _with_body(function, arguments, function.body.operations)


def _is_dead(op: Operation, used: set[Value]) -> bool:
    """A generated op has an effect only if it has no result, or holds such an op."""
    return used.isdisjoint(op.results) and all(inner.results for inner in (op, *_steps(op)))
