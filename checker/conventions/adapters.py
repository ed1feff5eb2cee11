"""A target that passes values in other types, behind a function that converts them."""

from itertools import count
from typing import Protocol

from attrs import evolve

from mlir_prove.checker.conventions import narrow_integers, wide_integers
from mlir_prove.ir.attributes import StringAttr, SymbolRef
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.syntax import parse, print_type
from mlir_prove.ir.types import FunctionType, Type
from mlir_prove.semantics.state.program import Program, signature_of


class _Conversion(Protocol):
    """`passing` gives lines that define `{x}.passed`, and `receiving` `{x}.received`."""

    def applies(self, old: Type, new: Type) -> bool: ...
    def passing(self, x: str, old: Type, new: Type, /) -> list[str]: ...
    def receiving(self, x: str, old: Type, new: Type, /) -> list[str]: ...


_CONVERSIONS: tuple[_Conversion, ...] = (wide_integers, narrow_integers)


def _conversion(old: Type, new: Type) -> _Conversion | None:
    return next((way for way in _CONVERSIONS if way.applies(old, new)), None)


def adapted(source: Program, target: Program) -> Program:
    """`target`, behind a function of the source's type if need be."""
    before, after = signature_of(source.function), signature_of(target.function)
    if len(before.inputs) != len(after.inputs) or len(before.results) != len(after.results):
        return target
    pairs = zip((*before.inputs, *before.results), (*after.inputs, *after.results), strict=True)
    if before == after or not all(old == new or _conversion(old, new) for old, new in pairs):
        return target
    own = target.function.string("sym_name")
    name = next(n for number in count() if (n := f"{own}.adapted{number}") not in target.symbols)
    inner = evolve(target.function, attributes={**target.function.attributes} | _named(name))
    outer = _adapter(before, after, inner)
    return Program(
        evolve(outer, attributes={**outer.attributes} | _named(own)), target.symbols | {name: inner}
    )


def _named(name: str) -> dict[str, StringAttr]:
    return {"sym_name": StringAttr(name)}


def _adapter(before: FunctionType, after: FunctionType, callee: Operation) -> Operation:
    lines, passed, returned = [], [], []
    for number, (old, new) in enumerate(zip(before.inputs, after.inputs, strict=True)):
        lines += way.passing(f"%a{number}", old, new) if (way := _conversion(old, new)) else []
        passed.append(f"%a{number}" + ".passed" * (old != new))
    results = [f"%r{number}" for number in range(len(after.results))]
    call = f"func.call @callee({', '.join(passed)}) : {print_type(after)}"
    lines.append(f"{', '.join(results)} = {call}" if results else call)
    for result, old, new in zip(results, before.results, after.results, strict=True):
        lines += way.receiving(result, old, new) if (way := _conversion(old, new)) else []
        returned.append(result + ".received" * (old != new))
    arguments = ", ".join(f"%a{n}: {print_type(type)}" for n, type in enumerate(before.inputs))
    types = ", ".join(map(print_type, before.results))
    lines.append(f'"func.return"({", ".join(returned)}) : ({types}) -> ()')
    text = "\n".join([f"func.func @f({arguments}) -> ({types}) {{", *lines, "}"])
    (function,) = parse(text).body.operations
    symbol = {"callee": SymbolRef((callee.string("sym_name"),))}
    ops = [
        evolve(op, attributes=symbol) if op.name == "func.call" else op
        for op in function.body.operations
    ]
    body = Block(
        function.body.arguments, tuple([evolve(op, position=callee.position) for op in ops])
    )
    return evolve(function, regions=(Region((body,)),), position=callee.position)
