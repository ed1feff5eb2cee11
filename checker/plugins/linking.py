"""Joining a plugin's functions to a program, so that every analysis sees what its ops do."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from mlir_prove.checker.plugins.calls import as_call
from mlir_prove.checker.plugins.definitions import Overload, Overloads
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter.registry import Meaning
from mlir_prove.semantics.interpreter.support import require_known_ops
from mlir_prove.semantics.state.program import Program, named_by, symbol_name


def linked(program: Program) -> Program:
    if not any(map(_overloads, program.op_names)):
        return program
    linker = _Linker(program.symbols)
    new = list(map(linker.expanded, program.used))
    named = {name: op for op in new if (name := symbol_name(op)) is not None}
    return Program(new[0], program.symbols | linker.added | named)


def require_sound(meanings: Iterable[Meaning]) -> None:
    """Raises `InputError` for a meaning that is recursive, or uses an op that has none."""
    for meaning in meanings:
        for overload in (
            meaning.function.functions if isinstance(meaning.function, Overloads) else ()
        ):
            linker = _Linker({})
            try:
                require_known_ops(Program(linker.add(overload.function, overload), linker.added))
            except Unsupported as gap:
                at = gap.position or overload.written.position
                raise InputError(f"{gap.subject} has no meaning", at) from None


def _overloads(name: str) -> Overloads | None:
    found = registry.in_force().get(name)
    return found.function if found and isinstance(found.function, Overloads) else None


class _Linker:
    """`added` has the symbols of plugins that the expanded ops lead to."""

    def __init__(self, existing: Mapping[str, Operation]) -> None:
        self.added: dict[str, Operation] = {}
        self._existing = existing
        self._done: dict[Operation, Operation] = {}
        self._open: set[Operation] = set()

    def expanded(self, op: Operation) -> Operation:
        regions = [Region(tuple(map(self._block, region.blocks))) for region in op.regions]
        return evolve(op, regions=tuple(regions))

    def add(self, symbol: Operation, home: Overload, user: Operation | None = None) -> Operation:
        if symbol in self._open:
            message = "a meaning cannot be recursive, but this leads back to its own function"
            raise InputError(message, (user or symbol).position)
        if symbol not in self._done:
            self._open.add(symbol)
            for op in symbol.walk():
                for name in [name for name in named_by(op) if name in home.symbols]:
                    self.add(home.symbols[name], home, op)
            new, name = self.expanded(symbol), symbol.string("sym_name")
            self._open.remove(symbol)
            known = self._existing.get(name) or self.added.setdefault(name, new)
            if not same_ir(known, new):
                raise Unsupported(f"a declaration of @{name} unlike the plugin's", known.position)
            self._done[symbol] = new
        return self._done[symbol]

    def _block(self, block: Block) -> Block:
        ops: list[Operation] = []
        for op in block.operations:
            if meaning := _overloads(op.name):
                overload, calling = as_call(op, meaning)
                self.add(overload.function, overload, op)
                ops += calling
            else:
                ops.append(self.expanded(op))
        return Block(block.arguments, tuple(ops))
