"""Calling conventions: the ways in which a rewrite may change a signature."""

from mlir_prove.checker.conventions.adapters import adapted
from mlir_prove.checker.conventions.bufferized import bufferized
from mlir_prove.checker.conventions.convention import (
    CannotCorrespond,
    Convention,
    Delivery,
    LostResult,
)
from mlir_prove.checker.declarations import input_name, mutable_globals, require_alike
from mlir_prove.semantics.memory.arguments import Parameter
from mlir_prove.semantics.state.program import Program, signature_of

__all__ = ["CannotCorrespond", "Convention", "LostResult", "adapted", "conventions"]


def conventions(source: Program, target: Program) -> list[Convention]:
    """Each way in which the signatures can correspond."""
    before, after = signature_of(source.function), signature_of(target.function)
    if len(after.inputs) < len(before.inputs):
        raise CannotCorrespond(f"it takes {len(after.inputs)} arguments, not {len(before.inputs)}")
    require_alike(source, target)
    names = [input_name(argument.name) for argument in source.function.body.arguments]
    own = [Parameter(name, type, type) for name, type in zip(names, before.inputs, strict=True)]
    shared = mutable_globals(source, target)
    if before != after:
        return bufferized(source.function, target.function, own, shared)
    results = tuple([Delivery("result", number) for number in range(len(before.results))])
    return [Convention((*own, *shared), (*own, *shared), results)]
