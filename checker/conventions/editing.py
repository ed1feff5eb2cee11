"""Putting one function in the place of another, in a copy of a program."""

from collections.abc import Callable, Mapping
from itertools import count

from attrs import evolve

from mlir_prove.ir.attributes import Attribute, StringAttr, SymbolRef
from mlir_prove.ir.llvm.flow import callee_of
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.semantics.state.program import Program

# Makes a function, with no name yet, that calls the given one.
Adapter = Callable[[Operation], Operation]


def behind(program: Program, adapter: Adapter, attributes: Mapping[str, Attribute]) -> Program:
    """Its function is an adapter, with these attributes, that calls the old one."""
    name = program.function.string("sym_name")
    program, inner = _renamed(program, name)
    outer = _with(adapter(inner), {**attributes, "sym_name": StringAttr(name)})
    return Program(outer, program.symbols)


def calling_through(program: Program, name: str, new: Operation, adapter: Adapter) -> Program:
    """Each call of the declaration `name` goes to an adapter, which calls the declaration `new`."""
    program, old = _renamed(program, name)
    if new.string("sym_name") in program.symbols:
        program, _ = _renamed(program, new.string("sym_name"))
    stand_in = _with(adapter(new), {"sym_name": old.attributes["sym_name"]})
    added = {op.string("sym_name"): op for op in (stand_in, new)}
    return Program(program.function, program.symbols | added)


def _renamed(program: Program, old: str) -> tuple[Program, Operation]:
    """Frees the name `old`. Gives the function that had it too."""
    new = next(name for n in count() if (name := f"{old}.lowered{n or ''}") not in program.symbols)

    def rewritten(op: Operation) -> Operation:
        if op.name == "func.call" and callee_of(op) == old:
            return _with(op, {"callee": SymbolRef((new,))})
        regions = [
            Region(
                tuple([Block(b.arguments, tuple(map(rewritten, b.operations))) for b in r.blocks])
            )
            for r in op.regions
        ]
        return evolve(op, regions=tuple(regions)) if regions else op

    symbols, function = dict(program.symbols), program.function
    for symbol in program.used:
        if any(callee_of(op) == old for op in symbol.walk()):
            symbols[symbol.string("sym_name")] = changed = rewritten(symbol)
            function = changed if symbol is program.function else function
    is_own = function.string("sym_name") == old
    moved = _with(function if is_own else symbols[old], {"sym_name": StringAttr(new)})
    symbols.pop(old, None)
    return Program(moved if is_own else function, symbols | {new: moved}), moved


def _with(op: Operation, attributes: Mapping[str, Attribute]) -> Operation:
    return evolve(op, attributes={**op.attributes, **attributes})
