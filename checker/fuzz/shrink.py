"""Smaller versions of a program."""

from collections.abc import Iterator, Sequence
from itertools import chain

from mlir_prove.checker.fuzz.edits import (
    as_arguments,
    functions_in,
    has_free_signature,
    mentioned_in,
    name_of,
    printed,
    printed_with,
    replaced,
    returning,
    steps_of,
    valid_module,
    with_body,
)
from mlir_prove.ir.operation import Operation, Value


def smaller(text: str) -> Iterator[str]:
    """Valid programs with fewer ops or results than `text`, the boldest cuts first."""
    if (module := valid_module(text)) is None:
        return
    seen = {text, printed(module.children), None}
    for candidate in _smaller_modules(module):
        if candidate and candidate not in seen:
            seen.add(candidate)
            yield candidate


def _smaller_modules(module: Operation) -> Iterator[str | None]:
    functions, mentioned = functions_in(module), mentioned_in(module)
    for symbol in module.children:
        if name_of(symbol) not in mentioned and functions != [symbol]:
            yield printed([other for other in module.children if other is not symbol])
    for function in functions:
        is_free = has_free_signature(function, module)
        candidates: Iterator[Operation] = map(_tidied, _candidates(function, is_free))
        if len(list(_tidied(function).walk())) < len(list(function.walk())):
            # If the fault goes with the unused ops, it is among them that the cuts must be made.
            candidates = chain([_tidied(function)], _candidates(function, is_free))
        for small in candidates:
            yield printed_with(module, function, _without_unused(small) if is_free else small)


def _candidates(function: Operation, has_free_signature: bool) -> Iterator[Operation]:
    if has_free_signature:
        yield from _with_fewer_results(function)
    used = _used_in(function)
    for op in steps_of(function):
        for put, values in _stand_ins(op):
            yield replaced(function, op, put, values)
        if used.isdisjoint(op.results):
            yield replaced(function, op, (), {})
        elif has_free_signature:
            yield as_arguments(function, op)


def _with_fewer_results(function: Operation) -> Iterator[Operation]:
    *steps, last = function.body.operations
    if len(last.operands) > 1:
        yield from (returning(function, steps, [value]) for value in last.operands)
    for number, op in enumerate(steps[:-1]):
        yield returning(function, steps[: number + 1], op.results)
    if last.operands:
        yield returning(function, steps, last.operands[:-1])


def _stand_ins(op: Operation) -> Iterator[tuple[Sequence[Operation], dict[Value, Value]]]:
    """What could take the place of `op`: one run of its body, or an operand."""
    if op.name in ("scf.for", "scf.if", "affine.if"):
        for block in (block for region in op.regions for block in region.blocks):
            firsts = (*op.operands[:1], *op.operands[3:])
            values = dict(zip(block.arguments, firsts, strict=False))
            *body, last = block.operations
            yielded = [values.get(value, value) for value in last.operands]
            yield body, values | dict(zip(op.results, yielded, strict=True))
    elif len(op.results) == 1:
        (result,) = op.results
        yield from (((), {result: value}) for value in op.operands if value.type == result.type)


def _used_in(function: Operation) -> set[Value]:
    return {value for op in function.walk() for value in op.operands}


def _tidied(function: Operation) -> Operation:
    """Drops the ops that nothing needs."""
    while True:
        used = _used_in(function)
        dead = next((op for op in steps_of(function) if _is_dead(op, used)), None)
        if dead is None:
            return function
        function = replaced(function, dead, (), {})


def _without_unused(function: Operation) -> Operation:
    used = _used_in(function)
    arguments = [value for value in function.body.arguments if value in used]
    return with_body(function, arguments, function.body.operations)


def _is_dead(op: Operation, used: set[Value]) -> bool:
    """An op is taken to have an effect only if it has no result, or holds such an op."""
    return used.isdisjoint(op.results) and all(inner.results for inner in (op, *steps_of(op)))
