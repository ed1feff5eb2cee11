"""Symbols are unique in their module, and each use agrees with what it names."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from mlir_prove.ir.attributes import StringAttr, SymbolRef, TypeAttr
from mlir_prove.ir.operation import UNREAD, Operation
from mlir_prove.ir.types import PointerType
from mlir_prove.ir.verifier.dialects.func import check_call, signature
from mlir_prove.ir.verifier.rules import Checked

# The attribute that names the symbol, and the ops that may define it.
_USERS = {
    "func.call": ("callee", "func.func"),
    "func.constant": ("value", "func.func"),
    "llvm.call": ("callee", "llvm.func", "llvm.mlir.alias", "llvm.mlir.ifunc"),
    "llvm.mlir.addressof": (
        "global_name",
        "llvm.mlir.global",
        "llvm.func",
        "llvm.mlir.alias",
        "llvm.mlir.ifunc",
    ),
    "memref.get_global": ("name", "memref.global"),
}
_SYMBOLS = {kind for _, *kinds in _USERS.values() for kind in kinds}


class SymbolTable:
    def __init__(self, module: Operation) -> None:
        self.members = module.children
        self._unread = {op.name for op in self.members if UNREAD in op.attributes}
        self._named: dict[str, list[Operation]] = defaultdict(list)
        for op in self.members:
            if isinstance(name := op.attributes.get("sym_name"), StringAttr):
                self._named[name.value].append(op)

    def check_unique(self, op: Operation) -> None:
        if isinstance(name := op.attributes.get("sym_name"), StringAttr):
            for repeat in self._named[name.value][1:]:
                raise repeat.invalid(f"defines @{name.value} a second time")

    def used_by(self, member: Operation) -> Iterator[Operation]:
        """Checks each use in `member`, and gives the op that it names."""
        pending = [member]
        while pending:
            op = pending.pop()
            if op.name in _USERS and UNREAD not in op.attributes:
                if symbol := self._resolve(op):
                    _check_use(Checked.of(op), symbol)
                    yield symbol
            elif _shares_symbols(op):
                pending.extend(reversed(op.children))

    def _resolve(self, op: Operation) -> Operation | None:
        """`None` for a call through a pointer, and for what may be an op that was not read."""
        attribute, *kinds = _USERS[op.name]
        if op.name == "llvm.call" and attribute not in op.attributes:
            return None
        path = op.attribute(attribute, SymbolRef).path
        op.require(len(path) == 1, "cannot name a nested symbol")
        found = self._named.get(path[0], [])
        if self._unread.intersection(kinds) and all(
            UNREAD in symbol.attributes for symbol in found
        ):
            return None
        if not found or found[0].name not in kinds:
            raise op.invalid(f"names @{path[0]}, but its module has no such '{kinds[0]}'")
        return found[0]


def _shares_symbols(op: Operation) -> bool:
    """An op of another dialect that holds symbols, such as `gpu.module`, has its own table."""
    return op.name != "builtin.module" and _SYMBOLS.isdisjoint(inner.name for inner in op.children)


def _check_use(op: Checked, symbol: Operation) -> None:
    match op.name, symbol.name:
        case "func.call" | "llvm.call", "func.func" | "llvm.func":
            check_call(op, signature(symbol))
        case "func.constant", _:
            op.same_type("its result", op.result.type, signature(symbol))
        case _, "memref.global":
            op.same_type("its result", op.result.type, symbol.attribute("type", TypeAttr).type)
        case _, "llvm.mlir.global":
            op.same_type("its result", op.result.type, PointerType(symbol.integer("addr_space")))


def _tables(root: Operation) -> list[SymbolTable]:
    return [SymbolTable(op) for op in root.walk() if not _shares_symbols(op)]


def check_symbols(root: Operation) -> None:
    for table in _tables(root):
        for member in table.members:
            table.check_unique(member)
            list(table.used_by(member))


@lru_cache(maxsize=2)
def _homes(root: Operation) -> dict[Operation, SymbolTable]:
    """Cached, since each function of a file asks in turn."""
    return {member: table for table in _tables(root) for member in table.members}


def reachable_symbols(function: Operation, root: Operation) -> Iterator[Operation]:
    """`function` and all that it leads to. Each is given before its own uses are checked."""
    table = _homes(root).get(function) or SymbolTable(root)
    seen, pending = {function}, [function]
    while pending:
        symbol = pending.pop()
        yield symbol
        table.check_unique(symbol)
        for used in table.used_by(symbol):
            if used not in seen:
                seen.add(used)
                pending.append(used)
